//! Which instructions may run where they did not run before.

use spirv_ir::Effects;
use spirv_ir::spirv::Decoration::{NoSignedWrap, NoUnsignedWrap};

use crate::memory::is_in_bounds;
use crate::prelude::*;
use crate::rules::pointers::is_in_object;

/// Whether an instruction could have undefined behaviour on a path where it did not run before.
pub(crate) fn is_partial(state: &State, inst: Inst) -> bool {
    let ir = &state.ir;
    // An irrelevant constant may yet be replaced by any value.
    let is_fixed = |index: usize, test: &dyn Fn(u64) -> bool| {
        let id = ir.operand(inst, index);
        !state.is_irrelevant(id)
            && ir.all_constant_leaves(id, |leaf| ir.int_constant(leaf).is_some_and(test))
    };
    let selects_from =
        |index: usize, ty: Id| is_fixed(index, &|value| value < ir.component_count(ty).into());
    let vector = || ir.type_of(ir.operand(inst, 0)).unwrap_or_default();
    match ir.op(inst) {
        Op::UDiv | Op::UMod => !is_fixed(1, &|divisor| divisor != 0),
        Op::SDiv | Op::SRem | Op::SMod => {
            let width = ir.numeric(ir.result_type(inst)).map_or(64, |shape| shape.width);
            !is_fixed(1, &|divisor| divisor != 0 && divisor != u64::MAX >> (64 - width))
        }
        Op::VectorExtractDynamic => !selects_from(1, vector()),
        Op::VectorInsertDynamic => !selects_from(2, vector()),
        op if op.is_access_chain() => {
            let is_within = |index: usize| {
                state.type_indexed_by(inst, index).is_some_and(|ty| selects_from(index, ty))
            };
            let base = ir.operand(inst, 0);
            let is_fit_base = match op {
                Op::InBoundsAccessChain => is_in_bounds(state, base),
                _ => is_in_object(ir, base),
            };
            !is_fit_base || !(1..ir.operands(inst).len()).all(is_within)
        }
        // An element of an array of descriptors need not be bound.
        Op::ArrayLength => ir.op_of(ir.operand(inst, 0)) != Some(Op::Variable),
        _ => ir.effects(inst).contains(Effects::PARTIAL),
    }
}

/// Whether an instruction without side effects is harmless whatever values it is given, if it
/// keeps its decorations.
pub(crate) fn can_speculate(state: &State, inst: Inst) -> bool {
    let ir = &state.ir;
    !is_partial(state, inst)
        && !ir.decorations(ir.result(inst)).any(|d| matches!(d.kind, NoSignedWrap | NoUnsignedWrap))
}
