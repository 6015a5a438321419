//! Declares an array whose length is an existing constant.

use spirv_fuzz_proto::steps::AddTypeArray;
use spirv_ir::Contains;

use super::shared::require_part_type;
use crate::prelude::*;

impl Transformation for AddTypeArray {
    type Plan = ();

    const IS_ENABLING: bool = true;

    fn fresh_ids(&self) -> FreshIds {
        [self.fresh_id].into()
    }

    fn check(&self, state: &State) -> Result<(), Rejection> {
        let ir = &state.ir;
        let size = Id(self.size_id);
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Case;

    use crate::declarations::tests::awkward_types;

    fn array(case: &Case, element: &str, size: &str) -> AddTypeArray {
        AddTypeArray { fresh_id: 100, element_type_id: case.id(element), size_id: case.id(size) }
    }

    #[test]
    fn may_repeat_a_type() {
        let mut case = Case::new("%twin = OpTypeArray %float %int_3");
        case.applies("example", array(&case, "float", "int_3"));
    }

    #[test]
    fn needs_a_sized_element_and_a_fixed_length() {
        let case = awkward_types("; needs %int_3 %int_0 %int_n1 %float_1");
        for size in ["int_0", "int_n1", "float_1", "special", "int"] {
            case.rejects(
                array(&case, "int", size),
                "the length is not a positive integer constant of one word",
            );
        }
        for element in ["void", "fn", "int_3"] {
            case.rejects(array(&case, element, "int_3"), "no element or member can have that type");
        }
        case.rejects(array(&case, "block", "int_3"), "a block cannot be an element or member");
        case.hazard(
            array(&case, "runtime", "int_3"),
            "Vulkan does not allow an array of something without a size",
        );
    }

    #[test]
    fn nesting_is_limited() {
        let mut case = Case::new("; needs %int_1");
        let mut step = array(&case, "int", "int_1");
        for _ in 0..spirv_ir::MAX_NESTING {
            case.state.apply(&step.into(), crate::Rules::Strict).unwrap();
            step = AddTypeArray {
                fresh_id: step.fresh_id + 1,
                element_type_id: step.fresh_id,
                ..step
            };
        }
        case.rejects(step, "types would nest too deeply");
    }
}
