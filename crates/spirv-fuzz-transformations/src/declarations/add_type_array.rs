//! Declares an array whose length is an existing constant.

use spirv_fuzz_proto::steps::AddTypeArray;
use spirv_ir::Contains;

use super::shared::require_part_type;
use crate::prelude::*;

impl Transformation for AddTypeArray {
    type Plan = ();

    fn fresh_ids(&self) -> FreshIds {
        [self.fresh_id].into()
    }

    fn check(&self, state: &State) -> Result<(), Rejection> {
        let (ir, size) = (&state.ir, Id(self.size_id));
        require_part_type(ir, Id(self.element_type_id))?;
        let is_positive = matches!(ir.constant_words(size), Some(&[word]) if word as i32 >= 1);
        require!(
            is_positive && ir.int_constant(size).is_some(),
            "the length is not a positive integer constant of one word"
        );
        Ok(())
    }

    fn hazards(&self, _: &(), state: &State, found: &mut Hazards) {
        found.flag(
            state.ir.type_contains(Id(self.element_type_id), Contains::RUNTIME_ARRAY),
            "Vulkan does not allow an array of something without a size",
        );
    }

    fn apply(&self, (): (), edit: &mut Edit) {
        edit.append_global(
            Op::TypeArray,
            Id::NONE,
            Id(self.fresh_id),
            &[self.element_type_id, self.size_id],
        );
    }
}
