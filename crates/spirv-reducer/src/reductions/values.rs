//! Replaces a value by a simpler one.

use rustc_hash::{FxHashMap, FxHashSet};
use spirv_ir::spirv::Op;
use spirv_ir::{Contains, Id, Inst, Module, OpInfo};

use super::{Sites, code_backwards};
use crate::edit::{Edit, View};
use crate::queries::{has_constants, real_uses};

/// How many of the values that one is computed from are looked at, and how many of those are tried.
const ANCESTORS: usize = 24;
const ALTERNATIVES: usize = 3;

/// The values of functions that something uses, with their types.
pub(super) fn used_values(module: &Module) -> impl Iterator<Item = (Id, Id)> + '_ {
    let values = code_backwards(module).map(|inst| (module.result(inst), module.result_type(inst)));
    values.filter(|&(id, ty)| ty != Id::NONE && real_uses(module, id).next().is_some())
}

fn replaceable_by_constants(module: &Module) -> impl Iterator<Item = (Id, Id)> + '_ {
    used_values(module).filter(|&(_, ty)| has_constants(module, ty))
}

fn add_held(id: Id, ty: Id, sites: &mut Sites) {
    sites.add(id, move |edit| {
        let constant = edit.held(id, ty)?;
        edit.replace(id, constant)
    });
}

fn is_zero(view: &View<'_>, id: Id) -> bool {
    view.trace.held(id).is_some_and(|held| held.iter().all(|&bits| bits == 0))
}

/// A value that never changed, by what it held. That keeps the result.
pub(super) fn constant(view: &View<'_>, sites: &mut Sites) {
    for (id, ty) in replaceable_by_constants(view.module) {
        if !view.must_be_defined {
            // A crash cares little for values, and zeros need the fewest declarations.
            add_zero(id, ty, sites);
        } else if view.trace.is_constant(id) {
            add_held(id, ty, sites);
        }
    }
}

/// Any other value, by what it held first.
pub(super) fn first(view: &View<'_>, sites: &mut Sites) {
    for (id, ty) in replaceable_by_constants(view.module) {
        let is_tried = is_zero(view, id) || (view.must_be_defined && view.trace.is_constant(id));
        if view.trace.held(id).is_some() && !is_tried {
            add_held(id, ty, sites);
        }
    }
}

fn add_zero(id: Id, ty: Id, sites: &mut Sites) {
    sites.add(id, move |edit| {
        let zero = edit.zero(ty)?;
        edit.replace(id, zero)
    });
}

pub(super) fn zeros(view: &View<'_>, sites: &mut Sites) {
    if !view.must_be_defined {
        return;
    }
    for (id, ty) in replaceable_by_constants(view.module) {
        add_zero(id, ty, sites);
    }
}

/// A compiler does not fold `OpUndef` as it does a constant, so a crash may outlive this.
pub(super) fn undefined(view: &View<'_>, sites: &mut Sites) {
    if view.must_be_defined {
        return;
    }
    for (id, ty) in replaceable_by_constants(view.module) {
        sites.add(id, move |edit| {
            let undefined = edit.builder().declare(Op::Undef, ty, &[]);
            edit.replace(id, undefined)
        });
    }
}

/// Whether every use of one value could take another.
pub(super) fn can_replace(module: &Module, old: Id, new: Id) -> bool {
    let is_pointer =
        module.type_of(old).is_some_and(|ty| module.type_contains(ty, Contains::POINTER));
    let fits = |user: Inst, at: usize| {
        // A call takes only whole variables, and only loads and stores take just any pointer.
        let takes_any = matches!(module.op(user), Op::Load | Op::Store | Op::CopyMemory)
            || module.op(user).is_access_chain();
        let is_whole = matches!(module.op_of(new), Some(Op::Variable | Op::FunctionParameter));
        let takes_whole = module.op(user) == Op::FunctionCall && is_whole;
        module.is_available_at_use(new, user, at) && (!is_pointer || takes_any || takes_whole)
    };
    old != new
        && module.type_of(old) == module.type_of(new)
        && real_uses(module, old).all(|found| found.operand.is_some_and(|at| fits(found.user, at)))
}

pub(super) fn add_replacement(old: Id, new: Id, sites: &mut Sites) {
    sites.add((old, new), move |edit: &mut Edit<'_>| {
        can_replace(&edit.module, old, new).then_some(())?;
        edit.replace(old, new)
    });
}

/// The values that one is computed from and that could take its place, the nearest first.
fn ancestors(module: &Module, id: Id) -> Vec<Id> {
    let mut found = vec![id];
    let mut next = 0;
    while let Some(&current) = found.get(next).filter(|_| found.len() < ANCESTORS) {
        let operands = module.def(current).into_iter().flat_map(|inst| module.id_operands(inst));
        for (_, operand) in operands.take(ANCESTORS) {
            if module.type_of(operand).is_some() && !found.contains(&operand) {
                found.push(operand);
            }
        }
        next += 1;
    }
    found.retain(|&ancestor| can_replace(module, id, ancestor));
    found
}

/// A value by one that it is computed from and that held the same, as `x` did for `x + 0`.
pub(super) fn equal_operands(view: &View<'_>, sites: &mut Sites) {
    let module = view.module;
    for (id, _) in used_values(module) {
        let history = view.trace.history(id);
        let is_copy = module.op_of(id) == Some(Op::CopyObject);
        let is_equal =
            |&other: &Id| is_copy || (history.is_some() && view.trace.history(other) == history);
        if let Some(equal) = ancestors(module, id)
            .into_iter()
            .filter(|&other| !module.is_constant(other))
            .find(is_equal)
        {
            add_replacement(id, equal, sites);
        }
    }
}

/// A value by any that it is computed from. Plain constants have reductions of their own.
pub(super) fn operands(view: &View<'_>, sites: &mut Sites) {
    let module = view.module;
    let alternatives = |(id, _): (Id, Id)| {
        let mut found = ancestors(module, id);
        found.sort_by_key(|&other| module.is_constant(other));
        found.retain(|&other| !module.is_zero_constant(other));
        (id, found)
    };
    let all: Vec<(Id, Vec<Id>)> = used_values(module).map(alternatives).collect();
    for rank in 0..ALTERNATIVES {
        for (id, found) in &all {
            if let Some(&other) = found.get(rank) {
                add_replacement(*id, other, sites);
            }
        }
    }
}

/// A value or variable by an earlier one of its type: an equal one if there is any, or the nearest.
pub(super) fn earlier(view: &View<'_>, sites: &mut Sites) {
    let module = view.module;
    let used: FxHashSet<Id> = used_values(module).map(|(id, _)| id).collect();
    let mut by_type: FxHashMap<Id, Vec<Id>> = FxHashMap::default();
    let code = module.functions().flat_map(|function| module.function_insts(function));
    for id in code.map(|inst| module.result(inst)) {
        let Some(ty) = module.type_of(id) else { continue };
        let before = by_type.entry(ty).or_default();
        let usable =
            || before.iter().rev().take(ANCESTORS).filter(|&&other| can_replace(module, id, other));
        let is_equal = |&&other: &&Id| {
            is_same_code(module, id, other)
                || view.trace.history(id).is_some_and(|own| view.trace.history(other) == Some(own))
        };
        if used.contains(&id)
            && let Some(&other) = usable().find(is_equal).or_else(|| usable().next())
        {
            add_replacement(id, other, sites);
        }
        before.push(id);
    }
}

fn is_same_code(module: &Module, a: Id, b: Id) -> bool {
    let code = |id: Id| module.def(id).map(|inst| (module.op(inst), module.operands(inst)));
    code(a) == code(b)
}
