//! Loads from random pointers.

use spirv_fuzz_proto::steps::Load;
use spirv_fuzz_transformations::memory::can_load;

use super::choices::atomic_operands;
use crate::prelude::*;

pub(super) const PASS: Pass =
    Pass::repeated("add_loads", run).recommends(&["replace_loads_stores_with_copy_memories"]);

const ADD: Chance = Chance(5, 50);
const ATOMIC: Chance = Chance(30, 90);

fn run(fuzzer: &mut Fuzzer<'_>) {
    let sites = fuzzer.sites(ADD);
    fuzzer.each(sites, add);
}

fn add(fuzzer: &mut Fuzzer<'_>, at: Inst) -> Option<()> {
    let pointer = fuzzer.pick(at, Pool::Pointers, |state, id| can_load(state, id, at))?;
    let atomic = atomic_operands(fuzzer, pointer, ATOMIC);
    let (memory_scope_id, memory_semantics_id) = atomic.unwrap_or_default();
    let fresh_id = fuzzer.fresh();
    let instruction_to_insert_before = fuzzer.at(at);
    fuzzer.emit(Load {
        fresh_id,
        pointer_id: pointer.0,
        is_atomic: atomic.is_some(),
        memory_scope_id,
        memory_semantics_id,
        instruction_to_insert_before,
    })
}
