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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::hints::tests::selection;
    use crate::testing::Case;

    fn set(case: &Case, block: &str, selection_control: u32) -> SetSelectionControl {
        SetSelectionControl { block_id: case.id(block), selection_control }
    }

    #[test]
    fn any_id_of_the_header_names_it() {
        let mut case = selection();
        case.rejects(set(&case, "entry", 3), "the mask is not a single hint");
        case.rejects(set(&case, "then", 1), "the block is not a selection header");
        case.rejects(set(&case, "true", 1), "the block is not a selection header");
        case.applies("example", set(&case, "entry", 1));
        case.applies("by_inner_id", set(&case, "inside", 2));
    }
}
