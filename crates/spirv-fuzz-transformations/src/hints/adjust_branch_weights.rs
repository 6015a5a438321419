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
