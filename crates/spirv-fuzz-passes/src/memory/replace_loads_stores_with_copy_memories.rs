//! Spells random stores of loaded values as memory copies.

use spirv_fuzz_proto::steps::ReplaceLoadStoreWithCopyMemory;

use crate::prelude::*;

pub(super) const PASS: Pass = Pass::repeated("replace_loads_stores_with_copy_memories", run);

const REPLACE: Chance = Chance(10, 80);

fn run(fuzzer: &mut Fuzzer<'_>) {
    let stores = fuzzer.insts(REPLACE, |op| op == Op::Store);
    fuzzer.each(stores, replace);
}

fn replace(fuzzer: &mut Fuzzer<'_>, store: Inst) -> Option<()> {
    let ir = fuzzer.ir();
    let load = ir.def_with(ir.operand(store, 1), Op::Load)?;
    (ir.block_of(load) == ir.block_of(store)).then_some(())?;
    fuzzer.emit(ReplaceLoadStoreWithCopyMemory {
        load_instruction_descriptor: fuzzer.at(load),
        store_instruction_descriptor: fuzzer.at(store),
    })
}
