//! What moving an instruction up or down across edges needs to know about it.

use spirv_ir::Contains;
use spirv_ir::spirv::Capability;

use crate::prelude::*;
use crate::rules::lists::IdMap;

pub(super) fn is_propagatable(ir: &Module, inst: Inst) -> bool {
    ir.op(inst).is_side_effect_free() && ir.op(inst) != Op::Phi
}

pub(super) fn has_variable_pointers(ir: &Module) -> bool {
    ir.has_capability(Capability::VariablePointersStorageBuffer)
}

/// Whether a phi may stand in for the result of an instruction. With variable pointers, stored
/// sequences do this to any pointer, as `spirv-val --relax-logical-pointer` allows.
pub(super) fn can_become_phi(state: &State, inst: Inst) -> bool {
    let ir = &state.ir;
    let ty = state.ir.result_type(inst);
    state.is_phi_safe(ty) || (ir.pointer(ty).is_some() && has_variable_pointers(ir))
}

/// The hazards of [`can_become_phi`].
pub(super) fn flag_phi(state: &State, inst: Inst, found: &mut Hazards) {
    let ir = &state.ir;
    let ty = state.ir.result_type(inst);
    let Some((_, pointee)) = ir.pointer(ty).filter(|_| state.holds_logical_pointer(ty)) else {
        return;
    };
    // The length of a runtime array cannot be asked through a phi.
    found.flag(
        !state.is_phi_safe(ty)
            || state.points_into_matrix(ir.result(inst))
            || ir.type_contains(pointee, Contains::RUNTIME_ARRAY),
        "the pointer is not fit for a phi",
    );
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
