//! Applies a sequence, skipping the steps that do not apply.

use std::convert::Infallible;

use spirv_fuzz_proto::Step;
use spirv_fuzz_transformations::{Hazards, Rejection, Rules, State, declared_ids};

/// How to replay a sequence.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Replay {
    /// Skip steps with hazards. Otherwise they are applied, as SPIRV-Tools does.
    pub strict: bool,
    /// Stop after this many steps, skipped ones included.
    pub first: Option<usize>,
}

/// The outcome of a replay.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Replayed {
    /// The transformed module and its facts.
    pub state: State,
    /// The positions of the steps that were applied.
    pub applied: Vec<usize>,
    /// The positions of the applied steps that had hazards, with those.
    pub hazards: Vec<(usize, Hazards)>,
    /// Whether replaying the applied steps alone gives this very module. If not, some ids get
    /// other numbers: a step drew overflow ids, which a step that was not applied had raised.
    pub is_reproducible: bool,
}

/// Where overflow ids start: above the module's bound, and above every id that the steps declare,
/// whether or not they are applied.
pub(crate) fn overflow_start<'a>(bound: u32, steps: impl IntoIterator<Item = &'a Step>) -> u32 {
    let highest = steps.into_iter().flat_map(declared_ids).max().unwrap_or_default();
    bound.max(highest.0.saturating_add(1))
}

impl Replay {
    /// A replay that skips steps with hazards, so that any list gives an equivalent module.
    pub fn strict() -> Replay {
        Replay { strict: true, first: None }
    }

    /// Replays `steps` on a module and its facts.
    pub fn run(self, original: State, steps: &[Step]) -> Replayed {
        let Ok(replayed) = self.run_observed(original, steps, |_, _, _| Ok::<(), Infallible>(()));
        replayed
    }

    /// [`Self::run`], showing `observe` each step's position, why it was skipped if it was, and
    /// the state after it.
    ///
    /// # Errors
    ///
    /// The first error of `observe`, which ends the replay.
    pub fn run_observed<E>(
        self,
        mut state: State,
        steps: &[Step],
        mut observe: impl FnMut(usize, Option<Rejection>, &State) -> Result<(), E>,
    ) -> Result<Replayed, E> {
        let bound = state.module().bound();
        let start = overflow_start(bound, steps);
        state.set_overflow(Some(start));
        let rules = if self.strict { Rules::Strict } else { Rules::Reference };
        let mut applied = Vec::with_capacity(steps.len());
        let mut hazards = Vec::new();
        for (position, step) in steps.iter().enumerate().take(self.first.unwrap_or(usize::MAX)) {
            let outcome = state.apply(step, rules);
            observe(position, outcome.as_ref().err().copied(), &state)?;
            match outcome {
                Ok(found) => {
                    applied.push(position);
                    hazards.extend((!found.is_empty()).then_some((position, found)));
                }
                Err(rejection) => {
                    tracing::info!("skipped step {position}, {}: {rejection}", step.kind())
                }
            }
        }
        let is_reproducible = state.overflow() == Some(start)
            || overflow_start(bound, applied.iter().map(|&position| &steps[position])) == start;
        Ok(Replayed { state, applied, hazards, is_reproducible })
    }
}

impl Replayed {
    /// The steps that were applied, out of those that were replayed.
    pub fn applied_steps(&self, steps: Vec<Step>) -> Vec<Step> {
        let mut applied = self.applied.iter().peekable();
        let kept = steps
            .into_iter()
            .enumerate()
            .filter(|(position, _)| applied.next_if_eq(&position).is_some());
        kept.map(|(_, step)| step).collect()
    }
}
