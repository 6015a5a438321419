//! Saves what a pointer points to, overwrites it with an irrelevant value, and restores it.

use spirv_fuzz_proto::steps::MutatePointer;
use spirv_ir::spirv::StorageClass;

use super::access::Access;
use crate::prelude::*;
use crate::rules::Relevance;

/// Whether a pointee can soundly be mutated before `at`, once its irrelevant zero exists.
pub fn can_mutate(state: &State, pointer: Id, at: Inst) -> bool {
    Access::is_sound(
        state,
        pointer,
        at,
        |access| require_mutable(state, access),
        |access, found| flag_mutation(state, access, found),
    )
}

fn require_mutable(state: &State, access: &Access) -> Result<(), Rejection> {
    use StorageClass::{Function, Private, Workgroup};
    require!(
        matches!(access.class, Function | Private | Workgroup),
        "memory of that class is not mutated"
    );
    require!(state.is_constructible(access.pointee), "the type has no constants");
    access.require_plain(state)
}

fn flag_mutation(state: &State, access: &Access, found: &mut Hazards) {
    access.flag_write(state, found);
    found.flag(
        !state.is_dead(access.block) && may_have_second_name(state, access),
        "the memory may be both a global and a parameter",
    );
}

/// A compiler may assume that a parameter and a global do not alias, and move a write to one
/// between the saving and the restoring of the other.
fn may_have_second_name(state: &State, access: &Access) -> bool {
    let (ir, root) = (&state.ir, state.root_pointer(access.pointer));
    let is_pointer_to_global = |parameter: Inst| {
        matches!(ir.pointer(ir.result_type(parameter)), Some((StorageClass::Private, _)))
            && !state.facts.has_irrelevant_pointee(ir.result(parameter))
    };
    access.class == StorageClass::Private
        && !state.facts.has_irrelevant_pointee(root)
        && ir
            .transitive_callers(ir.function_of(access.block))
            .into_iter()
            .any(|function| ir.parameters(function).any(is_pointer_to_global))
}

impl Transformation for MutatePointer {
    /// With the irrelevant zero.
    type Plan = (Access, Id);

    fn fresh_ids(&self) -> FreshIds {
        [self.fresh_id].into()
    }

    fn check(&self, state: &State) -> Result<Self::Plan, Rejection> {
        let (at, _) = state.resolve_insertion(&self.insert_before)?;
        let access = Access::new(state, Id(self.pointer_id), at)?;
        require_mutable(state, &access)?;
        let zero = state.zero_constant(access.pointee, Relevance::Irrelevant);
        Ok((access, zero.ok_or("the irrelevant zero is missing")?))
    }

    fn hazards(&self, (access, _): &Self::Plan, state: &State, found: &mut Hazards) {
        flag_mutation(state, access, found);
    }

    fn apply(&self, (Access { at, pointee, .. }, zero): Self::Plan, edit: &mut Edit) {
        let saved = edit.value_before(at, Op::Load, pointee, self.fresh_id, &[self.pointer_id]);
        for value in [zero, saved] {
            edit.insert_statement(Position::Before(at), Op::Store, &[self.pointer_id, value.0]);
        }
    }
}
