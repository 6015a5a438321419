//! Gives selections another flattening hint.

use spirv_fuzz_proto::steps::SetSelectionControl;

use crate::prelude::*;

pub(super) const PASS: Pass = Pass::last("adjust_selection_controls", 50, run);

/// The masks None, Flatten and DontFlatten are the numbers below this.
const HINTS: u32 = 3;
const ADJUST: Chance = Chance(20, 90);

fn run(fuzzer: &mut Fuzzer<'_>) {
    let places = fuzzer.insts(ADJUST, |op| op == Op::SelectionMerge);
    fuzzer.each(places, adjust);
}

fn adjust(fuzzer: &mut Fuzzer<'_>, merge: Inst) -> Option<()> {
    let old = fuzzer.ir().operand(merge, 1).0 % HINTS;
    let selection_control = (old + fuzzer.between(1..=HINTS - 1)) % HINTS;
    let block_id = fuzzer.ir().label(fuzzer.ir().block_of(merge)?).0;
    fuzzer.emit(SetSelectionControl { block_id, selection_control })
}
