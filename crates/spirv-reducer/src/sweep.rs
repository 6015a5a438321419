//! Finds and removes what nothing needs.
//!
//! A compiler may crash on dead code, so an edit takes along only the code that it leaves dead
//! itself. What was dead before has a reduction of its own.

use rustc_hash::FxHashSet;
use spirv_ir::spirv::{Decoration, Op};
use spirv_ir::{Effects, Id, Inst, Module, Parent, Section};

use crate::queries::real_uses;

/// The instructions that are needed, by their index.
struct Marks<'a> {
    module: &'a Module,
    is_needed: Vec<bool>,
}

impl Marks<'_> {
    fn of_roots(module: &Module) -> Marks<'_> {
        let mut marks = Marks { module, is_needed: vec![false; module.inst_count()] };
        for inst in module.all_insts().filter(|&inst| is_root(module, inst)) {
            marks.mark(inst);
        }
        marks
    }

    fn mark(&mut self, root: Inst) {
        let module = self.module;
        let mut pending = vec![root];
        while let Some(inst) = pending.pop() {
            if self.is_needed[inst.index()] {
                continue;
            }
            self.is_needed[inst.index()] = true;
            pending.extend(needed_by(module, inst).filter_map(|id| module.def(id)));
            if let Some(id) = module.result(inst).non_zero() {
                pending.extend(module.annotations(id));
            }
            if let Some(function) = module.function(module.result(inst)) {
                pending.extend(
                    module.function_insts(function).filter(|&inst| !is_optional(module, inst)),
                );
            }
        }
    }

    fn is_dead(&self, inst: Inst) -> bool {
        !self.is_needed[inst.index()] && self.module.result(inst) != Id::NONE
    }
}

fn is_root(module: &Module, inst: Inst) -> bool {
    match module.parent(inst) {
        Parent::Section(Section::Names | Section::Annotations) => false,
        Parent::Section(_) | Parent::After(_) => match module.result(inst).non_zero() {
            // It takes the place of an execution mode.
            Some(id) => module.is_constant(id) && module.has_decoration(id, Decoration::BuiltIn),
            None => module.op(inst) != Op::TypeForwardPointer,
        },
        _ => false,
    }
}

/// Whether an instruction of a function does nothing but give a value.
pub(crate) fn is_optional(module: &Module, inst: Inst) -> bool {
    module.block_of(inst).is_some()
        && module.result(inst) != Id::NONE
        && module.op(inst) != Op::Label
        && !module.effects(inst).intersects(Effects::WRITES | Effects::OBSERVABLE)
}

fn needed_by(module: &Module, inst: Inst) -> impl Iterator<Item = Id> + '_ {
    // Neither lists what it needs after its first id.
    let count = match module.op(inst) {
        Op::EntryPoint | Op::GroupDecorate | Op::GroupMemberDecorate => 1,
        _ => usize::MAX,
    };
    let operands = module.id_operands(inst).take(count).map(|(_, id)| id);
    operands.chain([module.result_type(inst)]).chain(module.marker_operands(inst))
}

/// The fewest ids that keep all dead code alive: those that nothing uses, and one of each cycle.
pub(crate) fn unused(module: &Module) -> Vec<Id> {
    let mut marks = Marks::of_roots(module);
    // What a dead function holds is its own, once the function is kept.
    let is_outside = |&inst: &Inst| module.enclosing_function(inst).is_none();
    let (outside, inside): (Vec<Inst>, Vec<Inst>) = module.all_insts().partition(is_outside);
    let has_use = |inst: Inst| real_uses(module, module.result(inst)).next().is_some();
    let functions = module.functions().map(|function| module.function_inst(function));
    let tops = |insts: Vec<Inst>| insts.into_iter().rev().filter(move |&inst| !has_use(inst));
    let in_turn = tops(functions.collect())
        .chain(tops(inside.clone()))
        .chain(inside.into_iter().rev())
        .chain(outside.into_iter().rev());

    let mut unused = Vec::new();
    for inst in in_turn {
        if marks.is_dead(inst) {
            unused.push(module.result(inst));
            marks.mark(inst);
        }
    }
    unused
}

/// Removes all that is needed neither by the shader nor by one of `kept`.
pub(crate) fn sweep(module: &mut Module, kept: &FxHashSet<Id>) {
    let mut marks = Marks::of_roots(module);
    // In layout order, a function comes before what it holds.
    for inst in module.all_insts().filter(|&inst| kept.contains(&module.result(inst))) {
        let home = module.enclosing_function(inst).map(|function| module.function_inst(function));
        if home.is_none_or(|home| !marks.is_dead(home)) {
            marks.mark(inst);
        }
    }
    let dead: Vec<Inst> = module.all_insts().filter(|&inst| marks.is_dead(inst)).collect();
    // Users go first, so that no type is summarized again for one that is about to go.
    for inst in dead.into_iter().rev() {
        match module.parent(inst) {
            Parent::Function(function) => {
                module.strip_annotations(module.result(inst));
                module.remove_function(function);
            }
            _ if module.op(inst) == Op::Label => module.strip_annotations(module.result(inst)),
            Parent::Removed => {}
            _ => delete(module, inst),
        }
    }
}

/// Deletes an instruction with all that only mentions it.
pub(crate) fn delete(module: &mut Module, inst: Inst) {
    let id = module.result(inst);
    let mentions: Vec<_> = module.plain_uses(id).filter(|_| id != Id::NONE).collect();
    for found in mentions {
        match (module.op(found.user), found.operand) {
            (Op::EntryPoint, Some(at)) if module.operand(found.user, at) == id => {
                module.edit_operands(found.user, |operands| _ = operands.remove(at));
            }
            (Op::TypeForwardPointer, _) => module.remove(found.user),
            _ => {}
        }
    }
    module.delete(inst);
}
