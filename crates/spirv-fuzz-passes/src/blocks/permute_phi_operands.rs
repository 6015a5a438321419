//! Shuffles the pairs of phis.

use spirv_fuzz_proto::steps::PermutePhiOperands;

use crate::prelude::*;

pub(super) const PASS: Pass = Pass::last("permute_phi_operands", 100, run);

const PERMUTE: Chance = Chance(30, 90);

fn run(fuzzer: &mut Fuzzer<'_>) {
    let phis = fuzzer.insts(PERMUTE, |op| op == Op::Phi);
    fuzzer.each(phis, permute);
}

fn permute(fuzzer: &mut Fuzzer<'_>, phi: Inst) -> Option<()> {
    let pairs = fuzzer.ir().phi_pairs(phi).len();
    let permutation = Some(fuzzer.permutation(pairs)).filter(|order| !order.is_sorted())?;
    fuzzer.emit(PermutePhiOperands { result_id: fuzzer.ir().result(phi).0, permutation })
}
