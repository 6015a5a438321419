//! Replaces an `OpKill`, `OpUnreachable` or `OpTerminateInvocation` by a call to a function that
//! executes it, and a return that is never reached.

use spirv_fuzz_proto::steps::WrapEarlyTerminatorInFunction;
use spirv_ir::Function;

use super::is_early_terminator;
use crate::prelude::*;

pub(crate) struct Wrapping {
    block: Block,
    wrapper: Function,
    returned: Option<Id>,
}

/// The first function without parameters or result that starts with this terminator.
pub fn find_wrapper(ir: &Module, op: Op) -> Option<Function> {
    let signature = ir.signature_type(ir.void_type()?, &[])?;
    ir.functions().find(|&function| {
        ir.function_type(function) == signature
            && ir.entry_block(function).is_some_and(|entry| ir.op(ir.first_inst(entry)) == op)
    })
}

impl Transformation for WrapEarlyTerminatorInFunction {
    type Plan = Wrapping;

    fn fresh_ids(&self) -> FreshIds {
        [self.fresh_id].into()
    }

    fn check(&self, state: &State) -> Result<Wrapping, Rejection> {
        let ir = &state.ir;
        let (terminator, block) = state.resolve(&self.early_terminator_instruction)?;
        require!(is_early_terminator(ir.op(terminator)), "the opcode is not an early terminator");
        let wrapper = find_wrapper(ir, ir.op(terminator)).ok_or("there is no wrapper")?;
        let function = ir.function_of(block);
        require!(!ir.is_entry_point(wrapper), "the wrapper is an entry point");
        require!(
            !ir.transitive_callees(wrapper).contains(&function),
            "the wrapper would call itself"
        );
        let return_type = ir.return_type(function);
        let returned = (ir.ty(return_type) != Type::Void).then_some(Id(self.returned_value_id));
        if let Some(value) = returned {
            let ty = state.available_value(value.0, terminator)?;
            require!(ty == return_type, "the value does not have the return type");
            state.require_mentionable(value, block)?;
        }
        Ok(Wrapping { block, wrapper, returned })
    }

    fn hazards(&self, plan: &Wrapping, state: &State, found: &mut Hazards) {
        let ir = &state.ir;
        // A donated function can look like a wrapper, and be free to change because it never runs.
        found.flag(
            ir.entry_block(plan.wrapper).is_some_and(|entry| state.is_dead(entry))
                && !state.is_dead(plan.block),
            "the wrapper is dead",
        );
        // Unreachable code counts towards the variables and stages that an entry point uses.
        found.flag(ir.body(plan.wrapper).nth(1).is_some(), "the wrapper holds other code");
        if let Some(value) = plan.returned {
            state.flag_new_mention(value, plan.block, found);
        }
    }

    fn apply(&self, Wrapping { block, wrapper, returned }: Wrapping, edit: &mut Edit) {
        let terminator = edit.terminator(block);
        let void = edit.return_type(wrapper);
        let callee = edit.function_id(wrapper);
        edit.value_before(terminator, Op::FunctionCall, void, self.fresh_id, &[callee.0]);
        match returned {
            Some(value) => edit.rewrite(terminator, Op::ReturnValue, &[value.0]),
            None => edit.rewrite(terminator, Op::Return, &[]),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Case;

    fn wrap(case: &Case, place: &str, value: &str) -> WrapEarlyTerminatorInFunction {
        WrapEarlyTerminatorInFunction {
            fresh_id: 100,
            early_terminator_instruction: case.at(place),
            returned_value_id: case.id(value),
        }
    }

    fn with_wrapper(main: &str, wrapper: &str) -> Case {
        Case::fragment(&format!(
            "; needs %int_0 %true
             %fn_int = OpTypeFunction %int
             %entry = OpLabel
             {main}
             %wrapper = OpFunction %void None %fn
             %inside = OpLabel
             {wrapper}
             OpFunctionEnd
             %f = OpFunction %int None %fn_int
             %start = OpLabel
             OpKill
             OpFunctionEnd"
        ))
    }

    #[test]
    fn the_call_is_followed_by_a_return() {
        let mut case = with_wrapper("OpNop\nOpKill", "OpKill");
        case.applies("example", wrap(&case, "start/Kill", "int_0"));
        case.applies(
            "void",
            WrapEarlyTerminatorInFunction { fresh_id: 101, ..wrap(&case, "entry/Kill", "0") },
        );
    }

    #[test]
    fn rejections() {
        let case = with_wrapper("OpReturn", "OpKill");
        case.rejects(wrap(&case, "entry/Return", "0"), "the opcode is not an early terminator");
        case.rejects(wrap(&case, "inside/Kill", "0"), "the wrapper would call itself");
        case.rejects(wrap(&case, "start/Kill", "true"), "the value does not have the return type");
        let case = with_wrapper("OpReturn", "OpUnreachable");
        case.rejects(wrap(&case, "start/Kill", "int_0"), "there is no wrapper");
        let case = with_wrapper("OpKill", "OpKill");
        case.rejects(wrap(&case, "start/Kill", "int_0"), "the wrapper is an entry point");
    }

    #[test]
    fn look_alikes_are_not_trusted() {
        let case = with_wrapper("OpReturn", "OpKill").dead("inside");
        case.hazard(wrap(&case, "start/Kill", "int_0"), "the wrapper is dead");
        let case = with_wrapper("OpReturn", "OpKill\n%more = OpLabel\nOpReturn");
        case.hazard(wrap(&case, "start/Kill", "int_0"), "the wrapper holds other code");
    }
}
