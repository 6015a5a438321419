//! Declares a function type.

use spirv_fuzz_proto::steps::AddTypeFunction;

use super::shared::is_data_type;
use crate::prelude::*;

/// A universal limit of SPIR-V.
const MOST_PARAMETERS: usize = 255;

impl Transformation for AddTypeFunction {
    type Plan = ();

    fn fresh_ids(&self) -> FreshIds {
        [self.fresh_id].into()
    }

    fn check(&self, state: &State) -> Result<(), Rejection> {
        let (ir, returns) = (&state.ir, Id(self.return_type_id));
        let parameters = Id::slice(&self.argument_type_id);
        require!(
            is_data_type(ir, returns) || ir.ty(returns) == Type::Void,
            "no function can return that"
        );
        require!(parameters.len() <= MOST_PARAMETERS, "the function type has too many parameters");
        require!(
            parameters.iter().all(|&ty| is_data_type(ir, ty)),
            "no parameter can have that type"
        );
        require!(ir.signature_type(returns, parameters).is_none(), "the type is already declared");
        Ok(())
    }

    fn apply(&self, (): (), edit: &mut Edit) {
        let operands = [&[self.return_type_id], &self.argument_type_id[..]].concat();
        edit.append_global(Op::TypeFunction, Id::NONE, Id(self.fresh_id), &operands);
    }
}
