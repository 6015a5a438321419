//! Reorders the pairs of a phi.

use spirv_fuzz_proto::steps::PermutePhiOperands;

use crate::prelude::*;
use crate::rules::lists::is_permutation;

impl Transformation for PermutePhiOperands {
    type Plan = Inst;

    fn check(&self, state: &State) -> Result<Inst, Rejection> {
        let phi = state.ir.def_with(Id(self.result_id), Op::Phi).ok_or("the id is not a phi")?;
        require!(
            is_permutation(&self.permutation, state.ir.phi_pairs(phi).len()),
            "the list is not a permutation of the pairs"
        );
        Ok(phi)
    }

    fn apply(&self, phi: Inst, edit: &mut Edit) {
        let old = edit.operands(phi);
        let pairs = self.permutation.iter().flat_map(|&pair| &old[2 * pair as usize..][..2]);
        let operands: Vec<u32> = pairs.copied().collect();
        edit.set_operands(phi, &operands);
    }
}
