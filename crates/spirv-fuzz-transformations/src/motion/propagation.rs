//! What moving an instruction up or down across edges needs to know about it.

use spirv_ir::spirv::Capability;
use spirv_ir::{Contains, Effects};

use crate::prelude::*;
use crate::rules::lists::IdMap;

pub(super) fn is_propagatable(ir: &Module, inst: Inst) -> bool {
    ir.op(inst).is_side_effect_free() && ir.op(inst) != Op::Phi
}

pub(super) fn has_variable_pointers(ir: &Module) -> bool {
    ir.has_capability(Capability::VariablePointersStorageBuffer)
}

/// Whether a phi may stand in for the result of an instruction.
pub(super) fn can_become_phi(state: &State, inst: Inst) -> bool {
    let (ir, result) = (&state.ir, state.ir.result(inst));
    state.is_phi_safe(ir.result_type(inst))
        && !state.points_into_matrix(result)
        && !(is_variable_sized(state, inst)
            && ir.plain_uses(result).any(|found| ir.op(found.user) == Op::ArrayLength))
}

/// The length of a runtime array cannot be asked through a phi, however far the pointer has gone.
pub(super) fn flag_phi(state: &State, inst: Inst, found: &mut Hazards) {
    found.flag(is_variable_sized(state, inst), "a pointer to a runtime array would become a phi");
}

fn is_variable_sized(state: &State, inst: Inst) -> bool {
    let (ir, ty) = (&state.ir, state.ir.result_type(inst));
    ir.pointer(ty).is_some_and(|(_, pointee)| {
        state.holds_logical_pointer(ty) && ir.type_contains(pointee, Contains::RUNTIME_ARRAY)
    })
}

/// Whether an instruction could have undefined behaviour on a path where it did not run before.
pub(super) fn is_partial(state: &State, inst: Inst) -> bool {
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
        op if op.is_access_chain() => !(1..ir.operands(inst).len()).all(|index| {
            state.type_indexed_by(inst, index).is_some_and(|ty| selects_from(index, ty))
        }),
        _ => ir.effects(inst).contains(Effects::PARTIAL),
    }
}

/// Requires that all values of a map, and the id offered for a phi, are fresh and distinct. Those
/// for `blocks` will be defined, and the phi's if it comes with `true`.
pub(super) fn require_fresh_copies(
    state: &State,
    ids: &IdMap,
    blocks: &[Block],
    phi: Option<(u32, bool)>,
) -> Result<(), Rejection> {
    let is_used = |key: Id| state.ir.block(key).is_some_and(|block| blocks.contains(&block));
    let offered = ids.entries().iter().map(|&(key, id)| (id.0, is_used(key))).chain(phi);
    let those = |used: bool| offered.clone().filter(move |id| id.1 == used).map(|id| id.0);
    state.require_fresh_or_unused(those(true), those(false))
}
