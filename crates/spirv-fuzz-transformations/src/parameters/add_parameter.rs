//! Appends an unused parameter to a function, and an argument to each of its calls.

use rustc_hash::FxHashSet;
use spirv_fuzz_proto::steps::AddParameter;
use spirv_ir::spirv::{Capability, StorageClass};

use super::signature::Signature;
use crate::prelude::*;
use crate::rules::limits::MOST_PARAMETERS;
use crate::rules::lists::IdMap;
use crate::rules::pointers::is_whole_object;

/// Whether a type is made of constructible types and pointers to a shader's own memory.
fn is_supported(state: &State, ty: Id) -> bool {
    use StorageClass::{Function, Private, Workgroup};
    let ir = &state.ir;
    let mut pending = vec![ty];
    let mut seen = FxHashSet::default();
    while let Some(ty) = pending.pop() {
        match ir.ty(ty) {
            _ if state.is_constructible(ty) || !seen.insert(ty) => {}
            Type::Array(part, _) | Type::Pointer(Function | Private | Workgroup, part) => {
                pending.push(part)
            }
            Type::Struct(members) if !ir.is_block_struct(ty) => pending.extend(members),
            _ => return false,
        }
    }
    true
}

fn require_argument(state: &State, argument: Id, ty: Id, call: Inst) -> Result<(), Rejection> {
    let ir = &state.ir;
    require!(
        state.available_value(argument.0, call)? == ty,
        "an argument is not of the parameter's type"
    );
    require!(!state.is_storage_only(ty), "the type is only for storage");
    let Some(((class, _), block)) = ir.pointer(ty).zip(ir.block_of(call)) else { return Ok(()) };
    let may_be_derived = ir.has_capability(Capability::Addresses)
        || (class == StorageClass::Workgroup && ir.has_capability(Capability::VariablePointers));
    require!(
        may_be_derived || is_whole_object(ir, argument),
        "a pointer argument is not a variable or parameter"
    );
    state.require_mentionable(argument, block)
}

/// Later steps trust the new facts without a look at the calls: they use the parameter as a defined
/// value, and load and store through it.
fn flag_argument(state: &State, argument: Id, call: Inst, found: &mut Hazards) {
    let ir = &state.ir;
    let Some(block) = ir.block_of(call) else { return };
    state.flag_new_mention(argument, block, found);
    if state.is_dead(block) {
        return;
    }
    let is_defined = match ir.value_pointer(argument) {
        None => state.is_known_defined(argument),
        Some((class, _)) => {
            found.flag(
                !is_whole_object(ir, argument) || !state.facts.has_irrelevant_pointee(argument),
                "a pointer argument leads to memory that matters",
            );
            found.flag(
                ir.operands(call).contains(&argument.0),
                "two parameters would point to one variable",
            );
            // Nothing is ever assumed of what Workgroup memory holds.
            class == StorageClass::Workgroup || state.is_pointee_known_defined(argument, call)
        }
    };
    found.flag(!is_defined, "an irrelevant argument may be undefined");
}

impl Transformation for AddParameter {
    /// With the argument for each call.
    type Plan = (Signature, Vec<Id>);

    fn fresh_ids(&self) -> FreshIds {
        [self.parameter_fresh_id, self.function_type_fresh_id].into()
    }

    fn check(&self, state: &State) -> Result<Self::Plan, Rejection> {
        let ir = &state.ir;
        let ty = Id(self.parameter_type_id);
        let signature = Signature::named(state, self.function_id)?;
        require!(is_supported(state, ty), "a new parameter cannot have that type");
        require!(
            ir.parameters(signature.function).count() < MOST_PARAMETERS,
            "the function has too many parameters"
        );
        let given = IdMap::new(&self.call_parameter_ids);
        let arguments = signature.calls.iter().map(|&call| {
            let argument = given.get(ir.result(call)).ok_or("a call has no argument")?;
            require_argument(state, argument, ty, call).map(|()| argument)
        });
        let arguments = arguments.collect::<Result<_, Rejection>>()?;
        Ok((signature, arguments))
    }

    fn hazards(&self, (signature, arguments): &Self::Plan, state: &State, found: &mut Hazards) {
        let ir = &state.ir;
        let ty = Id(self.parameter_type_id);
        signature.flag(state, found);
        let data = ir.pointer(ty).map_or(ty, |(_, pointee)| pointee);
        found.flag(
            !state.is_constructible(data)
                || state.is_storage_only(data)
                || ir.type_contains(data, spirv_ir::Contains::BUILT_IN),
            "no call could be given an argument of that type",
        );
        for (&call, &argument) in signature.calls.iter().zip(arguments) {
            flag_argument(state, argument, call, found);
        }
    }

