//! Sets the hint on how likely each side of a conditional branch is.

use spirv_fuzz_proto::steps::AdjustBranchWeights;

use crate::prelude::*;

impl Transformation for AdjustBranchWeights {
    type Plan = Inst;

    fn check(&self, state: &State) -> Result<Inst, Rejection> {
        let (branch, _) = state.resolve(&self.instruction_descriptor)?;
        require!(
            state.ir.op(branch) == Op::BranchConditional,
            "the instruction is not a conditional branch"
        );
        let weights = self.branch_weights.unwrap_or_default();
        require!(
            weights.first.checked_add(weights.second).is_some_and(|sum| sum > 0),
            "the sum of the weights is 0 or too large"
        );
        Ok(branch)
    }

    fn apply(&self, branch: Inst, edit: &mut Edit) {
        let weights = self.branch_weights.unwrap_or_default();
        edit.edit_operands(branch, |operands| {
            operands.truncate(3);
            operands.extend([weights.first, weights.second]);
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::hints::tests::selection;
    use crate::testing::Case;

    fn weigh(case: &Case, at: &str, weights: &str) -> AdjustBranchWeights {
        AdjustBranchWeights {
            instruction_descriptor: case.at(at),
            branch_weights: case.pairs(weights).pop(),
        }
    }

    #[test]
    fn weights_are_appended_or_replaced() {
        let mut case = selection();
        let branch = "entry/BranchConditional";
        case.rejects(
            weigh(&case, "then/Branch", "1:1"),
            "the instruction is not a conditional branch",
        );
        case.rejects(weigh(&case, branch, ""), "the sum of the weights is 0 or too large");
        case.rejects(
            weigh(&case, branch, "4294967295:2"),
            "the sum of the weights is 0 or too large",
        );
        case.applies("example", weigh(&case, branch, "9:1"));
        case.applies("replaced", weigh(&case, branch, "0:5"));
    }
}
