//! Replaces scalar zeros and `false` by `OpConstantNull`, and the other way round.

use spirv_fuzz_transformations::rules::descriptors::UseSite;

use super::uses::{is_open, replace_with_twin, sample_uses};
use crate::prelude::*;

pub(super) const PASS: Pass = Pass::last("interchange_zero_like_constants", 80, run);

const INTERCHANGE: Chance = Chance(10, 90);

fn run(fuzzer: &mut Fuzzer<'_>) {
    let zeros = fuzzer.globals(|state, id| {
        let ir = state.module();
        ir.value_numeric(id).is_some_and(|shape| shape.count == 1)
            && ir.is_zero_constant(id)
            && state.is_synonymable(id)
    });
    let uses = sample_uses(fuzzer, INTERCHANGE, &zeros, is_open);
    fuzzer.each(uses, interchange);
}

fn interchange(fuzzer: &mut Fuzzer<'_>, site: UseSite) -> Option<()> {
    let ty = fuzzer.ir().type_of(site.id)?;
    let twin = match fuzzer.ir().op_of(site.id)? {
        Op::ConstantNull => fuzzer.scalar_constant(ty, 0, Relevant)?,
        _ => fuzzer.null_constant(ty)?,
    };
    replace_with_twin(fuzzer, site, twin)
}
