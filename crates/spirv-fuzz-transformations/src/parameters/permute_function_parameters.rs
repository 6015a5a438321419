//! Reorders the parameters of a function, and the arguments of its calls to match.

use spirv_fuzz_proto::steps::PermuteFunctionParameters;

use super::signature::Signature;
use crate::prelude::*;
use crate::rules::lists::is_permutation;

impl Transformation for PermuteFunctionParameters {
    type Plan = Signature;

    fn fresh_ids(&self) -> FreshIds {
        [self.function_type_fresh_id].into()
    }

    fn check(&self, state: &State) -> Result<Signature, Rejection> {
        let signature = Signature::named(state, self.function_id)?;
        require!(
            is_permutation(&self.permutation, state.ir.parameters(signature.function).count()),
            "the list is not a permutation of the parameters"
        );
        Ok(signature)
    }

    fn hazards(&self, signature: &Signature, state: &State, found: &mut Hazards) {
        signature.flag(state, found);
    }

    fn apply(&self, signature: Signature, edit: &mut Edit) {
        // The ids move and the instructions stay, because lines belong to the position.
        let describe = |inst: Inst| (inst, edit.result(inst), edit.result_type(inst));
        let old: Vec<(Inst, Id, Id)> = edit.parameters(signature.function).map(describe).collect();
        for (&(inst, ..), &from) in old.iter().zip(&self.permutation) {
            let (_, id, ty) = old[from as usize];
            edit.set_result(inst, id);
            edit.set_result_type(inst, ty);
        }
        for &call in &signature.calls {
            edit.edit_operands(call, |operands| {
                let arguments = operands.split_off(1);
                operands.extend(self.permutation.iter().map(|&from| arguments[from as usize]));
            });
        }
        signature.retype(self.function_type_fresh_id, edit);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::parameters::tests::*;
    use crate::testing::Case;

    fn permute(case: &Case, permutation: &[u32]) -> PermuteFunctionParameters {
        PermuteFunctionParameters {
            function_id: case.id("helper"),
            function_type_fresh_id: 100,
            permutation: permutation.to_vec(),
        }
    }

    #[test]
    fn each_way_of_retyping() {
        for (name, declarations) in [
            ("example", ""),
            ("existing_type", "%swapped = OpTypeFunction %int %float %int"),
            ("shared_type", "OpName %takes \"takes\""),
        ] {
            let mut case = call(declarations);
            case.applies(name, permute(&case, &[1, 0]));
        }
        let mut case = call("");
        let before = case.state.ir.to_bytes();
        case.step(permute(&case, &[0, 1]));
        assert_eq!(case.state.ir.to_bytes(), before);
    }

    #[test]
    fn refusals() {
        let case = call(EXPORTED);
        for list in [&[0][..], &[0, 0], &[1, 2]] {
            case.rejects(permute(&case, list), "the list is not a permutation of the parameters");
        }
        case.hazard(permute(&case, &[1, 0]), "another module relies on the signature");
    }

    #[test]
    fn a_callback_keeps_its_signature() {
        let case = Case::new(
            "; Version: 1.6
             OpCapability Shader
             OpCapability VulkanMemoryModel
             OpCapability CooperativeMatrixKHR
             OpCapability CooperativeMatrixPerElementOperationsNV
             OpExtension \"SPV_KHR_cooperative_matrix\"
             OpExtension \"SPV_NV_cooperative_matrix2\"
             OpMemoryModel Logical Vulkan
             %matrix = OpTypeCooperativeMatrixKHR %float %uint_3 %uint_8 %uint_8 %uint_2
             %ones = OpConstantComposite %matrix %float_1
             %takes = OpTypeFunction %float %uint %uint %float
             %entry = OpLabel
             %mapped = OpCooperativeMatrixPerElementOpNV %matrix %ones %helper
             OpReturn
             %helper = OpFunction %float None %takes
             %row = OpFunctionParameter %uint
             %column = OpFunctionParameter %uint
             %element = OpFunctionParameter %float
             %body = OpLabel
             OpReturnValue %element
             OpFunctionEnd",
        );
        case.rejects(permute(&case, &[1, 0, 2]), "the function is used other than by calls");
    }
}
