//! Negates the conditions of branches.

use spirv_fuzz_proto::steps::SwapConditionalBranchOperands;

use crate::prelude::*;

pub(super) const PASS: Pass = Pass::repeated("swap_conditional_branch_operands", run);

const SWAP: Chance = Chance(10, 70);

fn run(fuzzer: &mut Fuzzer<'_>) {
    let branches = fuzzer.insts(SWAP, |op| op == Op::BranchConditional);
    fuzzer.each(branches, |fuzzer, branch| {
        let instruction_descriptor = fuzzer.at(branch);
        let fresh_id = fuzzer.fresh();
        fuzzer.emit(SwapConditionalBranchOperands { instruction_descriptor, fresh_id })
    });
}
