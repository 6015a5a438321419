//! A never-taken edge out of a construct: what dead breaks and dead continues share.

use smallvec::SmallVec;

use super::dominance::survives_new_edge;
use crate::prelude::*;
use crate::rules::Relevance;
use crate::rules::region::allows_equal_targets;

/// A constant condition.
#[derive(Clone, Copy)]
pub(super) struct Guard {
    constant: Id,
    value: bool,
}

impl Guard {
    pub(super) fn find(state: &State, value: bool) -> Result<Guard, Rejection> {
        let constant = state.bool_constant(value, Relevance::Relevant);
        Ok(Guard { constant: constant.ok_or("the guard constant is missing")?, value })
    }

    /// The operands of an `OpBranchConditional` that always goes to `taken`.
    pub(super) fn branch(self, taken: Id, dead: Id) -> [u32; 3] {
        let (if_true, if_false) = if self.value { (taken, dead) } else { (dead, taken) };
        [self.constant.0, if_true.0, if_false.0]
    }
}

pub(crate) struct DeadEdge {
    guard: Guard,
    from: Block,
    to: Block,
    /// Each phi of `to` with its value on the new edge.
    phi_values: SmallVec<[(Inst, Id); 4]>,
}

impl DeadEdge {
    /// `to` is the merge block or continue target of `header`.
    pub(super) fn check(
        state: &State,
        [from, to, header]: [Block; 3],
        condition: bool,
        phi_ids: &[u32],
    ) -> Result<DeadEdge, Rejection> {
        let ir = &state.ir;
        let guard = Guard::find(state, condition)?;
        let successor = ir.jump_target(from).ok_or("the block does not end in a jump")?;
        require!(ir.is_reachable(to), "the target is unreachable");
        let mut phi_values = SmallVec::new();
        if successor == to {
            require!(phi_ids.is_empty(), "the edge exists, so it takes no phi values");
            require!(allows_equal_targets(ir), "the two labels of a branch must differ");
        } else {
            for (position, phi) in ir.phis(to).enumerate() {
                let value = Id(*phi_ids.get(position).ok_or("a phi has no value for the edge")?);
                require!(reaches_end(ir, value, from), "the value is not available there");
                state.require_phi_value(phi, to, value)?;
                phi_values.push((phi, value));
            }
        }
        require!(survives_new_edge(ir, from, to, header), "the edge would bypass a definition");
        Ok(DeadEdge { guard, from, to, phi_values })
    }

    pub(super) fn hazards(&self, state: &State, found: &mut Hazards) {
        for &(phi, value) in &self.phi_values {
            state.flag_phi_value(phi, value, found);
        }
    }

    pub(super) fn add(self, edit: &mut Edit) {
        edit.fork_jump(self.from, self.guard.constant, !self.guard.value, self.to);
        let parent = edit.label(self.from);
        for (phi, value) in self.phi_values {
            edit.push_operands(phi, &[value.0, parent.0]);
        }
    }
}

/// Unlike availability, this holds for an unreachable block's own definitions, and for no variable
/// in it.
fn reaches_end(ir: &Module, value: Id, block: Block) -> bool {
    let end = ir.terminator(block);
    match ir.def(value).filter(|&def| ir.block_of(def).is_some()) {
        Some(def) => ir.inst_dominates(def, end),
        None => ir.is_available_before(value, end),
    }
}
