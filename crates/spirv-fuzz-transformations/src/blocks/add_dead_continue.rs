//! Adds a branch that is never taken to the continue target of the innermost loop.

use spirv_fuzz_proto::steps::AddDeadContinue;

use super::dead_edge::DeadEdge;
use crate::prelude::*;

/// The continue target and the header of the loop whose body holds a block, or that it heads.
pub fn continued_loop(ir: &Module, from: Block) -> Option<(Block, Block)> {
    let header = match ir.is_loop_header(from) {
        true => from,
        false => ir.containing_loop(from).filter(|_| !ir.in_continue_part(from))?,
    };
    Some((ir.continue_target(header).filter(|&target| target != header)?, header))
}

impl Transformation for AddDeadContinue {
    type Plan = DeadEdge;

    fn check(&self, state: &State) -> Result<DeadEdge, Rejection> {
        let from = state.block(self.from_block)?;
        let (to, header) = continued_loop(&state.ir, from)
            .filter(|&(to, _)| state.ir.header_of_merge(to).is_none())
            .ok_or("the block has no loop to continue")?;
        DeadEdge::check(state, [from, to, header], self.continue_condition_value, &self.phi_id)
    }

    fn hazards(&self, edge: &DeadEdge, state: &State, found: &mut Hazards) {
        edge.hazards(state, found);
    }

    fn apply(&self, edge: DeadEdge, edit: &mut Edit) {
        edge.add(edit);
    }
}
