//! Debug instructions that are tied to their place.

use spirv_ir::{DebugOp, Function};

use crate::prelude::*;

/// Whether an instruction ties debug information to the function that holds it. It must stay in
/// that function's first block.
pub fn is_debug_function_definition(ir: &Module, inst: Inst) -> bool {
    ir.is_debug_op(inst, DebugOp::FunctionDefinition)
}

/// Whether an instruction is a `DebugDeclare`, which must name a variable or a parameter.
pub(crate) fn is_debug_declare(ir: &Module, inst: Inst) -> bool {
    // It has this number in each of the debug information sets.
    const DEBUG_DECLARE: u32 = 28;
    ir.ext_inst(inst).is_some_and(|(set, number)| set.is_debug_info() && number == DEBUG_DECLARE)
}

/// The first instruction of a block that may move to another: it comes after the phis, the
/// variables and the debug definition of the function.
pub fn first_movable(ir: &Module, block: Block) -> Inst {
    let first = ir.first_insertion_point(block);
    let mut rest = ir.insts_from(first).take_while(|_| ir.previous_block(block).is_none());
    let definition = rest.find(|&inst| is_debug_function_definition(ir, inst));
    definition.and_then(|inst| ir.next(inst)).unwrap_or(first)
}

/// The `DebugFunction` that describes a function.
pub fn debug_function(ir: &Module, function: Function) -> Option<Id> {
    let mut first = ir.insts(ir.entry_block(function)?);
    first.find(|&inst| is_debug_function_definition(ir, inst)).map(|inst| ir.operand(inst, 2))
}
