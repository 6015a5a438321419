//! Copies available composites with one component replaced.

use spirv_fuzz_proto::steps::CompositeInsert;

use super::parts::{has_parts, pick_path};
use crate::prelude::*;

pub(super) const PASS: Pass = Pass::repeated("add_composite_inserts", run).recommends(&[
    "add_vector_shuffle_instructions",
    "apply_id_synonyms",
    "make_vector_operations_dynamic",
]);

const INSERT: Chance = Chance(20, 50);

fn run(fuzzer: &mut Fuzzer<'_>) {
    let sites = fuzzer.sites(INSERT);
    fuzzer.each(sites, insert);
}

fn insert(fuzzer: &mut Fuzzer<'_>, at: Inst) -> Option<()> {
    let composite = fuzzer.pick(at, Pool::Composites, |state, id| {
        has_parts(state, id)
            && state.module().type_of(id).is_some_and(|ty| Fuzzer::is_handy(state, ty))
    })?;
    let (index, ty) = pick_path(fuzzer, composite)?;
    let object = fuzzer.pick(at, Pool::Type(ty), |_, _| true);
    let object = object.or_else(|| fuzzer.zero_constant(ty, Relevant))?;
    let step = CompositeInsert {
        instruction_to_insert_before: fuzzer.at(at),
        fresh_id: fuzzer.fresh(),
        composite_id: composite.0,
        object_id: object.0,
        index,
    };
    fuzzer.emit(step)
}
