//! Functions that are declared `Pure` or `Const`.

use spirv_ir::Function;
use spirv_ir::spirv::FunctionControl;

use crate::prelude::*;

/// Whether a function or one of its callers has promised not to access memory outside itself in
/// this way.
pub(crate) fn breaks_promise(ir: &Module, function: Function, writes: bool) -> bool {
    let mut promises = FunctionControl::CONST;
    promises.set(FunctionControl::PURE, writes);
    let has_promised = |caller| ir.operand(ir.function_inst(caller), 0).0 & promises.bits() != 0;
    ir.transitive_callers(function).into_iter().any(has_promised)
}
