//! Adds blocks that never run, for other passes to fill.

use spirv_fuzz_proto::steps::AddDeadBlock;
use spirv_fuzz_transformations::blocks::can_open_selection;

use crate::prelude::*;

pub(super) const PASS: Pass = Pass::repeated("add_dead_blocks", run).recommends(&[
    "add_function_calls",
    "add_loads",
    "add_stores",
    "obfuscate_constants",
    "replace_branches_from_dead_blocks_with_exits",
]);

const ADD: Chance = Chance(20, 90);
const MOST_BLOCKS: usize = 100;

fn run(fuzzer: &mut Fuzzer<'_>) {
    let mut blocks = fuzzer.blocks(ADD);
    blocks.retain(|&block| can_open_selection(fuzzer.ir(), block));
    blocks.truncate(MOST_BLOCKS);
    fuzzer.each(blocks, add);
}

fn add(fuzzer: &mut Fuzzer<'_>, block: Block) -> Option<()> {
    let (existing_block, condition_value) = (fuzzer.ir().label(block).0, fuzzer.coin());
    fuzzer.bool_constant(condition_value, Relevant)?;
    fuzzer.define(|fresh_id| AddDeadBlock { fresh_id, existing_block, condition_value }).map(drop)
}
