//! Moves instructions down their blocks.

use spirv_fuzz_proto::steps::MoveInstructionDown;

use crate::prelude::*;

/// An instruction takes several steps to get anywhere, so one run of the pass soon has its share.
pub(super) const PASS: Pass = Pass::repeated("permute_instructions", run).usually_enabled();

const MOVE: Chance = Chance(20, 70);
/// Each move is a step, and one instruction should not use up the share of the pass.
const MOST_MOVES: usize = 8;

fn run(fuzzer: &mut Fuzzer<'_>) {
    let sites = fuzzer.sites(MOVE);
    fuzzer.each(sites, |fuzzer, inst| {
        (0..MOST_MOVES)
            .try_for_each(|_| fuzzer.emit(MoveInstructionDown { instruction: fuzzer.at(inst) }))
    });
}
