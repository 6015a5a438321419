//! Adds continues that are never taken.

use spirv_fuzz_proto::steps::AddDeadContinue;
use spirv_fuzz_transformations::blocks::continued_loop;

use super::dead_edge::{jumping_blocks, prepare};
use crate::prelude::*;

pub(super) const PASS: Pass =
    Pass::repeated("add_dead_continues", run).recommends(&["obfuscate_constants"]);

const ADD: Chance = Chance(5, 80);

fn run(fuzzer: &mut Fuzzer<'_>) {
    let blocks = jumping_blocks(fuzzer, ADD);
    fuzzer.each(blocks, add);
}

fn add(fuzzer: &mut Fuzzer<'_>, from: Block) -> Option<()> {
    let (to, _) = continued_loop(fuzzer.ir(), from)?;
    let (continue_condition_value, phi_id) = prepare(fuzzer, from, to)?;
    let from_block = fuzzer.ir().label(from).0;
    fuzzer.emit(AddDeadContinue { from_block, continue_condition_value, phi_id })
}
