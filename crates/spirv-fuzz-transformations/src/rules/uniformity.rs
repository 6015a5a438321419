//! Where all invocations of a workgroup run together.
//!
//! Invocations part at a branch whose condition may differ between them. They are together again at
//! the merge block of the innermost construct round it that none can get past. Only the function of a
//! compute entry point is judged, as any other depends on its callers.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;
use spirv_ir::Function;
use spirv_ir::spirv::ExecutionModel;

use crate::prelude::*;

#[doc(hidden)]
impl State {
    /// Whether every entry point is a compute shader.
    pub fn is_compute_only(&self) -> bool {
        let mut models = self.ir.entry_points().map(|entry| entry.model);
        models.clone().next().is_some() && models.all(|model| model == ExecutionModel::GLCompute)
    }

    /// The live blocks of a function that all invocations are known to run together.
    pub fn uniform_blocks(&self, function: Function) -> FxHashSet<Block> {
        let ir = &self.ir;
        if !self.is_compute_only() || !ir.is_entry_point(function) {
            return FxHashSet::default();
        }
        let live: Vec<Block> = ir.blocks(function).filter(|&block| is_live(self, block)).collect();
        let mut uniform: FxHashSet<Block> = live.iter().copied().collect();
        // Each block that goes may have the condition of another fork.
        loop {
            let forks = live.iter().copied().filter(|&block| self.may_part_at(block, &uniform));
            let parted = self.blocks_parted_by(forks);
            if uniform.is_disjoint(&parted) {
                return uniform;
            }
            uniform.retain(|block| !parted.contains(block));
        }
    }

    fn blocks_parted_by(&self, forks: impl Iterator<Item = Block>) -> FxHashSet<Block> {
        let ir = &self.ir;
        let mut forks_by_meeting: BTreeMap<Option<Block>, Vec<Block>> = BTreeMap::new();
        for fork in forks {
            forks_by_meeting.entry(meeting_point(ir, fork)).or_default().push(fork);
        }
        let mut all = FxHashSet::default();
        for (meeting, forks) in forks_by_meeting {
            let mut parted = blocks_between(self, &forks, meeting);
            if meeting.is_some_and(|merge| is_met_on_other_trips(ir, merge, &parted)) {
                parted = blocks_between(self, &forks, None);
            }
            all.extend(parted);
        }
        all
    }

    fn may_part_at(&self, block: Block, uniform: &FxHashSet<Block>) -> bool {
        let ir = &self.ir;
        let mut ways = ir.successors(block).filter(|&next| !self.is_dead(next));
        let has_choice = ways.next().is_some_and(|first| ways.any(|other| other != first));
        let condition = ir.operand(ir.terminator(block), 0);
        let is_fixed = ir.is_constant(condition) && !self.is_irrelevant(condition);
        // All invocations compute the same values in the same order. They are at the same one of those
        // only if they compute them together.
        let home = ir.def(condition).and_then(|def| ir.block_of(def));
        let is_alike = self.facts.is_learned_uniform(condition)
            && home.is_none_or(|home| uniform.contains(&home));
        has_choice && !is_fixed && !is_alike
    }
}

fn is_live(state: &State, block: Block) -> bool {
    state.ir.is_reachable(block) && !state.is_dead(block)
}

/// The live blocks that can run after one of the `forks` and before `meeting`.
fn blocks_between(state: &State, forks: &[Block], meeting: Option<Block>) -> FxHashSet<Block> {
    let mut found = FxHashSet::default();
    let mut pending = forks.to_vec();
    while let Some(block) = pending.pop() {
        for next in state.ir.successors(block) {
            if Some(next) == meeting || !is_live(state, next) {
                continue;
            }
            let is_new = found.insert(next);
            if is_new {
                pending.push(next);
            }
        }
    }
    found
}

/// Whether parted invocations can go round a loop and enter the selection that ends at `merge` again.
/// They may then all come to that block, but not together.
fn is_met_on_other_trips(ir: &Module, merge: Block, parted: &FxHashSet<Block>) -> bool {
    let header = ir.header_of_merge(merge);
    header.is_some_and(|header| !ir.is_loop_header(header) && parted.contains(&header))
}

/// `None` if invocations that part at the end of a block need never meet again.
fn meeting_point(ir: &Module, block: Block) -> Option<Block> {
    let headers = std::iter::successors(Some(block), |&inner| ir.containing_construct(inner));
    headers
        .filter_map(|header| ir.merge_block(header))
        .find(|&merge| ir.post_dominates(merge, block))
}
