//! Turns a variable that is only loaded and stored whole into values and phis.

use rustc_hash::FxHashMap;
use spirv_ir::spirv::{Op, StorageClass};
use spirv_ir::{Block, Function, Id, Inst, Module};

use super::Sites;
use crate::edit::{Edit, View, real_uses};

/// The one function that accesses a variable, if it does no more than load and store it.
fn home(module: &Module, variable: Id) -> Option<Function> {
    let (class, _) = module.value_pointer(variable)?;
    let function = module.enclosing_function(real_uses(module, variable).next()?.user)?;
    let is_plain = real_uses(module, variable).all(|found| {
        matches!(module.op(found.user), Op::Load | Op::Store)
            && found.operand == Some(0)
            && module.enclosing_function(found.user) == Some(function)
    });
    (is_plain && matches!(class, StorageClass::Function | StorageClass::Private))
        .then_some(function)
}

pub(super) fn variables(view: &View<'_>, sites: &mut Sites) {
    let module = view.module;
    let variables = module
        .all_insts()
        .filter(|&inst| module.op(inst) == Op::Variable)
        .map(|inst| module.result(inst));
    for variable in variables.filter(|&variable| home(module, variable).is_some()) {
        sites.add(variable, move |edit| promote(edit, variable));
    }
}

/// Every block with several parents gets a phi, and those that join nothing go again.
fn promote(edit: &mut Edit<'_>, variable: Id) -> Option<()> {
    let function = home(&edit.module, variable)?;
    let (_, ty) = edit.module.value_pointer(variable)?;
    let declaration = edit.module.def(variable)?;
    let initial = edit.module.operand(declaration, 1).non_zero().or_else(|| edit.zero(ty))?;

    let mut at_end: FxHashMap<Block, Id> = FxHashMap::default();
    let mut phis: Vec<(Id, Block)> = Vec::new();
    for block in edit.module.reverse_post_order(function) {
        let at_start = match edit.module.distinct_predecessors(block)[..] {
            [] => initial,
            [parent] => *at_end.get(&parent)?,
            _ => edit.builder().go_to_end(block).phi(ty, &[]),
        };
        phis.extend(
            (edit.module.distinct_predecessors(block).len() > 1).then_some((at_start, block)),
        );
        at_end.insert(block, replace_accesses(edit, block, variable, at_start)?);
    }
    for &(phi, block) in &phis {
        for parent in edit.module.distinct_predecessors(block) {
            edit.builder().add_to_phi(phi, at_end.get(&parent).copied().unwrap_or(initial), parent);
        }
    }
    while let Some((phi, value)) =
        phis.iter().find_map(|&(phi, _)| Some((phi, only_value(&edit.module, phi)?)))
    {
        edit.replace(phi, value)?;
    }
    edit.eliminate(declaration)
}

/// Gives what the variable holds at the end of the block.
fn replace_accesses(edit: &mut Edit<'_>, block: Block, variable: Id, mut value: Id) -> Option<Id> {
    let module = &edit.module;
    let is_access = |&inst: &Inst| {
        matches!(module.op(inst), Op::Load | Op::Store) && module.operand(inst, 0) == variable
    };
    for access in module.insts(block).filter(is_access).collect::<Vec<Inst>>() {
        if edit.module.op(access) == Op::Load {
            edit.replace(edit.module.result(access), value)?;
        } else {
            value = edit.module.operand(access, 1);
            edit.delete(access);
        }
    }
    Some(value)
}

/// What a phi stands for, if it has one value besides its own.
fn only_value(module: &Module, phi: Id) -> Option<Id> {
    let mut values =
        module.phi_pairs(module.def(phi)?).map(|(value, _)| value).filter(|&value| value != phi);
    let first = values.next()?;
    values.all(|value| value == first).then_some(first)
}
