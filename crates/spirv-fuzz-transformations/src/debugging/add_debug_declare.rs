//! Describes a variable of a function as one of the source, with a `DebugDeclare`.

use spirv_fuzz_proto::steps::AddDebugDeclare;
use spirv_ir::DebugOp;

use super::Described;
use crate::prelude::*;
use crate::rules::debug::first_movable;

impl Transformation for AddDebugDeclare {
    type Plan = (Block, Described);

    fn fresh_ids(&self) -> FreshIds {
        self.fresh_ids.into()
    }

    fn check(&self, state: &State) -> Result<Self::Plan, Rejection> {
        let ir = &state.ir;
        let entry =
            ir.def_with(Id(self.variable_id), Op::Variable).and_then(|own| ir.block_of(own));
        let entry = entry.ok_or("the id is no variable of a function")?;
        Ok((entry, Described::new(ir, ir.function_of(entry))?))
    }

    fn apply(&self, (entry, Described { unit, scope }): Self::Plan, edit: &mut Edit) {
        let mut code = edit.before(first_movable(edit, entry));
        let local = code.debug_local(unit, scope);
        code.debug_statement(
            unit,
            DebugOp::Declare,
            &[local, Id(self.variable_id), unit.expression],
        );
    }
}
