//! What moving an instruction up or down across edges needs to know about it.

use spirv_ir::Contains;
use spirv_ir::spirv::Capability;

use crate::prelude::*;
use crate::rules::lists::IdMap;
pub(super) use crate::rules::speculation::is_partial;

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
