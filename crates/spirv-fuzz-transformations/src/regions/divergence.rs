//! What a new branch on an arbitrary condition can do to the code after it.

use rustc_hash::FxHashSet;
use spirv_ir::spirv::{Capability, ExecutionMode};

use crate::prelude::*;

impl State {
    /// Flags a new selection on `condition` whose arms meet just before `next` runs.
    pub(super) fn flag_new_branch(&self, condition: Id, next: Block, found: &mut Hazards) {
        found.flag(!self.is_known_defined(condition), "the condition may be undefined");
        found.flag(
            self.may_diverge_on(condition) && self.needs_reconvergence(next),
            "invocations may not reconverge before a subgroup operation",
        );
    }

    /// The same for a condition that is computed from `value`, which may be learned to be defined.
    pub(crate) fn flag_divergence(&self, value: Id, next: Block, found: &mut Hazards) {
        found.flag(!self.is_shown_defined(value), "the condition may be undefined");
        found.flag(
            self.needs_reconvergence(next),
            "invocations may not reconverge before a subgroup operation",
        );
    }

    /// An irrelevant constant can later be replaced by any value.
    pub(super) fn may_diverge_on(&self, condition: Id) -> bool {
        !self.ir.is_constant(condition) || self.is_irrelevant(condition)
    }

    /// Invocations that part where control flow is not uniform need not meet again at the merge
    /// block. Barriers and derivatives need uniform flow anyway, so only subgroups can tell.
    fn needs_reconvergence(&self, start: Block) -> bool {
        use Capability::*;
        let ir = &self.ir;
        let has_subgroups = [GroupNonUniform, Groups, SubgroupBallotKHR, SubgroupVoteKHR]
            .into_iter()
            .any(|capability| ir.has_capability(capability));
        let function = ir.function_of(start);
        let is_loose = |entry: &spirv_ir::EntryPoint<'_>| {
            !ir.execution_modes(entry.function)
                .any(|(mode, _)| mode == ExecutionMode::MaximallyReconvergesKHR)
        };
        if !has_subgroups || !self.any_reaching_entry_point(function, is_loose) {
            return false;
        }
        let mut later = vec![start];
        let mut met = FxHashSet::from_iter([start]);
        let mut done = 0;
        while let Some(&block) = later.get(done) {
            later.extend(ir.successors(block).filter(|&next| met.insert(next)));
            done += 1;
        }
        let callers = ir.transitive_callers(function);
        let in_callers = callers[1..].iter().flat_map(|&caller| ir.body(caller));
        self.any_convergent(later.iter().flat_map(|&block| ir.insts(block)).chain(in_callers))
    }
}
