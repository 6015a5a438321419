//! Rewrites comparisons as negations of their opposites.

use spirv_fuzz_proto::steps::InvertComparisonOperator;
use spirv_fuzz_transformations::arithmetic::opposite_comparison;

use crate::prelude::*;

pub(super) const PASS: Pass = Pass::repeated("invert_comparison_operators", run);

const INVERT: Chance = Chance(20, 50);

fn run(fuzzer: &mut Fuzzer<'_>) {
    let places = fuzzer.insts(INVERT, |op| opposite_comparison(op).is_some());
    fuzzer.each(places, invert);
}

fn invert(fuzzer: &mut Fuzzer<'_>, inst: Inst) -> Option<()> {
    let operator_id = fuzzer.ir().result(inst).0;
    fuzzer.define(|fresh_id| InvertComparisonOperator { operator_id, fresh_id }).map(drop)
}
