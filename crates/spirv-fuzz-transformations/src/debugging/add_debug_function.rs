//! Describes a function, and puts its first block in that scope. In a module with no debug information,
//! it adds what all of that refers to. Before SPIR-V 1.6 that needs an extension, so the fuzzer emits it
//! only where it is allowed to.

use spirv_fuzz_proto::steps::AddDebugFunction;
use spirv_ir::{DebugOp, Section};

use super::add_debug_scope::set_scope;
use crate::prelude::*;
use crate::rules::debug::debug_function;

impl Transformation for AddDebugFunction {
    type Plan = Block;

    fn fresh_ids(&self) -> FreshIds {
        self.fresh_ids.into()
    }

    fn check(&self, state: &State) -> Result<Block, Rejection> {
        let ir = &state.ir;
        let (function, entry) = state.defined_function(self.function_id)?;
        let has_other_sort =
            ir.section(Section::DebugInfo).next().is_some() && ir.debug_unit().is_none();
        require!(
            debug_function(ir, function).is_none() && !has_other_sort,
            "there is debug information already"
        );
        Ok(entry)
    }

    fn apply(&self, entry: Block, edit: &mut Edit) {
        let found = edit.debug_unit();
        let mut code = edit.before(edit.first_insertion_point(entry));
        let unit = found.unwrap_or_else(|| {
            let name = code.string("shader");
            code.debug_unit(name)
        });
        let scope = code.debug_function(unit);
        code.debug_statement(unit, DebugOp::FunctionDefinition, &[scope, Id(self.function_id)]);
        set_scope(edit, entry, scope);
    }
}
