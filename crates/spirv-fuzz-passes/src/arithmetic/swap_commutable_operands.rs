//! Exchanges the operands of commutative operations.

use spirv_fuzz_proto::steps::SwapCommutableOperands;
use spirv_fuzz_transformations::arithmetic::is_commutative;

use crate::prelude::*;

pub(super) const PASS: Pass = Pass::last("swap_commutable_operands", 110, run);

const SWAP: Chance = Chance(50, 50);

fn run(fuzzer: &mut Fuzzer<'_>) {
    let places = fuzzer.insts(SWAP, is_commutative);
    fuzzer.each(places, swap);
}

fn swap(fuzzer: &mut Fuzzer<'_>, inst: Inst) -> Option<()> {
    fuzzer.emit(SwapCommutableOperands { instruction_descriptor: fuzzer.at(inst) })
}