    fn apply(&self, (signature, arguments): Self::Plan, edit: &mut Edit) {
        let id = Id(self.parameter_fresh_id);
        let ty = Id(self.parameter_type_id);
        edit.insert(Position::Parameters(signature.function), Op::FunctionParameter, ty, id, &[]);
        for (&call, argument) in signature.calls.iter().zip(arguments) {
            edit.push_operands(call, &[argument.0]);
        }
        signature.retype(self.function_type_fresh_id, edit);
        if edit.is_pointer_type(ty) {
            edit.mark_irrelevant_pointee(id);
        } else {
            edit.mark_irrelevant(id);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::memory::tests::{OLD_BUFFER, SHORT_BUFFER};
    use crate::parameters::tests::*;
    use crate::testing::Case;

    fn add(case: &Case, ty: &str, arguments: &str) -> AddParameter {
        AddParameter {
            function_id: case.id("helper"),
            parameter_fresh_id: 100,
            parameter_type_id: case.id(ty),
            call_parameter_ids: case.pairs(arguments),
            function_type_fresh_id: 101,
        }
    }

    #[test]
    fn a_value_or_a_pointer() {
        let mut case = call("");
        case.applies("example", add(&case, "int", "call:int_0"));
        let mut case = call("").irrelevant_pointee("local");
        case.applies("pointer", add(&case, "ptr_Function_int", "call:local"));
        let again = add(&case, "ptr_Function_int", "call:local");
        let again = AddParameter { parameter_fresh_id: 102, ..again };
        case.hazard(again, "two parameters would point to one variable");
    }

    #[test]
    fn rejections() {
        let case = call(OLD_BUFFER);
        let of =
            |function| AddParameter { function_id: case.id(function), ..add(&case, "int", "") };
        case.rejects(of("main"), "the function is an entry point");
        case.rejects(of("int"), "the id is not a function");
        for ty in ["void", "block", "ptr_Uniform_block", "int_0"] {
            case.rejects(add(&case, ty, ""), "a new parameter cannot have that type");
        }
        case.rejects(add(&case, "int", ""), "a call has no argument");
        case.rejects(add(&case, "int", "call:helper"), "the id is not a value");
        case.rejects(
            add(&case, "int", "call:float_2"),
            "an argument is not of the parameter's type",
        );
        let case = Case::new(
            &CALL.replace("%call =", "%alias = OpCopyObject %ptr_Function_int %local\n%call ="),
        );
        case.rejects(
            add(&case, "ptr_Function_int", "call:alias"),
            "a pointer argument is not a variable or parameter",
        );
    }

    #[test]
    fn the_limit_holds() {
        let mut case = call("");
        let numbered = |case: &Case, number: u32| AddParameter {
            parameter_fresh_id: 100 + number,
            function_type_fresh_id: 999,
            ..add(case, "int", "call:int_0")
        };
        for number in 2..255 {
            let step = numbered(&case, number).into();
            case.state.apply(&step, crate::Rules::Strict).unwrap();
        }
        case.rejects(numbered(&case, 255), "the function has too many parameters");
    }

    #[test]
    fn live_arguments_must_bear_out_the_fact() {
        let case = call("%undefined = OpUndef %int\n%unset = OpVariable %ptr_Private_int Private")
            .irrelevant_pointee("unset");
        let real = add(&case, "ptr_Function_int", "call:local");
        case.hazard(real.clone(), "a pointer argument leads to memory that matters");
        case.hazard(add(&case, "int", "call:undefined"), "an irrelevant argument may be undefined");
        case.hazard(
            add(&case, "ptr_Private_int", "call:unset"),
            "an irrelevant argument may be undefined",
        );
        case.dead("entry").step(real);
    }

    #[test]
    fn other_hazards() {
        let case = call(EXPORTED);
        case.hazard(add(&case, "int", "call:int_0"), "another module relies on the signature");
        let case =
            Case::fragment(&format!("%shared = OpVariable %ptr_Workgroup_int Workgroup\n{CALL}"))
                .irrelevant_pointee("shared");
        case.hazard(
            add(&case, "ptr_Workgroup_int", "call:shared"),
            "an entry point did not use the variable before",
        );
        let uncalled = CALL.replace("OpFunctionCall %int %helper %int_1 %float_2", "OpUndef %int");
        let case = Case::new(&format!("{SHORT_BUFFER}\n{uncalled}"));
        case.hazard(add(&case, "short", ""), "no call could be given an argument of that type");
    }
}
