//! Declares an initialized variable in a function, and may note that what it holds is irrelevant.

use spirv_fuzz_proto::steps::AddLocalVariable;
use spirv_ir::spirv::StorageClass;

use super::shared::{flag_undefined_start, require_variable};
use crate::prelude::*;

pub(crate) struct Variable {
    entry: Block,
    pointee: Id,
}

impl Transformation for AddLocalVariable {
    type Plan = Variable;

    const IS_ENABLING: bool = true;

    fn fresh_ids(&self) -> FreshIds {
        [self.fresh_id].into()
    }

    fn check(&self, state: &State) -> Result<Variable, Rejection> {
        let ir = &state.ir;
        let initializer = Id(self.initializer_id);
        let pointee = require_variable(state, Id(self.type_id), StorageClass::Function)?;
        require!(
            ir.is_constant(initializer) && ir.type_of(initializer) == Some(pointee),
            "the initializer is not a constant of the variable's type"
        );
        let (_, entry) = state.defined_function(self.function_id)?;
        Ok(Variable { entry, pointee })
    }

    fn hazards(&self, variable: &Variable, state: &State, found: &mut Hazards) {
        state.flag_unfit_variable(variable.pointee, StorageClass::Function, found);
        if self.value_is_irrelevant {
            flag_undefined_start(state, Id(self.initializer_id), found);
        }
    }

    fn apply(&self, variable: Variable, edit: &mut Edit) {
        edit.add_local_variable(
            Id(self.fresh_id),
            Id(self.type_id),
            variable.entry,
            Id(self.initializer_id),
        );
        if self.value_is_irrelevant {
            edit.mark_irrelevant_pointee(Id(self.fresh_id));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Case;

    fn variable(case: &Case, ty: &str, initializer: &str, function: &str) -> AddLocalVariable {
        AddLocalVariable {
            fresh_id: 100,
            type_id: case.id(ty),
            function_id: case.id(function),
            initializer_id: case.id(initializer),
            value_is_irrelevant: true,
        }
    }

    #[test]
    fn goes_before_other_variables() {
        let mut case = Case::new(
            "; needs %int_0
             %entry = OpLabel
             %old = OpVariable %ptr_Function_int Function
             OpReturn",
        );
        case.applies("example", variable(&case, "ptr_Function_int", "int_0", "main"));
    }

    #[test]
    fn needs_a_constant_and_a_body() {
        let case = Case::new(
            "OpCapability Linkage
             OpDecorate %imported LinkageAttributes \"f\" Import
             %undef = OpUndef %int
             ; needs %ptr_Function_int %ptr_Private_int %int_0 %float_0
             %imported = OpFunction %void None %fn
             OpFunctionEnd
             %main = OpFunction %void None %fn
             %entry = OpLabel
             OpReturn
             OpFunctionEnd",
        );
        case.rejects(
            variable(&case, "ptr_Private_int", "int_0", "main"),
            "the type is not a pointer of the variable's class",
        );
        case.rejects(
            variable(&case, "ptr_Function_int", "float_0", "main"),
            "the initializer is not a constant of the variable's type",
        );
        case.rejects(
            variable(&case, "ptr_Function_int", "undef", "main"),
            "the initializer is not a constant of the variable's type",
        );
        case.rejects(
            variable(&case, "ptr_Function_int", "int_0", "entry"),
            "the id is not a function",
        );
        case.rejects(
            variable(&case, "ptr_Function_int", "int_0", "imported"),
            "the function has no body",
        );
    }

    #[test]
    fn a_struct_that_is_decorated_as_an_input_or_output_is_unfit() {
        for decoration in ["Invariant", "Flat", "Location 0"] {
            let case = Case::new(&format!(
                "OpMemberDecorate %varying 0 {decoration}
                 %varying = OpTypeStruct %int
                 %several = OpTypeArray %varying %int_2
                 %null = OpConstantNull %several
                 ; needs %ptr_Function_several"
            ));
            case.hazard(
                variable(&case, "ptr_Function_several", "null", "main"),
                "Vulkan does not allow a variable of that type",
            );
        }
    }

    #[test]
    fn unfit_types_and_undefined_contents() {
        let case = Case::new(
            "; Version: 1.5
             OpDecorate %strided ArrayStride 4
             %strided = OpTypeArray %int %int_2
             %null = OpConstantNull %strided
             %undef = OpUndef %int
             %half_set = OpConstantComposite %v2int %int_2 %undef
             ; needs %ptr_Function_strided %ptr_Function_v2int",
        );
        case.hazard(
            variable(&case, "ptr_Function_strided", "null", "main"),
            "Vulkan does not allow a variable of that type",
        );
        case.hazard(
            variable(&case, "ptr_Function_v2int", "half_set", "main"),
            "an irrelevant pointee would start undefined",
        );
    }
}
