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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Case;
    use crate::testing::shapes::*;

    fn permute(case: &Case, phi: &str, order: &[u32]) -> PermutePhiOperands {
        PermutePhiOperands { result_id: case.id(phi), permutation: order.to_vec() }
    }

    #[test]
    fn pairs_move_whole() {
        let mut case = fill(DIAMOND, &["merge: %x = OpPhi %int %int_1 %then %int_2 %else"]);
        case.rejects(permute(&case, "int_1", &[]), "the id is not a phi");
        for order in [&[0][..], &[1, 1], &[0, 2]] {
            case.rejects(permute(&case, "x", order), "the list is not a permutation of the pairs");
        }
        case.applies("example", permute(&case, "x", &[1, 0]));
    }
}
