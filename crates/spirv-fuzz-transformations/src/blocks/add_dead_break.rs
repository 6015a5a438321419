//! Adds a branch that is never taken to the merge block of an enclosing selection, switch or loop.

use spirv_fuzz_proto::steps::AddDeadBreak;

use super::dead_edge::DeadEdge;
use crate::prelude::*;

/// The merge blocks that a block may break to, each with its header.
pub fn break_targets(ir: &Module, from: Block) -> impl Iterator<Item = (Block, Block)> + '_ {
    let headers = if ir.is_loop_header(from) {
        [Some(from), None]
    } else {
        let nearest_loop = ir.containing_loop(from);
        [
            ir.containing_construct(from).filter(|&header| Some(header) != nearest_loop),
            nearest_loop.filter(|&header| can_leave_loop(ir, from, header)),
        ]
    };
    headers.into_iter().flatten().filter_map(|header| Some((ir.merge_block(header)?, header)))
}

/// Of a continue construct, only the back-edge block may leave the loop.
fn can_leave_loop(ir: &Module, from: Block, header: Block) -> bool {
    !ir.in_continue_part(from) || ir.jump_target(from) == Some(header)
}

impl Transformation for AddDeadBreak {
    type Plan = DeadEdge;

    fn check(&self, state: &State) -> Result<DeadEdge, Rejection> {
        let (from, to) = (state.block(self.from_block)?, state.block(self.to_block)?);
        let (_, header) = break_targets(&state.ir, from)
            .find(|target| target.0 == to)
            .ok_or("the block cannot break to there")?;
        DeadEdge::check(state, [from, to, header], self.break_condition_value, &self.phi_id)
    }

    fn hazards(&self, edge: &DeadEdge, state: &State, found: &mut Hazards) {
        edge.hazards(state, found);
    }

    fn apply(&self, edge: DeadEdge, edit: &mut Edit) {
        edge.add(edit);
    }
}
