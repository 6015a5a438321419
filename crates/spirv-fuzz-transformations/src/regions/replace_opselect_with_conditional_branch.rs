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
        let (join, header) = (edit.label(block), edit.label(predecessor));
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
