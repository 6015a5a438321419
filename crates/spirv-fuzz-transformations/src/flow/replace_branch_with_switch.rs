//! Turns an if/else into a switch on a number that the condition selects. The case that is taken may be
//! an empty one that falls through.

use spirv_fuzz_proto::steps::ReplaceBranchWithSwitch;
use spirv_ir::BlockPosition;

use crate::prelude::*;

pub(crate) struct Selection {
    header: Block,
    if_true: Block,
    if_false: Block,
}

fn selection(ir: &Module, header: Block, falls_through: bool) -> Option<Selection> {
    let merge = ir.merge_block(header)?;
    let is_if_else = !ir.is_loop_header(header)
        && ir.is_reachable(header)
        && ir.op(ir.terminator(header)) == Op::BranchConditional;
    if !is_if_else {
        return None;
    }
    let [if_true, if_false] = ir.successors(header).collect::<Vec<Block>>().try_into().ok()?;
    let can_be_case = |arm: Block| {
        let is_own = |&from: &Block| from == header || ir.dominates(arm, from);
        arm == merge || (!ir.is_merge_or_continue(arm) && ir.predecessors(arm).iter().all(is_own))
    };
    let can_be_fallen_into = if_true != merge && ir.phis(if_true).next().is_none();
    let is_fit = if_true != if_false
        && can_be_case(if_true)
        && can_be_case(if_false)
        && !may_break_from_switch(ir, header, merge)
        && (!falls_through || can_be_fallen_into);
    is_fit.then_some(Selection { header, if_true, if_false })
}

/// Whether a selection may hold a break from a switch round it. A break leaves the innermost switch,
/// which the new one would be.
fn may_break_from_switch(ir: &Module, header: Block, merge: Block) -> bool {
    let may_be_inside = |&from: &Block| {
        !ir.is_reachable(from) || (ir.dominates(header, from) && !ir.dominates(merge, from))
    };
    let outer_merge = ir.containing_switch(header).and_then(|outer| ir.merge_block(outer));
    outer_merge.is_some_and(|outer| ir.predecessors(outer).iter().any(may_be_inside))
}

impl Transformation for ReplaceBranchWithSwitch {
    type Plan = Selection;

    fn fresh_ids(&self) -> FreshIds {
        self.fresh_ids.into()
    }

    fn check(&self, state: &State) -> Result<Selection, Rejection> {
        let found = selection(&state.ir, state.block(self.header_id)?, self.falls_through);
        Ok(found.ok_or("the selection cannot be a switch")?)
    }

    fn apply(&self, Selection { header, if_true, if_false }: Selection, edit: &mut Edit) {
        let condition = edit.operand(edit.terminator(header), 0);
        let [taken, other, unused] = [0, 1, 2].map(|offset| self.number.wrapping_add(offset));
        let mut code = edit.before(edit.last_insertion_point(header));
        let [first, second] = [taken, other].map(|number| code.uint(number));
        let selector = code.select(condition, first, second);
        let mut cases = vec![(taken.into(), if_true)];
        if self.falls_through {
            let empty = code.add_block(BlockPosition::After(header));
            code.go_to_end(empty).branch(if_true);
            cases = vec![(taken.into(), empty), (unused.into(), if_true)];
        }
        edit.remove_terminator(header);
        edit.at_end(header).switch(selector, if_false, &cases);
    }
}
