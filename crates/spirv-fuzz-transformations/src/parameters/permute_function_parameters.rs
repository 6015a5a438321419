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
