//! Gives conditional branches random weights.

use spirv_fuzz_proto::UInt32Pair;
use spirv_fuzz_proto::steps::AdjustBranchWeights;

use crate::prelude::*;

pub(super) const PASS: Pass = Pass::last("adjust_branch_weights", 10, run);

const ADJUST: Chance = Chance(20, 90);

fn run(fuzzer: &mut Fuzzer<'_>) {
    let places = fuzzer.insts(ADJUST, |op| op == Op::BranchConditional);
    fuzzer.each(places, adjust);
}

fn adjust(fuzzer: &mut Fuzzer<'_>, branch: Inst) -> Option<()> {
    let [first, second] = [0; 2].map(|_| fuzzer.between(0..=u32::MAX / 2));
    fuzzer.emit(AdjustBranchWeights {
        instruction_descriptor: fuzzer.at(branch),
        branch_weights: Some(UInt32Pair { first, second }),
    })
}
