//! Declares a function type.

use spirv_fuzz_proto::steps::AddTypeFunction;

use super::shared::is_data_type;
use crate::prelude::*;
use crate::rules::limits::MOST_PARAMETERS;

impl Transformation for AddTypeFunction {
    type Plan = ();

    const IS_ENABLING: bool = true;

    fn fresh_ids(&self) -> FreshIds {
        [self.fresh_id].into()
    }

    fn check(&self, state: &State) -> Result<(), Rejection> {
        let ir = &state.ir;
        let returns = Id(self.return_type_id);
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Case;

    fn signature(case: &Case, returns: &str, parameters: &str) -> AddTypeFunction {
        AddTypeFunction {
            fresh_id: 100,
            return_type_id: case.id(returns),
            argument_type_id: case.ids(parameters),
        }
    }

    #[test]
    fn takes_values_and_has_no_twin() {
        let mut case = Case::new("; needs %int %float");
        case.rejects(signature(&case, "void", ""), "the type is already declared");
        case.rejects(signature(&case, "fn", ""), "no function can return that");
        case.rejects(signature(&case, "int", "void"), "no parameter can have that type");
        case.rejects(
            signature(&case, "int", &"int ".repeat(256)),
            "the function type has too many parameters",
        );
        case.applies("example", signature(&case, "float", "int int"));
    }
}
