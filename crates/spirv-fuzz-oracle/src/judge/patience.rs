//! How long a compiler's output may run before it is said never to end.
//!
//! Each test of such a bug uses up the whole limit, so that follows what the compiler's input takes.

use spirv_interp::{Error, Limits, Program};
use spirv_ir::Module;

use crate::Expectation;

/// Code that goes through a source language and is not optimized takes about five times the steps.
const SLOWDOWN: u64 = 20;
/// One step may become a long loop, as when a large array is copied.
const EXTRA_STEPS: u64 = 10_000_000;
/// The steps of an input are found by giving it this many times as many, until it ends.
const GROWTH: u64 = 4;

pub(super) fn for_output_of(input_steps: u64) -> Limits {
    Limits::default().with_steps(input_steps.saturating_mul(SLOWDOWN).saturating_add(EXTRA_STEPS))
}

/// `input` is the variant that the compiler was given, which may run far longer than its original.
/// Without one, the output gets the limit of the original.
pub(super) fn for_output(expected: &Expectation, input: Option<&[u8]>) -> Limits {
    let Some(input) = input else { return expected.limits(1) };
    steps_of(expected, input).map_or(expected.limits(100), for_output_of)
}

/// A number of steps that is enough for a variant, if it ends at all.
fn steps_of(expected: &Expectation, input: &[u8]) -> Option<u64> {
    let setup = expected.setup().ok()?;
    let program = Program::new(&Module::from_bytes(input).ok()?, setup).ok()?;
    let first = expected.result().ok()?.steps.max(1);
    let is_enough = |&steps: &u64| {
        let run = program.run_leniently(setup, &Limits::default().with_steps(steps));
        !matches!(run, Err(Error::OutOfSteps { .. }))
    };
    std::iter::successors(Some(first), |steps| steps.checked_mul(GROWTH))
        .take_while(|&steps| steps <= expected.variant_limits().steps)
        .find(is_enough)
}
