//! What the passes that declare variables share.

use spirv_ir::spirv::StorageClass;

use crate::prelude::*;

/// The types that a new variable of a class can be given.
pub(super) fn variable_types(fuzzer: &mut Fuzzer<'_>, class: StorageClass) -> Vec<Id> {
    fuzzer.globals(|state, ty| Fuzzer::is_handy(state, ty) && state.is_fit_for_variable(ty, class))
}

/// Declares a variable under any of the pointer types that suit it. Only a Function variable
/// looks at `function`.
pub(super) fn add_variable(
    fuzzer: &mut Fuzzer<'_>,
    class: StorageClass,
    pointee: Id,
    function: Function,
) -> Option<()> {
    let ir = fuzzer.ir();
    let operands = [class as u32, pointee.0];
    let declared = ir.find_declarations(Op::TypePointer, Id::NONE, &operands);
    let pointers: Vec<Id> = declared.filter(|&pointer| !ir.is_decorated(pointer)).collect();
    let pointer = fuzzer.choose(&pointers).or_else(|| fuzzer.pointer_type(class, pointee))?;
    fuzzer.new_variable(pointer, function, Relevant).map(drop)
}
