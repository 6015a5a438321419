//! Changes a variable just before a load, works the old value out from what is loaded, and stores that
//! back.

use spirv_fuzz_proto::steps::ChangeAndRestore;
use spirv_ir::Contains;
use spirv_ir::spirv::StorageClass;

use crate::prelude::*;
use crate::rules::pointers::root_pointer;
use crate::rules::promises::breaks_promise;
use crate::transformation::form;

/// The forms by name: an operation with a constant, and the one that undoes it.
pub const FORMS: &[(&str, [Op; 2])] = &[
    ("add", [Op::IAdd, Op::ISub]),
    ("subtract", [Op::ISub, Op::IAdd]),
    ("flip", [Op::BitwiseXor, Op::BitwiseXor]),
];

pub(crate) struct Change {
    load: Inst,
    is_private: bool,
    ops: [Op; 2],
}

fn plan_change(state: &State, id: Id, ops: [Op; 2]) -> Option<Change> {
    let ir = &state.ir;
    let load = ir.def_with(id, Op::Load)?;
    let has_memory_operands = ir.operands(load).len() > 1;
    let pointer = ir.operand(load, 0);
    let variable = root_pointer(ir, pointer)?;
    let (class, ty) = ir.value_pointer(variable)?;
    let is_own = ir.op_of(variable) == Some(Op::Variable)
        && matches!(class, StorageClass::Function | StorageClass::Private);
    // A store may round what is of relaxed precision.
    let is_decorated = ir.type_contains(ty, Contains::DECORATION)
        || [id, variable, pointer].into_iter().any(|own| ir.is_decorated(own));
    let is_fit = is_own && !is_decorated && !has_memory_operands && state.is_integer(id);
    let is_private = class == StorageClass::Private;
    is_fit.then_some(Change { load, is_private, ops })
}

impl Transformation for ChangeAndRestore {
    type Plan = Change;

    fn fresh_ids(&self) -> FreshIds {
        self.fresh_ids.into()
    }

    fn check(&self, state: &State) -> Result<Change, Rejection> {
        let ops = form(FORMS, &self.form)?;
        let change = plan_change(state, Id(self.load_id), ops);
        Ok(change.ok_or("the id is no plain load of an invocation's own integer")?)
    }

    fn hazards(&self, plan: &Change, state: &State, found: &mut Hazards) {
        let function = state.ir.enclosing_function(plan.load);
        found.flag(
            plan.is_private && function.is_some_and(|own| breaks_promise(&state.ir, own, true)),
            "a function is declared Pure or Const",
        );
    }

    fn apply(&self, Change { load, ops: [change, undo], .. }: Change, edit: &mut Edit) {
        let pointer = edit.operand(load, 0);
        let ty = edit.result_type(load);
        let next = edit.next(load).expect("a terminator follows");
        edit.recompute(load, |code, old| {
            let amount = code.constant(ty, self.number);
            let changed = code.binary(change, old, amount);
            code.store(pointer, changed);
            let loaded = code.load(pointer);
            code.binary(undo, loaded, amount)
        });
        // The load may be irrelevant, and then this use of it could be replaced.
        let restored = edit.def(Id(self.load_id)).expect("it was just computed");
        let operands = [0, 1].map(|index| edit.operand(restored, index));
        let mut code = edit.before(next);
        let value = code.apply(undo, ty, &operands);
        code.store(pointer, value);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{Case, IDS};

    fn change(case: &Case, load: &str, form: &str) -> ChangeAndRestore {
        ChangeAndRestore { load_id: case.id(load), form: form.into(), number: 9, fresh_ids: IDS }
    }

    #[test]
    fn the_variable_ends_as_it_was() {
        let mut case = Case::computing(
            "",
            "%v = OpVariable %ptr_Function_int Function
             OpStore %v %x
             %first = OpLoad %int %v
             %second = OpLoad %int %v
             %r = OpIMul %int %first %second",
        );
        FORMS.iter().for_each(|(form, _)| case.clone().step(change(&case, "first", form)));
        case.rejects(
            change(&case, "x", "add"),
            "the id is no plain load of an invocation's own integer",
        );
        case.applies("example", change(&case, "first", "add"));
    }

    #[test]
    fn a_pure_function_writes_no_private_variable() {
        let case = Case::new(
            "%v = OpVariable %ptr_Private_int Private %int_1
             %f = OpFunction %void Pure %fn
             %start = OpLabel
             %value = OpLoad %int %v
             OpReturn
             OpFunctionEnd",
        );
        case.hazard(change(&case, "value", "add"), "a function is declared Pure or Const");
    }
}
