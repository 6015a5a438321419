//! Spells random memory copies as a load and a store.

use spirv_fuzz_proto::steps::ReplaceCopyMemoryWithLoadStore;

use crate::prelude::*;

pub(super) const PASS: Pass = Pass::repeated("replace_copy_memories_with_loads_stores", run);

const REPLACE: Chance = Chance(20, 90);

fn run(fuzzer: &mut Fuzzer<'_>) {
    let copies = fuzzer.insts(REPLACE, |op| op == Op::CopyMemory);
    fuzzer.each(copies, |fuzzer, copy| {
        let fresh_id = fuzzer.fresh();
        let copy_memory_instruction_descriptor = fuzzer.at(copy);
        fuzzer.emit(ReplaceCopyMemoryWithLoadStore { fresh_id, copy_memory_instruction_descriptor })
    });
}
