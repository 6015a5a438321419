//! Replaces integer constants by those of the other signedness, where the operand ignores it.

use spirv_fuzz_transformations::rules::descriptors::UseSite;
use spirv_fuzz_transformations::synonyms::{ignores_sign, integer_lanes};
use spirv_ir::spirv::Capability;

use super::uses::{is_open, replace_with_twin, sample_uses};
use crate::Target;
use crate::prelude::*;

pub(super) const PASS: Pass = Pass::last("interchange_signedness_of_integer_operands", 70, run);

const INTERCHANGE: Chance = Chance(10, 90);

fn run(fuzzer: &mut Fuzzer<'_>) {
    // WGSL does not mix signs, and kernels have no signed types.
    if fuzzer.target() == Target::Wgsl || fuzzer.ir().has_capability(Capability::Kernel) {
        return;
    }
    let constants = fuzzer.globals(|state, id| {
        let ir = state.module();
        // A narrow number with its top bit set is padded differently under the other sign.
        let has_twin = |bits: &u64| {
            ir.value_numeric(id)
                .is_some_and(|shape| shape.width >= 32 || bits >> (shape.width - 1) == 0)
        };
        matches!(ir.op_of(id), Some(Op::Constant | Op::ConstantComposite))
            && state.is_synonymable(id)
            && integer_lanes(ir, id).is_some_and(|lanes| lanes.iter().all(has_twin))
    });
    let uses = sample_uses(fuzzer, INTERCHANGE, &constants, |state, site| {
        ignores_sign(state.module().op(site.user), site.index) && is_open(state, site)
    });
    fuzzer.each(uses, interchange);
}

fn interchange(fuzzer: &mut Fuzzer<'_>, site: UseSite) -> Option<()> {
    let shape = fuzzer.ir().value_numeric(site.id)?;
    let lanes = integer_lanes(fuzzer.ir(), site.id)?;
    let scalar = fuzzer.int_type(shape.width, !shape.signed)?;
    let ty = fuzzer.vector_type(scalar, shape.count)?;
    let twin = fuzzer.numeric_constant(ty, &lanes)?;
    replace_with_twin(fuzzer, site, twin)
}
