//! Stores a value in a new variable and loads it back, which gives a synonym.

use spirv_fuzz_proto::steps::PushIdThroughVariable;

use super::variables::{NewVariable, flag_undefined_synonym};
use crate::prelude::*;

impl Transformation for PushIdThroughVariable {
    type Plan = (Inst, NewVariable);

    fn fresh_ids(&self) -> FreshIds {
        [self.value_synonym_id, self.variable_id].into()
    }

    fn check(&self, state: &State) -> Result<Self::Plan, Rejection> {
        let (at, block) = state.resolve_insertion(&self.instruction_descriptor)?;
        require!(state.ir.is_reachable(block), "the block is unreachable");
        let ty = state.available_value(self.value_id, at)?;
        state.require_mentionable(Id(self.value_id), block)?;
        let class = self.variable_storage_class;
        Ok((at, NewVariable::new(state, block, class, ty, self.initializer_id)?))
    }

    fn hazards(&self, (at, variable): &Self::Plan, state: &State, found: &mut Hazards) {
        variable.flag_relay(state, found);
        if !state.is_dead_inst(*at) && state.is_synonymable(Id(self.value_id)) {
            flag_undefined_synonym(state, Id(self.value_id), found);
        }
    }

    fn apply(&self, (at, variable): Self::Plan, edit: &mut Edit) {
        let (value, synonym) = (Id(self.value_id), Id(self.value_synonym_id));
        variable.relay(self.variable_id, value, synonym, at, edit);
        if edit.state().is_synonymable(value) {
            edit.add_synonym(synonym, value);
        }
    }
}
