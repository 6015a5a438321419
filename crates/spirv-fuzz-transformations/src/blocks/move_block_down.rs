//! Swaps a block with the next one in the layout. No edge changes.

use spirv_fuzz_proto::steps::MoveBlockDown;
use spirv_ir::BlockPosition;

use crate::prelude::*;

impl Transformation for MoveBlockDown {
    type Plan = [Block; 2];

    fn check(&self, state: &State) -> Result<[Block; 2], Rejection> {
        let ir = &state.ir;
        let block = state.block(self.block_id)?;
        let next = ir
            .previous_block(block)
            .and(ir.next_block(block))
            .ok_or("the block is the first or the last")?;
        require!(ir.is_reachable(block), "the block is unreachable");
        require!(!ir.dominates(block, next), "the block dominates the next");
        // An unreachable block may use whatever is laid out before it.
        let uses_block = |inst: Inst| {
            let mut values = ir.id_operands(inst).filter(|&(_, id)| ir.block(id).is_none());
            ir.op(inst) != Op::Phi && values.any(|(_, id)| ir.defining_block(id) == Some(block))
        };
        require!(
            ir.is_reachable(next) || !ir.insts(next).any(uses_block),
            "a use would come before its definition"
        );
        Ok([block, next])
    }

    fn apply(&self, [block, next]: [Block; 2], edit: &mut Edit) {
        edit.move_block(block, BlockPosition::After(next));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Case;
    use crate::testing::shapes::*;

    fn lower(case: &Case, block: &str) -> MoveBlockDown {
        MoveBlockDown { block_id: case.id(block) }
    }

    #[test]
    fn arms_change_places() {
        let mut case = fill(DIAMOND, &["then: %x = OpCopyObject %int %int_1"]);
        case.applies("example", lower(&case, "then"));
    }

    #[test]
    fn rejections() {
        let case = fill(
            &broken_loop(),
            &["more: %x = OpCopyObject %int %int_1", "continue: %y = OpCopyObject %int %x"],
        );
        case.rejects(lower(&case, "entry"), "the block is the first or the last");
        case.rejects(lower(&case, "merge"), "the block is the first or the last");
        case.rejects(lower(&case, "body"), "the block dominates the next");
        case.rejects(lower(&case, "latch"), "the block is unreachable");
        case.rejects(lower(&case, "more"), "a use would come before its definition");
    }
}
