//! Where an existing pointer points, and whether it can be followed.
//!
//! A shader may compute an address that it only uses behind a test, so a pointer that is available
//! is not thereby safe. A parameter is as good as the arguments of its live calls. One with an
//! irrelevant pointee needs no such look: a live call may only pass it a whole variable.

use smallvec::SmallVec;
use spirv_ir::spirv::{Capability, Decoration, ExecutionModel, StorageClass};

use super::alignment::{enters_packed_struct, is_under_aligned};
use crate::prelude::*;
use crate::rules::pointers::{is_in_object, may_derive_from, root_pointer};

/// A search gives up after this many pointers, or this many uses of one.
const EFFORT: usize = 48;

/// What the live calls pass for a parameter, and where. `None` if there may be other callers.
fn live_arguments(state: &State, parameter: Inst) -> Option<impl Iterator<Item = (Id, Inst)>> {
    let ir = &state.ir;
    let function = ir.enclosing_function(parameter)?;
    let is_exported = ir.has_decoration(ir.function_id(function), Decoration::LinkageAttributes);
    let position = ir.parameters(function).position(|other| other == parameter)?;
    let calls = ir.calls_of(function).into_iter().filter(|&call| !state.is_dead_inst(call));
    (!is_exported && !ir.is_entry_point(function))
        .then(|| calls.map(move |call| (ir.operand(call, position + 1), call)))
}

/// The variables that a pointer may point into, and the parameters on the way to them.
pub(crate) struct Origins {
    roots: SmallVec<[Id; 4]>,
    is_complete: bool,
}

impl Origins {
    pub(crate) fn of(state: &State, pointer: Id) -> Origins {
        let ir = &state.ir;
        let mut found = Origins { roots: SmallVec::new(), is_complete: true };
        found.add(ir, pointer);
        let mut done = 0;
        while let Some(&root) = found.roots.get(done) {
            done += 1;
            if ir.op_of(root) == Some(Op::Variable) || state.facts.has_irrelevant_pointee(root) {
                continue;
            }
            let parameter = ir.def_with(root, Op::FunctionParameter).filter(|_| done < EFFORT);
            let arguments = parameter.and_then(|parameter| live_arguments(state, parameter));
            found.is_complete &= arguments.is_some();
            for (argument, _) in arguments.into_iter().flatten() {
                found.add(ir, argument);
            }
        }
        found
    }

    fn add(&mut self, ir: &Module, pointer: Id) {
        match root_pointer(ir, pointer) {
            Some(root) if self.roots.contains(&root) => {}
            Some(root) => self.roots.push(root),
            None => self.is_complete = false,
        }
    }

    /// Whether `test` holds for one of them, or might for one that could not be found.
    pub(super) fn may_include(&self, test: impl Fn(Id) -> bool) -> bool {
        !self.is_complete || self.roots.iter().any(|&root| test(root))
    }
}

/// Whether an instruction is a plain load or store through a pointer.
pub(super) fn accesses(ir: &Module, inst: Inst, pointer: Id) -> bool {
    matches!(ir.op(inst), Op::Load | Op::Store) && ir.operand(inst, 0) == pointer
}

/// Whether a pointer is known to point at an aligned object whenever `at` is reached.
pub(super) fn is_valid_address(state: &State, pointer: Id, at: Inst) -> bool {
    is_valid_within(state, pointer, at, &mut { EFFORT })
}

fn is_valid_within(state: &State, pointer: Id, at: Inst, effort: &mut usize) -> bool {
    let ir = &state.ir;
    let Some(def) = ir.def(pointer).filter(|_| *effort > 0) else { return false };
    *effort -= 1;
    let base = ir.operand(def, 0);
    let is_built_safely = match ir.op(def) {
        Op::Variable => !is_patch_input(ir, pointer),
        Op::CopyObject => is_valid_within(state, base, at, effort),
        // An element of an array of descriptors need not be bound.
        Op::AccessChain | Op::InBoundsAccessChain => {
            stays_in_bounds(state, def)
                && !state.indexes_descriptors(def, 1)
                && !enters_packed_struct(state, def)
                && is_valid_within(state, base, at, effort)
        }
        Op::FunctionParameter => {
            state.facts.has_irrelevant_pointee(pointer)
                || live_arguments(state, def).is_some_and(|mut arguments| {
                    arguments.all(|(argument, call)| is_valid_within(state, argument, call, effort))
                })
        }
        _ => false,
    };
    is_built_safely
        || ir.plain_uses(pointer).take(EFFORT).any(|found| {
            accesses(ir, found.user, pointer)
                && !is_under_aligned(ir, found.user)
                && ir.inst_dominates(found.user, at)
        })
}

/// Whether a pointer can be the base of an `OpInBoundsAccessChain` wherever it is available. That
/// the shader follows it shows nothing here: robust access lets it do so out of bounds.
pub(crate) fn is_in_bounds(state: &State, pointer: Id) -> bool {
    let ir = &state.ir;
    let is_physical = ir.has_capability(Capability::Addresses)
        || matches!(ir.value_pointer(pointer), Some((StorageClass::PhysicalStorageBuffer, _)));
    let may_stray = |id: Id| {
        ir.def(id).is_some_and(|def| match ir.op(def) {
            Op::AccessChain => !stays_in_bounds(state, def),
            Op::FunctionParameter => is_physical,
            _ => false,
        })
    };
    is_in_object(ir, pointer) && !may_derive_from(ir, pointer, may_stray)
}

/// The inputs of tessellation are declared for the largest patch, and exist for the actual one.
fn is_patch_input(ir: &Module, variable: Id) -> bool {
    use ExecutionModel::{TessellationControl, TessellationEvaluation};
    matches!(ir.value_pointer(variable), Some((StorageClass::Input, pointee))
        if matches!(ir.ty(pointee), Type::Array(..)))
        && ir
            .entry_points()
            .any(|entry| matches!(entry.model, TessellationControl | TessellationEvaluation))
}

/// Whether each index of an access chain is a constant within a static bound, or is clamped to one.
pub(super) fn stays_in_bounds(state: &State, chain: Inst) -> bool {
    let ir = &state.ir;
    let step = |ty: Id, &index: &Id| {
        let is_within = matches!(ir.ty(ty), Type::Struct(_))
            || upper_limit(state, index).is_some_and(|most| most < ir.component_count(ty).into());
        ir.chain_step(ty, index).filter(|_| is_within)
    };
    let Some((_, pointee)) = ir.value_pointer(ir.operand(chain, 0)) else { return false };
    Id::slice(&ir.operands(chain)[1..]).iter().try_fold(pointee, step).is_some()
}

/// The most that an index can be, read as unsigned. An irrelevant id vouches for nothing: each of
/// its uses may yet be replaced.
fn upper_limit(state: &State, index: Id) -> Option<u64> {
    let ir = &state.ir;
    let constant = |id: Id| ir.int_constant(id).filter(|_| !state.is_irrelevant(id));
    let Some(select) = ir.def_with(index, Op::Select) else { return constant(index) };
    let value = ir.operand(select, 1);
    let limit = ir.operand(select, 2);
    let test = ir.def_with(ir.operand(select, 0), Op::ULessThanEqual)?;
    let is_clamp = ir.operands(test) == [value.0, limit.0]
        && ![index, ir.result(test), value].iter().any(|&id| state.is_irrelevant(id));
    constant(limit).filter(|_| is_clamp && state.is_known_defined(value))
}
