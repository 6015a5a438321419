//! Gives loops random unrolling hints, and withdraws some of their promises.

use spirv_fuzz_proto::steps::SetLoopControl;
use spirv_fuzz_transformations::hints::LOOP_PROMISES;
use spirv_ir::Version;
use spirv_ir::spirv::LoopControl as Control;

use crate::prelude::*;

pub(super) const PASS: Pass = Pass::last("adjust_loop_controls", 30, run);

const LARGEST_COUNT: u32 = 99;
const ADJUST: Chance = Chance(20, 90);

fn run(fuzzer: &mut Fuzzer<'_>) {
    let places = fuzzer.insts(ADJUST, |op| op == Op::LoopMerge);
    fuzzer.each(places, adjust);
}

fn adjust(fuzzer: &mut Fuzzer<'_>, merge: Inst) -> Option<()> {
    let kept = fuzzer.ir().operand(merge, 2).0 & LOOP_PROMISES.bits() & fuzzer.bits() as u32;
    let hint = fuzzer.choose(&[Control::NONE, Control::UNROLL, Control::DONT_UNROLL])?;
    let may_count = fuzzer.ir().version() >= Version(1, 4) && hint != Control::DONT_UNROLL;
    let mut loop_control = hint.bits() | kept;
    let [peel_count, partial_count] = [Control::PEEL_COUNT, Control::PARTIAL_COUNT].map(|bit| {
        if !may_count || fuzzer.coin() {
            return 0;
        }
        loop_control |= bit.bits();
        fuzzer.between(0..=LARGEST_COUNT)
    });
    let block_id = fuzzer.ir().label(fuzzer.ir().block_of(merge)?).0;
    fuzzer.emit(SetLoopControl { block_id, loop_control, peel_count, partial_count })
}
