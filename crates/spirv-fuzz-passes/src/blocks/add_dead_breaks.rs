//! Adds breaks that are never taken.

use spirv_fuzz_proto::steps::AddDeadBreak;
use spirv_fuzz_transformations::blocks::break_targets;

use super::dead_edge::{jumping_blocks, prepare};
use crate::prelude::*;

pub(super) const PASS: Pass =
    Pass::repeated("add_dead_breaks", run).recommends(&["obfuscate_constants"]);

const ADD: Chance = Chance(5, 80);

fn run(fuzzer: &mut Fuzzer<'_>) {
    let blocks = jumping_blocks(fuzzer, ADD);
    fuzzer.each(blocks, add);
}

fn add(fuzzer: &mut Fuzzer<'_>, from: Block) -> Option<()> {
    let targets: Vec<(Block, Block)> = break_targets(fuzzer.ir(), from).collect();
    let (to, _) = fuzzer.choose(&targets)?;
    let (break_condition_value, phi_id) = prepare(fuzzer, from, to)?;
    let [from_block, to_block] = [from, to].map(|block| fuzzer.ir().label(block).0);
    fuzzer.emit(AddDeadBreak { from_block, to_block, break_condition_value, phi_id })
}
