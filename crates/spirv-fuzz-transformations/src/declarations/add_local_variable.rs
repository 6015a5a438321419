//! Declares an initialized variable in a function, and may note that what it holds is irrelevant.

use spirv_fuzz_proto::steps::AddLocalVariable;
use spirv_ir::spirv::StorageClass;

use super::shared::{flag_undefined_start, require_variable};
use crate::prelude::*;

pub(crate) struct Variable {
    entry: Block,
    pointee: Id,
}

impl Transformation for AddLocalVariable {
    type Plan = Variable;

    fn fresh_ids(&self) -> FreshIds {
        [self.fresh_id].into()
    }

    fn check(&self, state: &State) -> Result<Variable, Rejection> {
        let (ir, initializer) = (&state.ir, Id(self.initializer_id));
        let pointee = require_variable(state, Id(self.type_id), StorageClass::Function)?;
        require!(
            ir.is_constant(initializer) && ir.type_of(initializer) == Some(pointee),
            "the initializer is not a constant of the variable's type"
        );
        let (_, entry) = state.defined_function(self.function_id)?;
        Ok(Variable { entry, pointee })
    }

    fn hazards(&self, variable: &Variable, state: &State, found: &mut Hazards) {
        state.flag_unfit_variable(variable.pointee, StorageClass::Function, found);
        if self.value_is_irrelevant {
            flag_undefined_start(state, Id(self.initializer_id), found);
        }
    }

    fn apply(&self, variable: Variable, edit: &mut Edit) {
        edit.add_local_variable(
            Id(self.fresh_id),
            Id(self.type_id),
            variable.entry,
            Id(self.initializer_id),
        );
        if self.value_is_irrelevant {
            edit.mark_irrelevant_pointee(Id(self.fresh_id));
        }
    }
}
