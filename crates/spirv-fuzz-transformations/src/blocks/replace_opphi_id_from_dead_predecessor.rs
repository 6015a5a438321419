//! Changes the value that a phi takes from a dead block.

use spirv_fuzz_proto::steps::ReplaceOpphiIdFromDeadPredecessor;

use crate::prelude::*;

pub(crate) struct PhiValue {
    phi: Inst,
    operand: usize,
}

impl Transformation for ReplaceOpphiIdFromDeadPredecessor {
    type Plan = PhiValue;

    fn check(&self, state: &State) -> Result<PhiValue, Rejection> {
        let ir = &state.ir;
        let phi = ir.def_with(Id(self.opphi_id), Op::Phi).ok_or("the id is not a phi")?;
        let parent = state.block(self.pred_label_id)?;
        require!(state.is_dead(parent), "the block is not dead");
        let pair = ir
            .phi_pairs(phi)
            .position(|pair| pair.1.0 == self.pred_label_id)
            .ok_or("the block is not a parent of the phi")?;
        state.available_value(self.replacement_id, ir.terminator(parent))?;
        state.require_phi_value(phi, parent, Id(self.replacement_id))?;
        Ok(PhiValue { phi, operand: 2 * pair })
    }

    fn hazards(&self, plan: &PhiValue, state: &State, found: &mut Hazards) {
        state.flag_phi_value(plan.phi, Id(self.replacement_id), found);
    }

    fn apply(&self, PhiValue { phi, operand }: PhiValue, edit: &mut Edit) {
        edit.set_operand(phi, operand, self.replacement_id);
    }
}
