//! Overwrites and restores random objects.

use spirv_fuzz_proto::steps::MutatePointer;
use spirv_fuzz_transformations::memory::can_mutate;

use super::choices::has_handy_pointee;
use crate::prelude::*;

pub(super) const PASS: Pass =
    Pass::repeated("mutate_pointers", run).recommends(&["replace_irrelevant_ids"]);

const MUTATE: Chance = Chance(20, 90);

fn run(fuzzer: &mut Fuzzer<'_>) {
    let sites = fuzzer.sites(MUTATE);
    fuzzer.each(sites, mutate);
}

fn mutate(fuzzer: &mut Fuzzer<'_>, at: Inst) -> Option<()> {
    let pointer = fuzzer.pick(at, Pool::Pointers, |state, id| {
        has_handy_pointee(state, id) && can_mutate(state, id, at)
    })?;
    let (_, ty) = fuzzer.ir().value_pointer(pointer)?;
    fuzzer.zero_constant(ty, Irrelevant)?;
    let fresh_id = fuzzer.fresh();
    fuzzer.emit(MutatePointer { pointer_id: pointer.0, fresh_id, insert_before: fuzzer.at(at) })
}
