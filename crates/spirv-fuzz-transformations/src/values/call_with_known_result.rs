//! Replaces an operand whose value is known by a call of a new function that returns the same. The body
//! is a random expression, and all that it starts from is passed as arguments.

use spirv_fuzz_proto::steps::CallWithKnownResult;
use spirv_ir::spirv::FunctionControl;
use spirv_smith::formula::{Formula, Source};

use super::formula::Substitute;
use crate::prelude::*;
use crate::rules::limits::MOST_PARAMETERS;

impl Transformation for CallWithKnownResult {
    type Plan = Substitute;

    fn fresh_ids(&self) -> FreshIds {
        self.fresh_ids.into()
    }

    fn check(&self, state: &State) -> Result<Substitute, Rejection> {
        let hints = [FunctionControl::NONE, FunctionControl::INLINE, FunctionControl::DONT_INLINE];
        require!(
            self.formula.len() <= MOST_PARAMETERS
                && hints.iter().any(|hint| hint.bits() == self.function_control),
            "no such function can be made"
        );
        Substitute::new(state, &self.id_use_descriptor, &self.formula)
    }

    fn apply(&self, plan: Substitute, edit: &mut Edit) {
        plan.apply(edit, |code, inputs| {
            let (body, arguments) = with_arguments(&plan.formula, code, inputs);
            let types: Vec<Id> =
                arguments.iter().filter_map(|&id| code.module().type_of(id)).collect();
            let returns = body.result().ty(code);
            let (function, parameters) = code.function(returns, &types);
            let result = body.emit(code, &parameters);
            code.statement(Op::ReturnValue, &[result.into()]);

            let start = code.module().function_inst(function);
            code.module_mut().set_operand(start, 0, self.function_control);
            let callee = code.module().function_id(function);
            code.go_before(plan.operand.at).call(callee, &arguments)
        });
    }
}

/// The formula with an input of its own for each constant too, and the values of all inputs.
fn with_arguments(formula: &Formula, code: &mut Code, inputs: &[Id]) -> (Formula, Vec<Id>) {
    let mut arguments = Vec::new();
    let mut nodes = formula.nodes().to_vec();
    for (number, source) in &mut nodes {
        arguments.push(match source {
            Source::Input(position) => inputs[*position],
            Source::Constant => {
                let ty = number.ty(code);
                code.constant(ty, number.bits)
            }
            _ => continue,
        });
        *source = Source::Input(arguments.len() - 1);
    }
    (Formula::new(nodes).expect("it has as many nodes"), arguments)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{Case, IDS};
    use crate::values::compute_known_value::tests::three;

    #[test]
    fn a_constant_comes_from_a_call() {
        let mut case = Case::computing("", "%r = OpIMul %int %x %int_3").learned();
        let step = CallWithKnownResult {
            id_use_descriptor: case.operand("r", 1),
            formula: three(&case),
            function_control: 2,
            fresh_ids: IDS,
        };
        case.rejects(
            CallWithKnownResult { function_control: 3, ..step.clone() },
            "no such function can be made",
        );
        case.applies("example", step);
    }
}
