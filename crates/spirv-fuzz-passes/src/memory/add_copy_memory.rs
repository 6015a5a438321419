//! Copies random objects into new variables.

use spirv_fuzz_proto::steps::AddCopyMemory;
use spirv_fuzz_transformations::memory::can_copy_from;

use super::choices::{has_handy_pointee, prepare_variable};
use crate::prelude::*;

pub(super) const PASS: Pass =
    Pass::repeated("add_copy_memory", run).recommends(&["replace_copy_memories_with_loads_stores"]);

const ADD: Chance = Chance(20, 50);

fn run(fuzzer: &mut Fuzzer<'_>) {
    let sites = fuzzer.sites(ADD);
    fuzzer.each(sites, add);
}

fn add(fuzzer: &mut Fuzzer<'_>, at: Inst) -> Option<()> {
    let source = fuzzer.pick(at, Pool::Pointers, |state, id| {
        has_handy_pointee(state, id) && can_copy_from(state, id, at)
    })?;
    let (_, ty) = fuzzer.ir().value_pointer(source)?;
    let (storage_class, initializer_id) = prepare_variable(fuzzer, ty, at)?;
    let fresh_id = fuzzer.fresh();
    fuzzer.emit(AddCopyMemory {
        instruction_descriptor: fuzzer.at(at),
        fresh_id,
        source_id: source.0,
        storage_class,
        initializer_id,
    })
}
