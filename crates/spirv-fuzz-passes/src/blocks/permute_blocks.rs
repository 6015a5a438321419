//! Moves blocks down the layout.

use spirv_fuzz_proto::steps::MoveBlockDown;

use crate::prelude::*;

pub(super) const PASS: Pass = Pass::repeated("permute_blocks", run);

const MOVE: Chance = Chance(20, 50);
/// Each move is a step, and one block should not use up the share of the pass.
const MOST_MOVES: usize = 16;

fn run(fuzzer: &mut Fuzzer<'_>) {
    let mut blocks = fuzzer.blocks(MOVE);
    // A block can only follow those that it dominates, so they go first.
    blocks.truncate(fuzzer.steps_left_in_pass());
    blocks.sort_by_key(|&block| std::cmp::Reverse(fuzzer.ir().block_rank(block)));
    fuzzer.each(blocks, |fuzzer, block| {
        let block_id = fuzzer.ir().label(block).0;
        (0..MOST_MOVES).try_for_each(|_| fuzzer.emit(MoveBlockDown { block_id }))
    });
}
