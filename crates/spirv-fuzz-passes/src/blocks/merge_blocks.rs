//! Appends blocks to their only predecessors.

use spirv_fuzz_proto::steps::MergeBlocks;

use crate::prelude::*;

pub(super) const PASS: Pass = Pass::repeated("merge_blocks", run).recommends(&["split_blocks"]);

const MERGE: Chance = Chance(20, 95);

fn run(fuzzer: &mut Fuzzer<'_>) {
    let blocks = fuzzer.blocks(MERGE);
    fuzzer.each(blocks, |fuzzer, block| {
        fuzzer.emit(MergeBlocks { block_id: fuzzer.ir().label(block).0 })
    });
}
