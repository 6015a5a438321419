//! Changes the hint on whether to flatten a selection.

use spirv_fuzz_proto::steps::SetSelectionControl;
use spirv_ir::spirv::SelectionControl;

use crate::prelude::*;

impl Transformation for SetSelectionControl {
    type Plan = Inst;

    fn check(&self, state: &State) -> Result<Inst, Rejection> {
        require!(
            self.selection_control <= SelectionControl::DONT_FLATTEN.bits(),
            "the mask is not a single hint"
        );
        let merge =
            state.ir.defining_block(Id(self.block_id)).and_then(|block| state.ir.merge_inst(block));
        Ok(merge
            .filter(|&merge| state.ir.op(merge) == Op::SelectionMerge)
            .ok_or("the block is not a selection header")?)
    }

    fn apply(&self, merge: Inst, edit: &mut Edit) {
        edit.set_operand(merge, 1, self.selection_control);
    }
}
