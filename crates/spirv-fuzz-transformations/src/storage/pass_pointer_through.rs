//! Passes the pointer of a load or a store through a select, a phi, a variable or a call. The module must
//! have variable pointers.

use spirv_fuzz_proto::steps::PassPointerThrough;
use spirv_ir::Contains;
use spirv_ir::spirv::{Capability, StorageClass};

use crate::prelude::*;
use crate::rules::debug::first_movable;
use crate::rules::pointers::{ancestry, is_descriptor_array, root_pointer};
use crate::transformation::form;

/// What the pointer goes through.
#[derive(Clone, Copy, PartialEq)]
pub enum Route {
    /// An `OpSelect`.
    Select,
    /// An `OpPhi`.
    Phi,
    /// A Function variable.
    Variable,
    /// A function that returns its argument.
    Call,
}

/// The forms by name.
pub const FORMS: &[(&str, Route)] = &[
    ("select", Route::Select),
    ("phi", Route::Phi),
    ("variable", Route::Variable),
    ("call", Route::Call),
];

/// Whether a variable pointer may stand for a pointer.
fn can_vary(state: &State, pointer: Id) -> bool {
    let ir = &state.ir;
    let is_plain_link = |id: Id| ir.op_of(id) == Some(Op::Variable) || !ir.is_decorated(id);
    ir.has_capability(Capability::VariablePointers)
        && ir.type_of(pointer).is_some_and(|ty| state.is_phi_safe(ty))
        && ir.value_pointer(pointer).is_some_and(|(_, ty)| ir.numeric(ty).is_some())
        && root_pointer(ir, pointer).is_some_and(|root| is_fit_root(ir, root))
        && ancestry(ir, pointer).all(is_plain_link)
}

/// Whether an id is a single buffer or Workgroup variable that a variable pointer may lead into.
fn is_fit_root(ir: &Module, root: Id) -> bool {
    let Some((class, ty)) = ir.value_pointer(root) else { return false };
    ir.op_of(root) == Some(Op::Variable)
        && matches!(class, StorageClass::StorageBuffer | StorageClass::Workgroup)
        && !is_descriptor_array(ir, class, ty)
        && !ir.type_contains(ty, Contains::MATRIX | Contains::RELAXED_PRECISION)
}

impl Transformation for PassPointerThrough {
    type Plan = (Inst, Route);

    fn fresh_ids(&self) -> FreshIds {
        self.fresh_ids.into()
    }

    fn check(&self, state: &State) -> Result<Self::Plan, Rejection> {
        let ir = &state.ir;
        let (access, block) = state.resolve(&self.instruction)?;
        let route = form(FORMS, &self.form)?;
        require!(
            matches!(ir.op(access), Op::Load | Op::Store) && can_vary(state, ir.operand(access, 0)),
            "the instruction has no pointer that may vary"
        );
        let can_split = || {
            !ir.is_loop_header(block)
                && ir.rank(access) >= ir.rank(first_movable(ir, block))
                && !state.cut_parts_image(access)
        };
        require!(route != Route::Phi || can_split(), "a block cannot start there");
        // `spirv-val` takes what is stored through such a pointer for a variable pointer too, and then
        // rejects a value that was loaded from a matrix.
        require!(
            route != Route::Variable || ir.op(access) == Op::Load,
            "only a load takes its pointer from a variable"
        );
        Ok((access, route))
    }

    fn apply(&self, (access, route): Self::Plan, edit: &mut Edit) {
        let pointer = edit.operand(access, 0);
        let ty = edit.type_of(pointer).unwrap_or_default();
        let was_dead = edit.state().is_dead_inst(access);
        let mut code = edit.before(access);
        let passed = match route {
            Route::Select | Route::Phi => {
                let bool_type = code.bool_type();
                let yes = code.constant(bool_type, 1);
                let null = code.zero(ty);
                match route {
                    Route::Select => code.select(yes, pointer, null),
                    _ => code.choose(yes, |_| vec![pointer], |_| vec![pointer])[0],
                }
            }
            Route::Variable => {
                let variable = code.variable(StorageClass::Function, ty, None);
                code.store(variable, pointer);
                code.load(variable)
            }
            Route::Call => {
                let (function, parameters) = code.function(ty, &[ty]);
                code.statement(Op::ReturnValue, &[parameters[0].into()]);
                let callee = code.module().function_id(function);
                code.go_before(access).call(callee, &[pointer])
            }
        };
        edit.set_operand(access, 0, passed.0);
        // The route through a phi leaves the access in a new block.
        if was_dead {
            let block = edit.block_of(access).expect("an access is in a block");
            edit.mark_dead(block);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{Case, IDS};

    fn pass(case: &Case, place: &str, form: &str) -> PassPointerThrough {
        PassPointerThrough { instruction: case.at(place), form: form.into(), fresh_ids: IDS }
    }

    #[test]
    fn every_form_keeps_the_address() {
        let mut case = Case::computing("OpCapability VariablePointers", "%r = OpNot %int %x");
        for (form, _) in FORMS {
            case.clone().step(pass(&case, "x", form));
        }
        for form in ["select", "phi", "call"] {
            case.clone().step(pass(&case, "r/Store", form));
        }
        case.rejects(
            pass(&case, "r/Store", "variable"),
            "only a load takes its pointer from a variable",
        );
        case.rejects(
            pass(&case, "index", "select"),
            "the instruction has no pointer that may vary",
        );
        case.applies("example", pass(&case, "x", "variable"));
    }
}
