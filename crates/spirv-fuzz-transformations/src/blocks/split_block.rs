//! Cuts a block in two before an instruction, and joins the halves with a branch.

use spirv_fuzz_proto::steps::SplitBlock;

use crate::prelude::*;
use crate::rules::debug::first_movable;

pub(crate) struct Split {
    block: Block,
    at: Inst,
}

impl Transformation for SplitBlock {
    type Plan = Split;

    const IS_ENABLING: bool = true;

    fn fresh_ids(&self) -> FreshIds {
        [self.fresh_id].into()
    }

    fn check(&self, state: &State) -> Result<Split, Rejection> {
        let ir = &state.ir;
        let (at, block) = state.resolve(&self.instruction_to_split_before)?;
        require!(!ir.is_loop_header(block), "a loop header cannot be split");
        if ir.op(at) == Op::Phi {
            require!(ir.phi_pairs(at).len() == 1, "a phi with several parents cannot move");
        } else {
            require!(ir.can_insert_before(at), "a block cannot start there");
            require!(
                ir.rank(at) >= ir.rank(first_movable(ir, block)),
                "the debug definition of a function must stay in its first block"
            );
        }
        require!(
            !state.cut_parts_sampled_image(at),
            "a sampled image would be parted from its use"
        );
        Ok(Split { block, at })
    }

    fn hazards(&self, split: &Split, state: &State, found: &mut Hazards) {
        found.flag(state.cut_parts_image(split.at), "an image would be parted from its use");
    }

    fn apply(&self, Split { block, at }: Split, edit: &mut Edit) {
        let tail = edit.split_block(at, Id(self.fresh_id));
        let head = edit.label(block);
        for phi in edit.phis(tail).collect::<Vec<Inst>>() {
            edit.set_operand(phi, 1, head.0);
        }
        edit.inherit_deadness(tail, block);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Case;

    fn split(case: &Case, before: &str) -> SplitBlock {
        SplitBlock { instruction_to_split_before: case.at(before), fresh_id: 100 }
    }

    fn diamond() -> Case {
        Case::new(
            "%entry = OpLabel
             %var = OpVariable %ptr_Function_int Function
             %sum = OpIAdd %int %int_1 %int_2
             OpSelectionMerge %merge None
             OpBranchConditional %true %then %merge
             %then = OpLabel
             %lone = OpPhi %int %sum %entry
             OpBranch %merge
             %merge = OpLabel
             %joined = OpPhi %int %sum %entry %lone %then
             OpReturn",
        )
    }

    #[test]
    fn successors_name_the_second_half() {
        let mut case = diamond();
        case.applies("example", split(&case, "sum"));
    }

    #[test]
    fn a_lone_phi_moves_and_deadness_is_inherited() {
        let mut case = diamond().dead("then");
        case.applies("dead_phi", split(&case, "lone"));
    }

    #[test]
    fn rejections() {
        let case = diamond();
        case.rejects(split(&case, "var"), "a block cannot start there");
        case.rejects(split(&case, "sum/BranchConditional"), "a block cannot start there");
        case.rejects(split(&case, "joined"), "a phi with several parents cannot move");
        case.rejects(split(&case, "sum/Store"), "the instruction is not there");
        case.rejects(
            SplitBlock { fresh_id: 0, ..split(&case, "sum") },
            "a fresh id is 0 or too large",
        );
        case.rejects(
            SplitBlock { fresh_id: case.id("var"), ..split(&case, "sum") },
            "a fresh id is already defined",
        );
    }

    #[test]
    fn the_debug_definition_stays_in_the_first_block() {
        let mut case = Case::new(&format!(
            "{}
             %entry = OpLabel
             %sum = OpIAdd %int %int_1 %int_2
             %here = OpExtInst %void %debug DebugFunctionDefinition %info %main
             OpReturn",
            crate::testing::DEBUG_FUNCTION
        ));
        let reason = "the debug definition of a function must stay in its first block";
        case.rejects(split(&case, "sum"), reason);
        case.rejects(split(&case, "here"), reason);
        case.step(split(&case, "here/Return"));
    }

    #[test]
    fn a_loop_header_stays_whole() {
        let case = Case::new(
            "%entry = OpLabel
             OpBranch %header
             %header = OpLabel
             OpLoopMerge %merge %header None
             OpBranchConditional %false %header %merge
             %merge = OpLabel
             OpReturn",
        );
        case.rejects(split(&case, "header/LoopMerge"), "a loop header cannot be split");
    }

    #[test]
    fn images_stay_with_their_uses() {
        let case = Case::fragment(
            "%image = OpTypeImage %float 2D 0 0 0 1 Unknown
             %sampler = OpTypeSampler
             %pair = OpTypeSampledImage %image
             %image_var = OpVariable %ptr_UniformConstant_image UniformConstant
             %sampler_var = OpVariable %ptr_UniformConstant_sampler UniformConstant
             %origin = OpConstantNull %v2float
             %entry = OpLabel
             %i = OpLoad %image %image_var
             %s = OpLoad %sampler %sampler_var
             %both = OpSampledImage %pair %i %s
             %texel = OpImageSampleImplicitLod %v4float %both %origin
             OpReturn",
        );
        case.rejects(split(&case, "texel"), "a sampled image would be parted from its use");
        case.hazard(split(&case, "both"), "an image would be parted from its use");
    }

    #[test]
    fn untyped_variables_stay_in_the_first_block() {
        let mut case = Case::new(
            "OpCapability Kernel
            OpCapability Addresses
            OpCapability UntypedPointersKHR
            OpExtension \"SPV_KHR_untyped_pointers\"
            OpMemoryModel Physical32 OpenCL
            OpEntryPoint Kernel %main \"main\"
            %untyped = OpTypeUntypedPointerKHR Function
            %entry = OpLabel
            %var = OpUntypedVariableKHR %untyped Function %uint
            OpReturn",
        );
        case.rejects(split(&case, "var"), "a block cannot start there");
        case.step(split(&case, "var/Return"));
    }

    #[test]
    fn debug_information_among_the_variables_stays_there() {
        let case = crate::memory::tests::shader(
            crate::memory::tests::DEBUG_INFO,
            "%a = OpVariable %ptr_Function_int Function
            %declare = OpExtInst %void %debug DebugDeclare %described %a %expression
            %b = OpVariable %ptr_Function_int Function",
        );
        case.rejects(split(&case, "declare"), "a block cannot start there");
    }
}
