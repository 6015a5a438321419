//! Gives functions a random inlining hint, and withdraws some of their promises.

use spirv_fuzz_proto::steps::SetFunctionControl;
use spirv_fuzz_transformations::hints::FUNCTION_PROMISES;
use spirv_ir::spirv::FunctionControl as Control;

use crate::prelude::*;

pub(super) const PASS: Pass = Pass::last("adjust_function_controls", 20, run);

const ADJUST: Chance = Chance(20, 70);

fn run(fuzzer: &mut Fuzzer<'_>) {
    let places = fuzzer.functions(ADJUST);
    fuzzer.each(places, adjust);
}

fn adjust(fuzzer: &mut Fuzzer<'_>, function: Function) -> Option<()> {
    let old = fuzzer.ir().operand(fuzzer.ir().function_inst(function), 0).0;
    let kept = old & FUNCTION_PROMISES.bits() & fuzzer.bits() as u32;
    let hint = fuzzer.choose(&[Control::NONE, Control::INLINE, Control::DONT_INLINE])?;
    fuzzer.emit(SetFunctionControl {
        function_id: fuzzer.ir().function_id(function).0,
        function_control: hint.bits() | kept,
    })
}
