//! Spells out vector and matrix operations.

use spirv_fuzz_proto::steps::ReplaceLinearAlgebraInstruction;
use spirv_fuzz_transformations::arithmetic::Expansion;

use crate::prelude::*;

pub(super) const PASS: Pass = Pass::repeated("replace_linear_algebra_instructions", run);

/// Nearly all new instructions are this long.
const WORDS_PER_ID: usize = 5;
const EXPAND: Chance = Chance(10, 90);

fn run(fuzzer: &mut Fuzzer<'_>) {
    let places = fuzzer.insts(EXPAND, Expansion::suits);
    fuzzer.each(places, expand);
}

fn expand(fuzzer: &mut Fuzzer<'_>, inst: Inst) -> Option<()> {
    let count = Expansion::of(fuzzer.ir(), inst)?.fresh_ids();
    fuzzer.can_grow(count * WORDS_PER_ID).then_some(())?;
    let fresh_ids = fuzzer.fresh_ids(count);
    fuzzer.emit(ReplaceLinearAlgebraInstruction {
        fresh_ids,
        instruction_descriptor: fuzzer.at(inst),
    })
}
