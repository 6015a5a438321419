//! Describes a value as that of a variable of the source, with a `DebugValue`.

use spirv_fuzz_proto::steps::AddDebugValue;
use spirv_ir::DebugOp;

use super::Described;
use crate::prelude::*;

impl Transformation for AddDebugValue {
    /// What follows the value.
    type Plan = (Inst, Described);

    fn fresh_ids(&self) -> FreshIds {
        self.fresh_ids.into()
    }

    fn check(&self, state: &State) -> Result<Self::Plan, Rejection> {
        let ir = &state.ir;
        let id = Id(self.value_id);
        let place = || {
            let def = ir.def(id).filter(|&def| state.is_plain(ir.result_type(def)))?;
            let at = ir.insts_from(ir.next(def)?).find(|&inst| ir.can_insert_before(inst))?;
            Some((at, ir.function_of(ir.block_of(def)?)))
        };
        let (at, function) = place().ok_or("the id is no plain value of a block")?;
        Ok((at, Described::new(ir, function)?))
    }

    fn apply(&self, (at, Described { unit, scope }): Self::Plan, edit: &mut Edit) {
        let mut code = edit.before(at);
        let local = code.debug_local(unit, scope);
        code.debug_statement(unit, DebugOp::Value, &[local, Id(self.value_id), unit.expression]);
    }
}
