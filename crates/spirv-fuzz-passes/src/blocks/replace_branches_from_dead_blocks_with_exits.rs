//! Makes dead blocks leave their function.

use spirv_fuzz_proto::steps::ReplaceBranchFromDeadBlockWithExit;
use spirv_fuzz_transformations::blocks::{can_exit_with, can_leave_early};

use crate::prelude::*;

pub(super) const PASS: Pass = Pass::repeated("replace_branches_from_dead_blocks_with_exits", run)
    .recommends(&["replace_irrelevant_ids"]);

const REPLACE: Chance = Chance(35, 90);

fn run(fuzzer: &mut Fuzzer<'_>) {
    let blocks = fuzzer.dead_blocks(REPLACE);
    fuzzer.each(blocks, replace);
}

fn replace(fuzzer: &mut Fuzzer<'_>, block: Block) -> Option<()> {
    let ir = fuzzer.ir();
    can_leave_early(ir, block).then_some(())?;
    let block_id = ir.label(block).0;
    let returns = ir.return_type(ir.function_of(block));
    let mut exits = vec![Op::Unreachable, Op::Kill, Op::Return];
    exits.extend(Fuzzer::is_handy(fuzzer.state(), returns).then_some(Op::ReturnValue));
    exits.retain(|&exit| can_exit_with(ir, exit, block));
    let exit = fuzzer.choose(&exits)?;
    let return_value_id =
        if exit == Op::ReturnValue { fuzzer.zero_constant(returns, Irrelevant)?.0 } else { 0 };
    let opcode = exit as u32;
    fuzzer.emit(ReplaceBranchFromDeadBlockWithExit { block_id, opcode, return_value_id })
}
