//! Passes a value to a function through a new Private variable instead of a parameter.

use spirv_fuzz_proto::steps::ReplaceParameterWithGlobal;
use spirv_ir::spirv::StorageClass::Private;

use super::signature::{Demoted, Signature};
use crate::prelude::*;
use crate::rules::Relevance;
use crate::rules::limits::require_room_in_interfaces;
use crate::rules::promises::breaks_promise;

pub(crate) struct Replacement {
    parameter: Demoted,
    signature: Signature,
    pointer_type: Id,
    zero: Id,
}

/// Whether a parameter can soundly be replaced, once its pointer type and zero exist.
pub fn can_become_global(state: &State, parameter: Id) -> bool {
    let Ok(parameter) = Demoted::new(state, parameter) else { return false };
    Signature::of(state, parameter.function).is_ok_and(|signature| {
        let mut found = Hazards::default();
        flag(state, &parameter, &signature, &mut found);
        found.is_empty()
    })
}

fn flag(state: &State, parameter: &Demoted, signature: &Signature, found: &mut Hazards) {
    let ir = &state.ir;
    signature.flag(state, found);
    state.flag_unfit_variable(parameter.ty, Private, found);
    let callers = || signature.live_calls(state).filter_map(|call| ir.enclosing_function(call));
    found.flag(
        breaks_promise(ir, parameter.function, false)
            || callers().any(|caller| breaks_promise(ir, caller, true)),
        "a function is declared Pure or Const",
    );
    // A livesafe caller can later be called anywhere, also between another store and its call.
    found.flag(
        !state.is_irrelevant(ir.result(parameter.inst))
            && callers().any(|caller| state.facts.is_livesafe(ir, caller)),
        "a new call could overwrite the variable",
    );
}

impl Transformation for ReplaceParameterWithGlobal {
    type Plan = Replacement;

    fn fresh_ids(&self) -> FreshIds {
        [self.function_type_fresh_id, self.global_variable_fresh_id].into()
    }

    fn check(&self, state: &State) -> Result<Replacement, Rejection> {
        let parameter = Demoted::new(state, Id(self.parameter_id))?;
        let signature = Signature::of(state, parameter.function)?;
        let zero = state.zero_constant(parameter.ty, Relevance::Relevant);
        let zero = zero.ok_or("the zero constant is missing")?;
        let pointer_type =
            state.ir.pointer_type(Private, parameter.ty).ok_or("the pointer type is missing")?;
        require_room_in_interfaces(&state.ir)?;
        Ok(Replacement { parameter, signature, pointer_type, zero })
    }

    fn hazards(&self, plan: &Replacement, state: &State, found: &mut Hazards) {
        flag(state, &plan.parameter, &plan.signature, found);
    }

    fn apply(&self, plan: Replacement, edit: &mut Edit) {
        let Replacement { parameter, signature, pointer_type, zero } = plan;
        let global = self.global_variable_fresh_id;
        edit.add_global_variable(Id(global), pointer_type, Private, Some(zero));
        edit.remove(parameter.inst);
        edit.value_before(
            parameter.body_start,
            Op::Load,
            parameter.ty,
            self.parameter_id,
            &[global],
        );
        for &call in &signature.calls {
            let argument = edit.operand(call, parameter.operand);
            edit.edit_operands(call, |operands| {
                operands.remove(parameter.operand);
            });
            edit.insert_statement(Position::Before(call), Op::Store, &[global, argument.0]);
        }
        signature.retype(self.function_type_fresh_id, edit);
        if edit.state().is_irrelevant(Id(self.parameter_id)) {
            edit.mark_irrelevant_pointee(Id(global));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::memory::tests::DEBUG_INFO;
    use crate::parameters::tests::*;
    use crate::testing::Case;

    const NEEDS: &str = "; needs %ptr_Private_int";

    fn replace(case: &Case, parameter: &str) -> ReplaceParameterWithGlobal {
        ReplaceParameterWithGlobal {
            function_type_fresh_id: 100,
            parameter_id: case.id(parameter),
            global_variable_fresh_id: 101,
        }
    }

    #[test]
    fn callers_store_and_the_function_loads() {
        let mut case = call(NEEDS);
        case.applies("example", replace(&case, "a"));
        let mut case = call(&format!("; Version: 1.4\n{NEEDS}")).irrelevant("a");
        case.applies("irrelevant", replace(&case, "a"));
    }

    #[test]
    fn rejections() {
        let case = call("");
        case.rejects(replace(&case, "own"), "the id is not a parameter");
        case.rejects(replace(&case, "b"), "the zero constant is missing");
        case.rejects(replace(&case, "a"), "the pointer type is missing");
        let declared = CALL.replace("OpReturnValue", "%declare = OpExtInst %void %debug DebugDeclare %described %a %expression\nOpReturnValue");
        let case = Case::new(&format!("{NEEDS}\n{DEBUG_INFO}\n{declared}"));
        case.rejects(replace(&case, "a"), "a decoration or debug instruction needs the parameter");
    }

    #[test]
    fn the_variable_must_stay_unnoticed() {
        let case = Case::new(&format!("{NEEDS}\n{}", CALL.replace("None", "Const")));
        case.hazard(replace(&case, "a"), "a function is declared Pure or Const");
        let case = Case::new(&format!(
            "{NEEDS}
             %takes = OpTypeFunction %int %int %float
             %main = OpFunction %void None %fn
             %start = OpLabel
             OpReturn
             OpFunctionEnd
             %caller = OpFunction %void None %fn
             %inside = OpLabel
             %call = OpFunctionCall %int %helper %int_0 %float_2
             OpReturn
             OpFunctionEnd
             {}",
            &CALL[CALL.find("%helper = ").unwrap()..]
        ))
        .livesafe("caller helper");
        case.hazard(replace(&case, "a"), "a new call could overwrite the variable");
    }

    #[test]
    fn an_attribute_needs_its_parameter() {
        let attribute = "OpCapability Kernel\nOpDecorate %a FuncParamAttr Zext";
        let unsigned = format!("{attribute}\n{NEEDS}\n{CALL}").replace("int", "uint");
        let case = Case::new(&unsigned);
        case.rejects(replace(&case, "a"), "a decoration or debug instruction needs the parameter");
    }

    #[test]
    fn a_full_interface_takes_no_more() {
        let case = call(&format!("; Version: 1.4\n{NEEDS}")).with_full_interface();
        case.rejects(replace(&case, "a"), "an entry point cannot list more variables");
    }

    #[test]
    fn an_array_of_specialized_length_has_no_zero() {
        let case = Case::new(
            "%length = OpSpecConstant %int 2
            %array = OpTypeArray %int %length
            %takes = OpTypeFunction %void %array
            ; needs %int_0 %ptr_Private_array
            %helper = OpFunction %void None %takes
            %a = OpFunctionParameter %array
            %body = OpLabel
            OpReturn
            OpFunctionEnd",
        );
        case.rejects(replace(&case, "a"), "the zero constant is missing");
    }
}
