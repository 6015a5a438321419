//! Stores random values in dead blocks and to irrelevant pointees.

use spirv_fuzz_proto::steps::Store;
use spirv_fuzz_transformations::memory::can_store;

use super::choices::atomic_operands;
use crate::prelude::*;

pub(super) const PASS: Pass =
    Pass::repeated("add_stores", run).recommends(&["replace_loads_stores_with_copy_memories"]);

const ADD: Chance = Chance(5, 50);
const ATOMIC: Chance = Chance(20, 90);

fn run(fuzzer: &mut Fuzzer<'_>) {
    let facts = fuzzer.state().facts();
    if !facts.dead_labels().is_empty() || !facts.irrelevant_pointers().is_empty() {
        let sites = fuzzer.sites(ADD);
        fuzzer.each(sites, add);
    }
}

fn add(fuzzer: &mut Fuzzer<'_>, at: Inst) -> Option<()> {
    let is_dead = fuzzer.state().is_dead_inst(at);
    let pointer = fuzzer.pick(at, Pool::Pointers, |state, id| {
        (is_dead || state.facts().has_irrelevant_pointee(id)) && can_store(state, id, at)
    })?;
    let (_, ty) = fuzzer.ir().value_pointer(pointer)?;
    let value =
        fuzzer.pick(at, Pool::Type(ty), |state, id| is_dead || state.is_known_defined(id))?;
    let atomic = atomic_operands(fuzzer, pointer, ATOMIC);
    let (memory_scope_id, memory_semantics_id) = atomic.unwrap_or_default();
    fuzzer.emit(Store {
        pointer_id: pointer.0,
        is_atomic: atomic.is_some(),
        memory_scope_id,
        memory_semantics_id,
        value_id: value.0,
        instruction_to_insert_before: fuzzer.at(at),
    })
}
