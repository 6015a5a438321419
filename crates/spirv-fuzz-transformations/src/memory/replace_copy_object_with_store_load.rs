//! Replaces an `OpCopyObject` by a store to a new variable and a load from it.

use spirv_fuzz_proto::steps::ReplaceCopyObjectWithStoreLoad;
use spirv_ir::spirv::Decoration;

use super::variables::{NewVariable, flag_undefined_synonym};
use crate::prelude::*;

impl Transformation for ReplaceCopyObjectWithStoreLoad {
    type Plan = (Inst, NewVariable);

    fn fresh_ids(&self) -> FreshIds {
        [self.fresh_variable_id].into()
    }

    fn check(&self, state: &State) -> Result<Self::Plan, Rejection> {
        let ir = &state.ir;
        let copy = ir.def_with(Id(self.copy_object_result_id), Op::CopyObject);
        let (copy, block) = copy
            .and_then(|copy| Some((copy, ir.block_of(copy)?)))
            .ok_or("the id is not an OpCopyObject")?;
        let ty = ir.result_type(copy);
        let class = self.variable_storage_class;
        require!(ir.pointer(ty).is_none(), "the copy is of a pointer");
        Ok((copy, NewVariable::new(state, block, class, ty, self.variable_initializer_id)?))
    }

    fn hazards(&self, (copy, variable): &Self::Plan, state: &State, found: &mut Hazards) {
        let ir = &state.ir;
        let result = ir.result(*copy);
        let value = ir.operand(*copy, 0);
        variable.flag_relay(state, found);
        // Full precision is always allowed.
        found.flag(
            ir.decorations(result).any(|lost| lost.kind != Decoration::RelaxedPrecision),
            "the copy would lose a decoration",
        );
        if !state.is_irrelevant(result) && !state.is_irrelevant(value) {
            found.flag(ir.is_decorated(value), "a decorated value would get a synonym");
            flag_undefined_synonym(state, value, found);
        }
    }

    fn apply(&self, (copy, variable): Self::Plan, edit: &mut Edit) {
        let result = edit.result(copy);
        let value = edit.operand(copy, 0);
        let next = edit.next(copy).expect("a block ends in a terminator");
        edit.delete(copy);
        variable.relay(self.fresh_variable_id, value, result, next, edit);
        edit.add_synonym(result, value);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::memory::tests::*;
    use crate::testing::Case;
    use spirv_ir::spirv::StorageClass;

    fn replace(case: &Case, copy: &str) -> ReplaceCopyObjectWithStoreLoad {
        ReplaceCopyObjectWithStoreLoad {
            copy_object_result_id: case.id(copy),
            fresh_variable_id: 100,
            variable_storage_class: StorageClass::Function as u32,
            variable_initializer_id: case.id("int_0"),
        }
    }

    fn copies(annotations: &str) -> Case {
        shader(
            &format!("; Version: 1.5\nOpCapability ShaderNonUniform\n{annotations}"),
            "%local = OpVariable %ptr_Function_int Function
             %alias = OpCopyObject %ptr_Function_int %local
             %sum = OpIAdd %int %int_0 %int_1
             %copy = OpCopyObject %int %sum
             OpStore %alias %copy",
        )
    }

    #[test]
    fn the_id_lives_on() {
        let mut case = copies("");
        case.applies("example", replace(&case, "copy"));
        assert_eq!(case.state.ir.uses(Id(case.id("copy"))).count(), 1);
        let mut case = copies("OpName %copy \"copy\"\nOpDecorate %copy RelaxedPrecision");
        case.applies("annotated", replace(&case, "copy"));
    }

    #[test]
    fn rejections() {
        let case = copies("");
        case.rejects(replace(&case, "sum"), "the id is not an OpCopyObject");
        case.rejects(replace(&case, "alias"), "the copy is of a pointer");
    }

    #[test]
    fn hazards() {
        let case = copies("OpDecorate %copy NonUniform");
        case.hazard(replace(&case, "copy"), "the copy would lose a decoration");
        let case = copies("OpDecorate %sum RelaxedPrecision");
        case.hazard(replace(&case, "copy"), "a decorated value would get a synonym");
    }
}
