//! What every change to a function's parameters needs: that all callers are in sight, and a
//! function type to match.

use smallvec::SmallVec;
use spirv_ir::spirv::Decoration;
use spirv_ir::{Function, Parent, Section};

use crate::prelude::*;
use crate::rules::debug::is_debug_declare;

/// A function whose parameters may change, and its calls in creation order.
pub(crate) struct Signature {
    pub function: Function,
    pub calls: Vec<Inst>,
}

/// Whether a function's parameters can soundly be changed.
pub fn can_change_signature(state: &State, function: Function) -> bool {
    Signature::of(state, function).is_ok_and(|signature| !signature.is_linked(&state.ir))
}

/// Whether a parameter's id can pass to an instruction at the start of the body.
pub fn can_become_local(state: &State, parameter: Id) -> bool {
    Demoted::new(state, parameter).is_ok()
}

impl Signature {
    pub(crate) fn named(state: &State, id: u32) -> Result<Signature, Rejection> {
        Signature::of(state, state.function(id)?)
    }

    pub(crate) fn of(state: &State, function: Function) -> Result<Signature, Rejection> {
        let ir = &state.ir;
        require!(!ir.is_entry_point(function), "the function is an entry point");
        let ignores_signature =
            |user: Inst| ir.ext_inst(user).is_some_and(|(set, _)| set.is_non_semantic());
        require!(
            ir.plain_uses(ir.function_id(function)).all(|found| {
                (ir.op(found.user), found.operand) == (Op::FunctionCall, Some(0))
                    || ignores_signature(found.user)
            }),
            "the function is used other than by calls"
        );
        Ok(Signature { function, calls: ir.calls_of(function) })
    }

    fn is_linked(&self, ir: &Module) -> bool {
        ir.has_decoration(ir.function_id(self.function), Decoration::LinkageAttributes)
    }

    pub(crate) fn flag(&self, state: &State, found: &mut Hazards) {
        found.flag(self.is_linked(&state.ir), "another module relies on the signature");
    }

    /// The calls that can run.
    pub(crate) fn live_calls(&self, state: &State) -> impl Iterator<Item = Inst> {
        self.calls.iter().copied().filter(|&call| !state.is_dead_inst(call))
    }

    /// Gives the function the type that its parameters now call for. An existing type is preferred,
    /// then changing the old one if nothing else uses it, then a new one named `spare_id`.
    pub(crate) fn retype(&self, spare_id: u32, edit: &mut Edit) {
        let header = edit.function_inst(self.function);
        let old = edit.function_type(self.function);
        let parameters = edit.parameters(self.function).map(|inst| edit.result_type(inst).0);
        let mut operands: SmallVec<[u32; 16]> = parameters.collect();
        operands.insert(0, edit.return_type(self.function).0);
        let existing = edit.find_declaration(Op::TypeFunction, Id::NONE, &operands);
        if existing == Some(old) {
            return;
        }
        let unshared = edit.def(old).filter(|_| edit.uses(old).all(|found| found.user == header));
        if let (None, Some(declaration)) = (existing, unshared) {
            edit.set_operands(declaration, &operands);
            edit.move_inst(declaration, Position::Section(Section::Globals));
            return;
        }
        if existing.is_none() {
            edit.append_global(Op::TypeFunction, Id::NONE, Id(spare_id), &operands);
        }
        edit.set_operand(header, 1, existing.map_or(spare_id, |ty| ty.0));
        if let Some(declaration) = unshared {
            edit.remove(declaration);
        }
    }
}

/// A parameter whose id is to be defined by an instruction at the start of the body.
#[derive(Clone, Copy)]
pub(crate) struct Demoted {
    pub inst: Inst,
    pub function: Function,
    /// The operand of a call that holds its argument.
    pub operand: usize,
    pub ty: Id,
    /// The new definition goes before this.
    pub body_start: Inst,
}

impl Demoted {
    pub(super) fn new(state: &State, id: Id) -> Result<Demoted, Rejection> {
        let ir = &state.ir;
        let Some((inst, Parent::Parameters(function))) =
            ir.def(id).map(|def| (def, ir.parent(def)))
        else {
            return Err("the id is not a parameter".into());
        };
        let (_, entry) = state.defined_function(ir.function_id(function).0)?;
        let ty = ir.result_type(inst);
        let body_start = ir.first_insertion_point(entry);
        require!(state.is_constructible(ty), "the type has no constants");
        require!(!state.is_storage_only(ty), "the type is only for storage");
        let needs_parameter = |user: Inst| {
            let is_early = ir.block_of(user) == Some(entry) && ir.rank(user) < ir.rank(body_start);
            is_debug_declare(ir, user) || (is_early && ir.is_debug_info(user))
        };
        require!(
            !ir.has_decoration(id, Decoration::FuncParamAttr)
                && !ir.plain_uses(id).any(|found| needs_parameter(found.user)),
            "a decoration or debug instruction needs the parameter"
        );
        let operand = 1 + ir.parameters(function).take_while(|&other| other != inst).count();
        Ok(Demoted { inst, function, operand, ty, body_start })
    }
}
