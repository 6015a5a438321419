//! Cuts blocks at random instructions.

use crate::prelude::*;

pub(super) const PASS: Pass = Pass::repeated("split_blocks", run).recommends(&[
    "add_dead_breaks",
    "add_dead_continues",
    "add_dead_blocks",
]);

const SPLIT: Chance = Chance(40, 95);

fn run(fuzzer: &mut Fuzzer<'_>) {
    let blocks = fuzzer.blocks(SPLIT);
    fuzzer.each(blocks, split);
}

fn split(fuzzer: &mut Fuzzer<'_>, block: Block) -> Option<()> {
    let position = fuzzer.index(fuzzer.ir().insts(block).count());
    let at = fuzzer.ir().insts(block).nth(position)?;
    fuzzer.split_before(at).map(drop)
}
