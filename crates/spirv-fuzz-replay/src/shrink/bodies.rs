//! Reduces the bodies of added functions, inside their `add_function` steps.
//!
//! The function is added to a scratch module as its message spells it, reduced there, and spelt
//! out again. A candidate is tested only if every step of the list still applies, under the strict
//! rules, so a livesafe function stays safe.

use std::sync::Arc;

use spirv_fuzz_proto::Step;
use spirv_fuzz_proto::steps::AddFunction;
use spirv_fuzz_transformations::Rules;
use spirv_fuzz_transformations::rules::spelling;
use spirv_ir::{Function, Id, Module};

use super::reductions::{self, Reduction};
use super::replayer::Item;
use super::{Shrinker, Stop};

impl<E: Send> Shrinker<'_, E> {
    /// Says whether any function changed.
    pub(super) fn reduce_bodies(&mut self) -> Result<bool, Stop<E>> {
        let mut changed = false;
        // Callers come last, and free their callees when they lose their calls.
        for index in (0..self.best.items.len()).rev() {
            let Some((mut scratch, function)) = self.scratch(index) else { continue };
            for list in reductions::LISTS {
                changed |= self.reduce(index, &mut scratch, function, list)?;
            }
        }
        Ok(changed)
    }

    /// If the step adds a function: the module just after it, with the function as it is spelt.
    fn scratch(&mut self, index: usize) -> Option<(Module, Function)> {
        let Step::AddFunction(message) = &self.best.items[index].step else { return None };
        let (_, mut state) = self.replayer.replay(self.best.items[..index].to_vec());
        let plain =
            AddFunction { instruction: message.instruction.clone(), ..AddFunction::default() };
        state.apply(&plain.into(), Rules::Reference).ok()?;
        let function = state.module().function(Id(message.instruction.first()?.result_id))?;
        Some((state.into_module(), function))
    }

    /// Tries all the reductions of one sort at once, and then in halves. Those that break a later
    /// step are found by replays, and cost no test.
    fn reduce(
        &mut self,
        index: usize,
        scratch: &mut Module,
        function: Function,
        list: reductions::List,
    ) -> Result<bool, Stop<E>> {
        let mut harmless: Vec<Reduction> = Vec::new();
        let mut trial = scratch.clone();
        for reduction in list(scratch, function) {
            if let Some((reduced, _)) = self.candidate_with(index, &trial, function, &[reduction]) {
                trial = reduced;
                harmless.push(reduction);
            }
        }
        let mut groups = vec![harmless.as_slice()];
        let mut changed = false;
        while let Some(group) = groups.pop() {
            if let Some((reduced, candidate)) = self.candidate_with(index, scratch, function, group)
                && self.attempt(candidate)?
            {
                *scratch = reduced;
                changed = true;
            } else if group.len() > 1 {
                let (first, second) = group.split_at(group.len() / 2);
                groups.extend([second, first]);
            }
        }
        Ok(changed)
    }

    /// The scratch module after some reductions, and the best list with that function. `None` if
    /// none applies, the function is invalid, or a step no longer applies.
    fn candidate_with(
        &mut self,
        index: usize,
        scratch: &Module,
        function: Function,
        group: &[Reduction],
    ) -> Option<(Module, super::Candidate)> {
        let mut reduced = scratch.clone();
        let applied = group
            .iter()
            .filter(|reduction| reduction.apply(&mut reduced, function).is_some())
            .count();
        (applied > 0 && reduced.verify_function(function).is_ok()).then_some(())?;
        let mut items = self.best.items.clone();
        let Item { position, step: Step::AddFunction(message), tolerated } = &*items[index] else {
            return None;
        };
        let step =
            AddFunction { instruction: spelling::function(&reduced, function)?, ..message.clone() }
                .into();
        items[index] = Arc::new(Item { position: *position, step, tolerated: tolerated.clone() });
        let candidate = self.replayer.candidate(items);
        (candidate.items.len() == self.best.items.len()).then_some((reduced, candidate))
    }
}
