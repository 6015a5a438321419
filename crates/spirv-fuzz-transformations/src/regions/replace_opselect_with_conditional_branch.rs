//! Turns an `OpSelect` at the start of a block into an if/else with empty arms, and a phi.

use spirv_fuzz_proto::steps::ReplaceOpselectWithConditionalBranch;
use spirv_ir::BlockPosition;

use crate::prelude::*;

pub(crate) struct Choice {
    select: Inst,
    block: Block,
    predecessor: Block,
}

impl Transformation for ReplaceOpselectWithConditionalBranch {
    type Plan = Choice;

    fn fresh_ids(&self) -> FreshIds {
        FreshIds::new([self.true_block_id, self.false_block_id].into_iter().filter(|&id| id != 0))
    }

    fn check(&self, state: &State) -> Result<Choice, Rejection> {
        let ir = &state.ir;
        require!(self.true_block_id != 0 || self.false_block_id != 0, "neither arm has a label");
        let select = ir.def_with(Id(self.select_id), Op::Select);
        let (select, block) = select
            .and_then(|select| Some((select, ir.block_of(select)?)))
            .ok_or("the id is not a select")?;
        require!(ir.value_ty(ir.operand(select, 0)) == Type::Bool, "the condition is not a bool");
        require!(ir.first_inst(block) == select, "the select does not start its block");
        require!(state.is_phi_safe(ir.result_type(select)), "a phi cannot have that type");
        require!(!ir.is_merge_or_continue(block), "the block is a merge block or continue target");
        match *ir.predecessors(block) {
            [predecessor]
                if predecessor != block
                    && !ir.is_header(predecessor)
                    && ir.jump_target(predecessor).is_some() =>
            {
                Ok(Choice { select, block, predecessor })
            }
            _ => Err("the block is not entered by just one plain branch".into()),
        }
    }

    fn hazards(&self, choice: &Choice, state: &State, found: &mut Hazards) {
        if !state.is_dead(choice.block) {
            state.flag_new_branch(state.ir.operand(choice.select, 0), choice.block, found);
        }
    }

    fn apply(&self, Choice { select, block, predecessor }: Choice, edit: &mut Edit) {
        let join = edit.label(block);
        let header = edit.label(predecessor);
        let arms = [self.true_block_id, self.false_block_id].map(|id| Id(id).non_zero());
        for label in arms.into_iter().flatten() {
            let arm = edit.add_block(BlockPosition::Before(block), label);
            edit.end_with_branch(arm, join);
        }
        let [condition, if_true, if_false] = [0, 1, 2].map(|index| edit.operand(select, index));
        edit.remove_terminator(predecessor);
        edit.end_with_selection(predecessor, join, condition, arms.map(|arm| arm.unwrap_or(join)));
        let parents = arms.map(|arm| arm.unwrap_or(header));
        edit.rewrite(select, Op::Phi, Id::words(&[if_true, parents[0], if_false, parents[1]]));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Case;

    fn replace(case: &Case, select: &str, arms: [u32; 2]) -> ReplaceOpselectWithConditionalBranch {
        let [true_block_id, false_block_id] = arms;
        let select_id = case.id(select);
        ReplaceOpselectWithConditionalBranch { select_id, true_block_id, false_block_id }
    }

    fn starting_with(globals: &str, code: &str) -> Case {
        Case::new(&format!(
            "{globals}
             %entry = OpLabel
             %less = OpSLessThan %bool %int_1 %int_2
             OpBranch %next
             %next = OpLabel
             {code}
             OpReturn"
        ))
    }

    const SELECT: &str = "%x = OpSelect %int %less %int_1 %int_2";

    #[test]
    fn either_arm_can_be_left_out() {
        let case = starting_with("", SELECT);
        case.clone().applies("example", replace(&case, "x", [100, 101]));
        case.clone().applies("one_arm", replace(&case, "x", [0, 101]));
        case.rejects(replace(&case, "x", [0, 0]), "neither arm has a label");
    }

    #[test]
    fn rejections() {
        let case = starting_with(
            "%both = OpConstantComposite %v2bool %true %true",
            "%vector = OpSelect %v2bool %both %both %both
             %late = OpSelect %int %less %int_1 %int_2
             OpSelectionMerge %merge None
             OpBranchConditional %less %then %merge
             %then = OpLabel
             %in_arm = OpSelect %int %less %int_1 %int_2
             OpBranch %merge
             %merge = OpLabel
             OpBranch %header
             %header = OpLabel
             OpLoopMerge %end %continue None
             OpBranch %body
             %body = OpLabel
             OpBranch %continue
             %continue = OpLabel
             %in_continue = OpSelect %int %less %int_1 %int_2
             OpBranchConditional %false %header %end
             %end = OpLabel",
        );
        for (select, reason) in [
            ("less", "the id is not a select"),
            ("vector", "the condition is not a bool"),
            ("late", "the select does not start its block"),
            ("in_arm", "the block is not entered by just one plain branch"),
            ("in_continue", "the block is a merge block or continue target"),
        ] {
            case.rejects(replace(&case, select, [100, 101]), reason);
        }
    }

    #[test]
    fn an_undefined_condition_is_not_branched_on() {
        let case = starting_with("%any = OpUndef %bool", &SELECT.replace("%less", "%any"));
        case.hazard(replace(&case, "x", [100, 101]), "the condition may be undefined");
        case.clone().dead("next").step(replace(&case, "x", [100, 101]));
    }

    #[test]
    fn later_subgroup_operations_need_maximal_reconvergence() {
        let code = format!("{SELECT}\n%first = OpGroupNonUniformElect %bool %uint_3");
        let case = starting_with("OpCapability GroupNonUniform", &code);
        let reason = "invocations may not reconverge before a subgroup operation";
        case.hazard(replace(&case, "x", [100, 101]), reason);
        let mut case = starting_with(
            "OpCapability GroupNonUniform
             OpExtension \"SPV_KHR_maximal_reconvergence\"
             OpExecutionMode %main MaximallyReconvergesKHR",
            &code,
        );
        case.step(replace(&case, "x", [100, 101]));
    }
}
