//! Puts a block into the debug scope of its function, or into a new lexical block inside that.

use spirv_fuzz_proto::steps::AddDebugScope;

use super::Described;
use crate::prelude::*;

/// No scope may start among the phis, or between a merge instruction and its branch.
pub(super) fn set_scope(edit: &mut Edit, block: Block, scope: Id) {
    let insts = edit.insts_from(edit.first_insertion_point(block));
    let is_header = edit.is_header(block);
    let scoped = insts.filter(|&inst| !(is_header && inst == edit.terminator(block)));
    for inst in scoped.collect::<Vec<Inst>>() {
        edit.set_scope(inst, scope);
    }
}

impl Transformation for AddDebugScope {
    type Plan = (Block, Described);

    fn fresh_ids(&self) -> FreshIds {
        self.fresh_ids.into()
    }

    fn check(&self, state: &State) -> Result<Self::Plan, Rejection> {
        let block = state.block(self.block_id)?;
        Ok((block, Described::new(&state.ir, state.ir.function_of(block))?))
    }

    fn apply(&self, (block, Described { unit, scope }): Self::Plan, edit: &mut Edit) {
        let scope = if self.is_nested { edit.code().debug_block(unit, scope) } else { scope };
        set_scope(edit, block, scope);
    }
}
