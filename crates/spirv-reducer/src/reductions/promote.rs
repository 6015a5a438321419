//! Turns a variable that is only loaded and stored whole into values and phis.

use spirv_ir::spirv::{Op, StorageClass};
use spirv_ir::{Function, Id, Module};

use super::Sites;
use crate::edit::{Edit, View};
use crate::queries::real_uses;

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

fn promote(edit: &mut Edit<'_>, variable: Id) -> Option<()> {
    let function = home(&edit.module, variable)?;
    let (_, ty) = edit.module.value_pointer(variable)?;
    let declaration = edit.module.def(variable)?;
    let initial = edit.module.operand(declaration, 1).non_zero().or_else(|| edit.zero(ty))?;
    for copy in edit.builder().forward_stores(function, variable, initial) {
        edit.replace(edit.module.result(copy), edit.module.operand(copy, 0))?;
    }
    edit.eliminate(declaration)
}
