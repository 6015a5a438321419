//! Debug information of `NonSemantic.Shader.DebugInfo.100`. It means nothing, but a compiler must carry it
//! along as it inlines, unrolls and removes code.

mod add_debug_declare;
mod add_debug_function;
mod add_debug_line;
mod add_debug_scope;
mod add_debug_value;
#[cfg(test)]
mod tests;

use spirv_ir::{DebugUnit, Function};

use crate::prelude::*;
use crate::rules::debug::debug_function;

/// What the debug information of a function refers to.
#[derive(Clone, Copy)]
pub(crate) struct Described {
    unit: DebugUnit,
    /// Its `DebugFunction`.
    scope: Id,
}

impl Described {
    fn new(ir: &Module, function: Function) -> Result<Described, Rejection> {
        let found = debug_function(ir, function).and_then(|scope| Some((scope, ir.debug_unit()?)));
        let (scope, unit) = found.ok_or("the function has no debug information")?;
        Ok(Described { unit, scope })
    }
}
