//! Rules that neither [`Module::verify`] nor the interpreter checks, and that a reduction could break.

use spirv_ir::spirv::{Decoration, Op};
use spirv_ir::{Id, Inst, Module, Type};

use crate::queries::chain_steps;

/// The number of instructions that break one. No edit may raise it.
pub(crate) fn breaches(module: &Module) -> usize {
    let code = module.functions().flat_map(|function| module.body(function));
    code.filter(|&inst| {
        has_wild_index(module, inst) || copies_unlike(module, inst) || hides_alias(module, inst)
    })
    .count()
}

/// A constant index that is negative or past the end.
fn has_wild_index(module: &Module, inst: Inst) -> bool {
    chain_steps(module, inst).into_iter().any(|(whole, at)| {
        let index = module.operand(inst, at);
        let Some((value, shape)) = module.int_constant(index).zip(module.value_numeric(index))
        else {
            return false;
        };
        let count = u64::from(module.component_count(whole));
        value >> (shape.width - 1) == 1 || (count > 0 && value >= count)
    })
}

/// A compiler may assume that a parameter which is not decorated `Aliased` is the only way to what
/// it points at.
fn hides_alias(module: &Module, inst: Inst) -> bool {
    let Some(callee) = module.callee(inst) else { return false };
    let arguments = Id::slice(&module.operands(inst)[1..]);
    let is_repeated =
        |argument: Id| arguments.iter().filter(|&&other| other == argument).count() > 1;
    arguments.iter().zip(module.parameters(callee)).any(|(&argument, parameter)| {
        module.value_pointer(argument).is_some()
            && is_repeated(argument)
            && !module.has_decoration(module.result(parameter), Decoration::Aliased)
    })
}

fn copies_unlike(module: &Module, inst: Inst) -> bool {
    if module.op(inst) != Op::CopyLogical {
        return false;
    }
    let to = module.result_type(inst);
    module
        .type_of(module.operand(inst, 0))
        .is_none_or(|from| from == to || !match_logically(module, from, to))
}

fn match_logically(module: &Module, a: Id, b: Id) -> bool {
    a == b
        || match (module.ty(a), module.ty(b)) {
            (Type::Array(a, first), Type::Array(b, second)) => {
                first == second && match_logically(module, a, b)
            }
            (Type::Struct(a), Type::Struct(b)) => {
                a.len() == b.len() && a.iter().zip(b).all(|(&a, &b)| match_logically(module, a, b))
            }
            _ => false,
        }
}
