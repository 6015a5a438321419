//! Adds phis of values that are all equal.

use spirv_fuzz_facts::Part;
use spirv_fuzz_proto::steps::AddOpphiSynonym;
use spirv_fuzz_transformations::rules::lists::IdMap;
use spirv_ir::spirv::Capability;

use super::uses::pick_synonym;
use crate::prelude::*;

pub(super) const PASS: Pass = Pass::repeated("add_opphi_synonyms", run)
    .recommends(&["apply_id_synonyms", "replace_opphi_ids_from_dead_predecessors"]);

const ADD: Chance = Chance(5, 70);
/// The share of phis that are of pointers, in percent, where the module allows those.
const POINTERS: u32 = 20;

fn run(fuzzer: &mut Fuzzer<'_>) {
    let blocks = fuzzer.blocks(ADD);
    fuzzer.each(blocks, add_phi);
}

/// A value from the end of one predecessor. One with synonyms is preferred: the phi can then take
/// different ids.
fn pick_value(fuzzer: &mut Fuzzer<'_>, ends: &[Inst]) -> Option<Id> {
    let at = fuzzer.choose(ends)?;
    let of_pointers =
        fuzzer.ir().has_capability(Capability::VariablePointers) && fuzzer.percent(POINTERS);
    let pool = if of_pointers { Pool::Pointers } else { Pool::Data };
    [true, false].into_iter().find_map(|needs_synonyms| {
        fuzzer.pick(at, pool, |state, id| {
            let ir = state.module();
            (!needs_synonyms || state.facts().part(id.into()).is_some())
                && ends.iter().all(|&end| ir.is_available_before(id, end))
                && state.is_synonymable(id)
                && ir.op_of(id) != Some(Op::Undef)
                && ir.type_of(id).is_some_and(|ty| state.is_phi_safe(ty))
        })
    })
}

fn add_phi(fuzzer: &mut Fuzzer<'_>, block: Block) -> Option<()> {
    (!fuzzer.state().is_dead(block)).then_some(())?;
    let parents = fuzzer.ir().distinct_predecessors(block);
    let ends: Vec<Inst> = parents.iter().map(|&parent| fuzzer.ir().terminator(parent)).collect();
    let value = pick_value(fuzzer, &ends)?;
    let incoming = parents.iter().zip(ends).map(|(&parent, end)| {
        let fits = |state: &State, member: Part| {
            let ir = state.module();
            let id = state.facts().object_of(member);
            ir.type_of(id) == ir.type_of(value)
                && ir.is_available_before(id, end)
                && state.facts().path_of(member).is_empty()
                && state.is_synonymable(id)
        };
        let member = pick_synonym(fuzzer, value, fits);
        let id = member.map_or(value, |member| fuzzer.state().facts().object_of(member));
        (fuzzer.ir().label(parent), id)
    });
    let pred_to_id = incoming.collect::<IdMap>().to_pairs();
    let block_id = fuzzer.ir().label(block).0;
    let fresh_id = fuzzer.fresh();
    fuzzer.emit(AddOpphiSynonym { block_id, pred_to_id, fresh_id })
}
