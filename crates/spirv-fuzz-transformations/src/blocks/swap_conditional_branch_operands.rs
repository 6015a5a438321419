//! Negates the condition of a branch and swaps its targets.

use spirv_fuzz_proto::steps::SwapConditionalBranchOperands;

use crate::prelude::*;

impl Transformation for SwapConditionalBranchOperands {
    type Plan = (Inst, Block);

    fn fresh_ids(&self) -> FreshIds {
        [self.fresh_id].into()
    }

    fn check(&self, state: &State) -> Result<(Inst, Block), Rejection> {
        let (branch, block) = state.resolve(&self.instruction_descriptor)?;
        require!(
            state.ir.op(branch) == Op::BranchConditional,
            "the instruction is not a conditional branch"
        );
        Ok((branch, block))
    }

    fn apply(&self, (branch, block): (Inst, Block), edit: &mut Edit) {
        let at = edit.last_insertion_point(block);
        let condition = edit.operand(branch, 0);
        let ty = edit.type_of(condition).unwrap_or_default();
        edit.value_before(at, Op::LogicalNot, ty, self.fresh_id, &[condition.0]);
        edit.edit_operands(branch, |operands| {
            operands[0] = self.fresh_id;
            // The labels, and then the weights if there are any.
            operands[1..].chunks_mut(2).for_each(<[u32]>::reverse);
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Case;
    use crate::testing::shapes::*;

    fn swap(case: &Case, place: &str) -> SwapConditionalBranchOperands {
        SwapConditionalBranchOperands { instruction_descriptor: case.at(place), fresh_id: 100 }
    }

    #[test]
    fn weights_follow_their_labels() {
        let mut case = fill(&DIAMOND.replace("%then %else", "%then %else 1 9"), &[]);
        case.rejects(swap(&case, "then/Branch"), "the instruction is not a conditional branch");
        case.applies("example", swap(&case, "entry/BranchConditional"));
    }
}
