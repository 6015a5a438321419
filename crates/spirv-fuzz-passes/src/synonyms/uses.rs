//! Finds uses of ids, and the synonyms that could stand there.

use spirv_fuzz_facts::Part;
use spirv_fuzz_proto::steps::{RecordSynonymousConstants, ReplaceIdWithSynonym};
use spirv_fuzz_transformations::rules::descriptors::UseSite;
use spirv_fuzz_transformations::synonyms::takes_any_value;

use crate::prelude::*;

/// How many members of a class of synonyms are looked at.
const MEMBERS: usize = 96;

/// The uses of an id by instructions of blocks.
pub(super) fn uses_of(ir: &Module, id: Id) -> impl Iterator<Item = UseSite> + '_ {
    let in_blocks = ir.plain_uses(id).filter(|found| ir.block_of(found.user).is_some());
    in_blocks.filter_map(move |found| Some(UseSite { user: found.user, index: found.operand?, id }))
}

/// A sample of the uses of some ids that `wanted` accepts.
pub(super) fn sample_uses(
    fuzzer: &mut Fuzzer<'_>,
    chance: Chance,
    ids: &[Id],
    wanted: impl Fn(&State, UseSite) -> bool,
) -> Vec<UseSite> {
    let uses: Vec<UseSite> = ids.iter().flat_map(|&id| uses_of(fuzzer.ir(), id)).collect();
    fuzzer.spend(uses.len() / 2);
    fuzzer.sample_where(chance, uses, wanted)
}

/// Whether a use can be given any equal value.
pub(super) fn is_open(state: &State, site: UseSite) -> bool {
    takes_any_value(state, site.user, site.index)
}

/// A random synonym of an id, itself included, that `wanted` accepts.
pub(super) fn pick_synonym(
    fuzzer: &mut Fuzzer<'_>,
    id: Id,
    wanted: impl Fn(&State, Part) -> bool,
) -> Option<Part> {
    let facts = fuzzer.state().facts();
    let mut members: Vec<Part> =
        facts.class_members(facts.part(id.into())?).take(MEMBERS).collect();
    fuzzer.spend(members.len() / 2);
    while !members.is_empty() {
        let member = members.swap_remove(fuzzer.index(members.len()));
        if wanted(fuzzer.state(), member) {
            return Some(member);
        }
    }
    None
}

pub(super) fn replace_with_synonym(fuzzer: &mut Fuzzer<'_>, site: UseSite, new: Id) -> Option<()> {
    let id_use_descriptor = fuzzer.operand(site.user, site.index);
    fuzzer.emit(ReplaceIdWithSynonym { id_use_descriptor, synonymous_id: new.0 })
}

/// Replaces a use of a constant by another constant with the same bits.
pub(super) fn replace_with_twin(fuzzer: &mut Fuzzer<'_>, site: UseSite, twin: Id) -> Option<()> {
    if !fuzzer.state().facts().are_synonyms(site.id.into(), twin.into()) {
        fuzzer.emit(RecordSynonymousConstants { constant1_id: site.id.0, constant2_id: twin.0 })?;
    }
    replace_with_synonym(fuzzer, site, twin)
}
