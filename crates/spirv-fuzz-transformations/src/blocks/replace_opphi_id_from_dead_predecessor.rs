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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Case;
    use crate::testing::shapes::*;

    fn replace(case: &Case, parent: &str, value: &str) -> ReplaceOpphiIdFromDeadPredecessor {
        ReplaceOpphiIdFromDeadPredecessor {
            opphi_id: case.id("x"),
            pred_label_id: case.id(parent),
            replacement_id: case.id(value),
        }
    }

    #[test]
    fn any_available_value_will_do() {
        let mut case =
            fill(DIAMOND, &["merge: %x = OpPhi %int %int_1 %then %int_1 %else"]).dead("else merge");
        case.rejects(replace(&case, "then", "int_2"), "the block is not dead");
        case.rejects(replace(&case, "merge", "int_2"), "the block is not a parent of the phi");
        case.rejects(replace(&case, "else", "x"), "the value is not available there");
        case.rejects(replace(&case, "else", "main"), "the id is not a value");
        case.rejects(replace(&case, "else", "true"), "the value does not fit the phi");
        case.applies("example", replace(&case, "else", "int_2"));
    }

    #[test]
    fn pointers() {
        let pointers = "entry: %p = OpAccessChain %cell %a %int_0; %other = OpAccessChain %cell %b %int_0;
        %same = OpAccessChain %cell %a %int_2 %int_0; %entry_of_matrix = OpAccessChain %cell %a %int_1 %int_0 %int_0";
        let case = fill(DIAMOND, &[BUFFERS, pointers, "merge: %x = OpPhi %cell %p %then %p %else"])
            .dead("else");
        case.rejects(replace(&case, "else", "other"), "the phi cannot take that pointer");
        case.rejects(replace(&case, "else", "entry_of_matrix"), "the phi cannot take that pointer");
        case.hazard(replace(&case, "else", "same"), "a phi would take a new pointer");
    }
}
