//! What composites may be built from, and taken apart into.

use spirv_ir::Contains;

use crate::prelude::*;
use crate::rules::images::{flag_opaque, require_no_stray_sampled_image};

/// Whether values of a type can be built and taken apart with no rejection and no hazard.
pub fn has_exact_parts(state: &State, ty: Id) -> bool {
    let unfit = Contains::OPAQUE | Contains::RELAXED_PRECISION | Contains::RUNTIME_ARRAY;
    require_composite(state, ty).is_ok() && !state.ir.type_contains(ty, unfit)
}

pub(super) fn require_composite(state: &State, ty: Id) -> Result<(), Rejection> {
    require!(state.ir.is_composite_type(ty), "the type is not a composite");
    require!(!state.is_storage_only(ty), "the type is only for storage");
    require!(!state.holds_logical_pointer(ty), "a composite cannot hold a logical pointer");
    Ok(())
}

/// The type of a composite that is available before `at`, and that of its part at `path`.
pub(super) fn available_part(
    state: &State,
    composite: u32,
    path: &[u32],
    at: Inst,
) -> Result<(Id, Id), Rejection> {
    let ty = state.available_value(composite, at)?;
    require_composite(state, ty)?;
    let part = state.ir.walk_type(ty, path).filter(|_| !path.is_empty());
    Ok((ty, part.ok_or("the indexes do not reach a component")?))
}

/// The type of a value that is to become part of a composite before `at`.
pub(super) fn constituent(state: &State, id: u32, at: Inst) -> Result<Id, Rejection> {
    let ty = state.available_value(id, at)?;
    require_no_stray_sampled_image(&state.ir, Id(id), at)?;
    let is_variable = state.ir.op_of(Id(id)).is_some_and(Op::is_variable);
    if let Some(block) = state.ir.block_of(at).filter(|_| is_variable) {
        require!(!state.holds_logical_pointer(ty), "a composite cannot hold a logical pointer");
        state.require_mentionable(Id(id), block)?;
    }
    Ok(ty)
}

/// As [`State::available_value`], but an earlier value of the same unreachable block will do too.
pub(super) fn usable_value(state: &State, id: u32, at: Inst) -> Result<Id, Rejection> {
    let ir = &state.ir;
    let is_earlier = |def: Inst| ir.block_of(def) == ir.block_of(at) && ir.rank(def) < ir.rank(at);
    match ir.type_of(Id(id)) {
        Some(ty) if ir.def(Id(id)).is_some_and(is_earlier) => Ok(ty),
        _ => state.available_value(id, at),
    }
}

/// The hazards of building or taking apart a composite of type `ty` before `at`.
pub(super) fn flag_parts(state: &State, ty: Id, at: Inst, found: &mut Hazards) {
    flag_opaque(state, ty, found);
    found.flag(
        state.ir.type_contains(ty, Contains::RELAXED_PRECISION) && !state.is_dead_inst(at),
        "precision may be lost",
    );
}
