//! Replaces an `OpCopyMemory` by a load and a store.

use spirv_fuzz_proto::steps::ReplaceCopyMemoryWithLoadStore;
use spirv_ir::spirv::StorageClass;

use super::access::{has_binding_operands, require_plain_transfer};
use crate::prelude::*;

/// Requires that a value can go from `source` to `target` without memory operands. Gives its type
/// and the class of the source.
pub(super) fn require_transfer(
    state: &State,
    target: Id,
    source: Id,
) -> Result<(StorageClass, Id), Rejection> {
    let pointers = state.ir.value_pointer(target).zip(state.ir.value_pointer(source));
    let ((target_class, ty), (source_class, _)) = pointers
        .filter(|(target, source)| target.1 == source.1)
        .ok_or("the pointers are not to one type")?;
    require_plain_transfer(state, target_class, ty)?;
    require_plain_transfer(state, source_class, ty)?;
    Ok((source_class, ty))
}

impl Transformation for ReplaceCopyMemoryWithLoadStore {
    /// The copy, and the type of what it copies.
    type Plan = (Inst, Id);

    fn fresh_ids(&self) -> FreshIds {
        [self.fresh_id].into()
    }

    fn check(&self, state: &State) -> Result<Self::Plan, Rejection> {
        let ir = &state.ir;
        let (copy, _) = state.resolve(&self.copy_memory_instruction_descriptor)?;
        require!(ir.op(copy) == Op::CopyMemory, "the instruction is not an OpCopyMemory");
        let (_, ty) = require_transfer(state, ir.operand(copy, 0), ir.operand(copy, 1))?;
        Ok((copy, ty))
    }

    fn hazards(&self, &(copy, _): &Self::Plan, state: &State, found: &mut Hazards) {
        found.flag(has_binding_operands(&state.ir, copy), "memory operands would be lost");
    }

    fn apply(&self, (copy, ty): Self::Plan, edit: &mut Edit) {
        let target = edit.operand(copy, 0);
        let source = edit.operand(copy, 1);
        edit.value_before(copy, Op::Load, ty, self.fresh_id, &[source.0]);
        edit.insert_statement(Position::Before(copy), Op::Store, &[target.0, self.fresh_id]);
        edit.remove(copy);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::memory::tests::*;
    use crate::testing::Case;

    fn replace(case: &Case, copy: &str) -> ReplaceCopyMemoryWithLoadStore {
        ReplaceCopyMemoryWithLoadStore {
            fresh_id: 100,
            copy_memory_instruction_descriptor: case.at(copy),
        }
    }

    fn copy(masks: &str) -> Case {
        shader(
            "; Version: 1.4",
            &format!(
                "%source = OpVariable %ptr_Function_int Function
                 %target = OpVariable %ptr_Function_int Function
                 OpCopyMemory %target %source {masks}"
            ),
        )
    }

    #[test]
    fn only_hints_may_be_lost() {
        let mut case = copy("");
        case.applies("example", replace(&case, "entry/CopyMemory"));
        let mut case = copy("Aligned|Nontemporal 1");
        case.step(replace(&case, "entry/CopyMemory"));
        let case = copy("Aligned 4 Volatile");
        case.hazard(replace(&case, "entry/CopyMemory"), "memory operands would be lost");
    }

    #[test]
    fn rejections() {
        let case = device_address("OpCopyMemory %address %address Aligned 4");
        case.rejects(replace(&case, LIVE), "the instruction is not an OpCopyMemory");
        case.rejects(replace(&case, "entry/CopyMemory"), "the access would need an alignment");
    }

    #[test]
    fn untyped_pointers_are_left_alone() {
        let case = untyped_pointer("OpCopyMemory %target %source");
        case.rejects(replace(&case, "entry/CopyMemory"), "the pointers are not to one type");
    }

    #[test]
    fn a_small_alignment_is_no_hint_in_a_kernel() {
        let case = kernel("", "OpCopyMemory %local %local Aligned 1");
        case.hazard(replace(&case, "call/CopyMemory"), "memory operands would be lost");
        let mut case = kernel("", "OpCopyMemory %local %local Aligned 4");
        case.step(replace(&case, "call/CopyMemory"));
    }
}
