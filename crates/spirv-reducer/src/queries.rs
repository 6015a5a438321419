//! Questions about a module that several parts of the reducer ask.

use spirv_ir::spirv::{Capability, Op};
use spirv_ir::{Contains, Id, Inst, Module, OpInfo, Use};

/// The uses of an id that need its value: all but names, decorations and interface lists.
pub(crate) fn real_uses(module: &Module, id: Id) -> impl Iterator<Item = Use> + '_ {
    module.plain_uses(id).filter(|found| module.op(found.user) != Op::EntryPoint)
}

/// Whether a constant of a type can be declared.
pub(crate) fn has_constants(module: &Module, ty: Id) -> bool {
    let mut barred = Contains::NO_VALUE | Contains::POINTER | Contains::OPAQUE;
    barred |= Contains::RUNTIME_ARRAY | Contains::ENCODED_FLOAT;
    // The capabilities for storage alone allow no constants.
    barred.set(Contains::INT8, !module.has_capability(Capability::Int8));
    barred.set(Contains::INT16, !module.has_capability(Capability::Int16));
    barred.set(Contains::FLOAT16, !module.has_capability(Capability::Float16));
    !module.type_contains(ty, barred)
}

/// The type that each index of an access chain selects from, with the index's operand.
pub(crate) fn chain_steps(module: &Module, chain: Inst) -> Vec<(Id, usize)> {
    let op = module.op(chain);
    let base = module.value_pointer(module.operand(chain, 0));
    let Some((_, mut ty)) = base.filter(|_| op.is_access_chain() || op.is_pointer_access_chain())
    else {
        return Vec::new();
    };
    let first = 1 + usize::from(op.is_pointer_access_chain());
    let step = |at: usize| {
        let whole = ty;
        ty = module.chain_step(whole, module.operand(chain, at))?;
        Some((whole, at))
    };
    (first..module.operands(chain).len()).map_while(step).collect()
}

pub(crate) fn is_null_scalar(module: &Module, inst: Inst) -> bool {
    module.op(inst) == Op::ConstantNull
        && module.numeric(module.result_type(inst)).is_some_and(|number| number.count == 1)
}

/// Where an instruction has a mask of hints.
pub(crate) fn hint_operand(op: Op) -> Option<usize> {
    match op {
        Op::Function => Some(0),
        Op::SelectionMerge => Some(1),
        Op::LoopMerge => Some(2),
        _ => None,
    }
}
