//! Turns a jump into a selection on a constant. The side that is never taken is a new, empty block.

use smallvec::SmallVec;
use spirv_fuzz_proto::steps::AddDeadBlock;
use spirv_ir::BlockPosition;

use super::dead_edge::Guard;
use crate::prelude::*;

pub(crate) struct Detour {
    guard: Guard,
    block: Block,
    successor: Block,
    phi_values: SmallVec<[(Inst, Id); 4]>,
}

/// Whether a block's jump has the shape to become a selection that merges at its target. This
/// needs no analysis, and so leaves out dominance.
pub fn can_open_selection(ir: &Module, block: Block) -> bool {
    !ir.is_loop_header(block)
        && ir
            .jump_target(block)
            .is_some_and(|next| !ir.is_merge_or_continue(next) && !ir.is_loop_header(next))
}

impl Transformation for AddDeadBlock {
    type Plan = Detour;

    fn fresh_ids(&self) -> FreshIds {
        [self.fresh_id].into()
    }

    fn check(&self, state: &State) -> Result<Detour, Rejection> {
        let ir = &state.ir;
        let guard = Guard::find(state, self.condition_value)?;
        let block = state.block(self.existing_block)?;
        let successor = ir
            .jump_target(block)
            .filter(|&next| next != block && can_open_selection(ir, block))
            .ok_or("the block's end cannot become a selection")?;
        // A header must dominate its merge block also along merge and continue declarations.
        let is_other_way_in =
            |other: &Block| *other != block && ir.is_structurally_reachable(*other);
        require!(
            ir.dominates(block, successor)
                && !ir.predecessors(successor).iter().any(is_other_way_in),
            "the block does not dominate its successor"
        );
        let value_of = |phi: Inst| {
            let first = Some(ir.operand(phi, 0));
            let usable = first.filter(|&value| ir.is_available_before(value, ir.terminator(block)));
            Some((phi, usable.or_else(|| ir.phi_value(phi, block))?))
        };
        let phi_values = ir.phis(successor).filter_map(value_of).collect();
        Ok(Detour { guard, block, successor, phi_values })
    }

    fn apply(&self, Detour { guard, block, successor, phi_values }: Detour, edit: &mut Edit) {
        let jump = edit.terminator(block);
        let merge = edit.label(successor);
        let dead = edit.add_block(BlockPosition::After(block), Id(self.fresh_id));
        edit.insert_statement(Position::End(dead), Op::Branch, &[merge.0]);
        edit.insert_statement(Position::Before(jump), Op::SelectionMerge, &[merge.0, 0]);
        edit.rewrite(jump, Op::BranchConditional, &guard.branch(merge, Id(self.fresh_id)));
        for (phi, value) in phi_values {
            edit.push_operands(phi, &[value.0, self.fresh_id]);
        }
        edit.mark_dead(dead);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Case;
    use crate::testing::shapes::*;

    fn add(case: &Case, block: &str, condition_value: bool) -> AddDeadBlock {
        AddDeadBlock { fresh_id: 100, existing_block: case.id(block), condition_value }
    }

    #[test]
    fn a_jump_becomes_a_selection() {
        let mut case = fill(LINE, &["next: %x = OpPhi %int %int_1 %entry"]);
        case.clone().applies("on_false", add(&case, "entry", false));
        case.applies("example", add(&case, "entry", true));
    }

    #[test]
    fn the_value_of_an_unreachable_parent_is_not_taken() {
        let text =
            format!("{LINE}; %lost = OpLabel; %y = OpCopyObject %int %int_2; OpBranch %next");
        let mut case = fill(&text, &["next: %x = OpPhi %int %y %lost %int_1 %entry"]);
        case.applies("unreachable_parent", add(&case, "entry", true));
    }

    #[test]
    fn rejections() {
        let case = fill(LOOP, &[]);
        for block in ["entry", "header", "more", "latch"] {
            case.rejects(add(&case, block, true), "the block's end cannot become a selection");
        }
        case.rejects(add(&case, "true", true), "the id is not a block");
        case.clone()
            .irrelevant("true")
            .rejects(add(&case, "body", true), "the guard constant is missing");
        let case = fill(&TRIANGLE.replace("%then %merge", "%then %more"), &[]);
        case.rejects(add(&case, "then", true), "the block does not dominate its successor");
    }
}
