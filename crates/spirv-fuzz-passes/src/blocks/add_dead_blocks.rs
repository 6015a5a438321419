//! Adds blocks that never run, for other passes to fill.

use rustc_hash::FxHashMap;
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
    keep_openable(fuzzer.ir(), &mut blocks);
    blocks.truncate(MOST_BLOCKS);
    fuzzer.each(blocks, add);
}

/// Asking walks all the edges into a block's target, and thousands of cases can share one. Loop
/// headers aside, the target decides, so each is asked about once.
fn keep_openable(ir: &Module, blocks: &mut Vec<Block>) {
    let mut by_target = FxHashMap::default();
    blocks.retain(|&block| {
        let ask = || can_open_selection(ir, block);
        !ir.is_loop_header(block) && *by_target.entry(ir.jump_target(block)).or_insert_with(ask)
    });
}

fn add(fuzzer: &mut Fuzzer<'_>, block: Block) -> Option<()> {
    let existing_block = fuzzer.ir().label(block).0;
    let condition_value = fuzzer.coin();
    fuzzer.bool_constant(condition_value, Relevant)?;
    fuzzer.define(|fresh_id| AddDeadBlock { fresh_id, existing_block, condition_value }).map(drop)
}
