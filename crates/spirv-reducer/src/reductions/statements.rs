//! Drops instructions, and with them all that only they need.

use spirv_ir::spirv::{Op, StorageClass};
use spirv_ir::{Id, Inst, Module, OpInfo};

use super::{Sites, code_backwards, identity};
use crate::edit::View;
use crate::queries::real_uses;
use crate::sweep::is_optional;

/// Functions, declarations and values that nothing needs.
pub(super) fn unused(view: &View<'_>, sites: &mut Sites) {
    for &id in view.unused {
        sites.add(id, move |edit| edit.kept.remove(&id).then_some(()));
    }
}

fn is_statement(module: &Module, inst: Inst) -> bool {
    let op = module.op(inst);
    !is_optional(module, inst) && !op.is_terminator() && !op.is_merge()
}

pub(super) fn is_output(module: &Module, inst: Inst) -> bool {
    use StorageClass::{Function, Private, Workgroup};
    let class = module.value_pointer(module.operand(inst, 0)).map(|(class, _)| class);
    match module.op(inst) {
        Op::Store | Op::CopyMemory => !matches!(class, Some(Function | Private | Workgroup)),
        op => op == Op::ImageWrite,
    }
}

fn add_elimination(module: &Module, inst: Inst, sites: &mut Sites) {
    sites.add(identity(module, inst), move |edit| edit.eliminate(inst));
}

/// Writes to buffers, images and outputs. In the end only a wrong one is left.
pub(super) fn outputs(view: &View<'_>, sites: &mut Sites) {
    let module = view.module;
    for inst in code_backwards(module).filter(|&inst| is_output(module, inst)) {
        add_elimination(module, inst, sites);
    }
}

/// Other stores, calls, atomics and barriers.
pub(super) fn statements(view: &View<'_>, sites: &mut Sites) {
    let module = view.module;
    for inst in code_backwards(module)
        .filter(|&inst| is_statement(module, inst) && !is_output(module, inst))
    {
        add_elimination(module, inst, sites);
    }
}

/// Variables and resources, with every access to them.
pub(super) fn variables(view: &View<'_>, sites: &mut Sites) {
    let module = view.module;
    for inst in module.all_insts().filter(|&inst| module.op(inst).is_variable()) {
        add_elimination(module, inst, sites);
    }
}

/// An instruction that nothing uses, without what it is computed from.
pub(super) fn users(view: &View<'_>, sites: &mut Sites) {
    let module = view.module;
    let is_unused = |id: Id| id == Id::NONE || real_uses(module, id).next().is_none();
    let is_last_user = |&inst: &Inst| {
        (is_optional(module, inst) || is_statement(module, inst)) && is_unused(module.result(inst))
    };
    for inst in code_backwards(module).filter(is_last_user) {
        sites.add(identity(module, inst), move |edit| {
            edit.keep_operands(edit.find(inst)?);
            edit.eliminate(inst)
        });
    }
}
