//! Finds the few steps of a sequence that a bug needs.
//!
//! A test runs a slow compiler, and a replay costs next to nothing. So the search (`search.rs`)
//! asks the replayer (`replayer.rs`) whatever a replay can tell, such as which steps another
//! depends on, and the oracle (`oracle.rs`) only the rest. Last, the bodies of added functions are
//! reduced (`bodies.rs`), and so are formulas (`formulas.rs`).
//!
//! Every candidate is replayed under the strict rules, so it is valid and equivalent to the
//! original. Only the hazards that a step had in the input are tolerated, for that step.

mod bodies;
mod formulas;
mod oracle;
mod reductions;
mod replayer;
mod search;

use std::sync::Arc;

use spirv_fuzz_proto::{Kind, Step};
use spirv_fuzz_transformations::{Hazards, State};
use spirv_ir::Module;

use crate::Replay;
use oracle::Oracle;
use replayer::{Candidate, Item, Replayer};

/// How to shrink a sequence.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Shrink {
    /// How many tests may run at once; 0 counts as 1. The result does not depend on it.
    pub jobs: usize,
    /// Stop after this many tests, not counting the one of the whole sequence.
    pub test_limit: Option<usize>,
    /// Drop the input's steps with hazards at the start, and do not tolerate them.
    pub strict: bool,
}

/// The best result so far.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress<'a> {
    /// The steps that are left.
    pub steps: &'a [Step],
    /// What replaying them gives.
    pub module: &'a Module,
    /// The number of tests so far.
    pub tests: usize,
    /// Whether this result is new.
    pub improved: bool,
}

/// The outcome of shrinking.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Shrunk {
    /// The steps that are left. All of them apply.
    pub steps: Vec<Step>,
    /// What replaying them gives. The test found this very module interesting.
    pub module: Module,
    /// The positions of the steps that still have hazards, with those.
    pub hazards: Vec<(usize, Hazards)>,
    /// How many steps of the input had hazards.
    pub tolerated: usize,
    /// The tests whose answers were used. With several jobs, more were run ahead of need.
    pub tests: usize,
    /// No single step can be removed. False if the limit on tests ended the search.
    pub is_minimal: bool,
}

/// Why shrinking gave no result.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ShrinkError<E> {
    /// The whole sequence does not pass the test.
    #[error("the module of the whole sequence is not interesting")]
    NotInteresting,
    /// The test or the report failed.
    #[error(transparent)]
    Stopped(E),
}

/// Why the search ends early.
enum Stop<E> {
    Limit,
    Failed(E),
}

type Report<'a, E> = &'a mut dyn FnMut(Progress<'_>) -> Result<(), E>;

struct Shrinker<'a, E> {
    replayer: Replayer<'a>,
    oracle: Oracle<'a, E>,
    best: Candidate,
    best_steps: Vec<Step>,
    report: Report<'a, E>,
}

impl Shrink {
    /// Shrinks `steps` for as long as `is_interesting` accepts their module. It never gets the
    /// same module twice. `report` is called after each test.
    ///
    /// # Errors
    ///
    /// If the module of the whole sequence is not interesting, or with the first error of either
    /// function.
    pub fn run<E: Send>(
        &self,
        original: &State,
        steps: Vec<Step>,
        is_interesting: impl Fn(&Module) -> Result<bool, E> + Sync,
        mut report: impl FnMut(Progress<'_>) -> Result<(), E>,
    ) -> Result<Shrunk, ShrinkError<E>> {
        let test = |candidate: &Candidate| is_interesting(&candidate.module);
        self.drive(Replayer::new(original, false), steps, &test, &mut report)
    }

    /// [`Self::run`] for a test that also looks at the steps, and so may depend on the facts that
    /// they give. It can get the same module twice.
    #[doc(hidden)]
    pub fn run_on_steps<E: Send>(
        &self,
        original: &State,
        steps: Vec<Step>,
        is_interesting: impl Fn(&[Step], &Module) -> Result<bool, E> + Sync,
    ) -> Result<Shrunk, ShrinkError<E>> {
        let test = |candidate: &Candidate| is_interesting(&candidate.steps(), &candidate.module);
        self.drive(Replayer::new(original, true), steps, &test, &mut |_| Ok(()))
    }

    fn drive<'a, E: Send>(
        &self,
        mut replayer: Replayer<'a>,
        steps: Vec<Step>,
        test: oracle::Test<'a, E>,
        report: Report<'a, E>,
    ) -> Result<Shrunk, ShrinkError<E>> {
        let original = replayer.original;
        let (items, tolerated) = self.items(original, steps);
        let best = replayer.candidate(items);
        let mut oracle = Oracle::new(
            test,
            self.jobs.max(1),
            self.test_limit.map(|limit| limit.saturating_add(1)),
        );
        match oracle.ask(&best) {
            Ok(true) => {}
            Err(Stop::Failed(error)) => return Err(ShrinkError::Stopped(error)),
            Ok(false) | Err(Stop::Limit) => return Err(ShrinkError::NotInteresting),
        }
        let mut shrinker =
            Shrinker { replayer, oracle, best: best.clone(), best_steps: Vec::new(), report };
        let is_minimal = match shrinker.adopt(best).and_then(|()| shrinker.search()) {
            Ok(()) => true,
            Err(Stop::Limit) => false,
            Err(Stop::Failed(error)) => return Err(ShrinkError::Stopped(error)),
        };
        let Shrinker { best, best_steps: steps, oracle, .. } = shrinker;
        let hazards = Replay::default().run(original.clone(), &steps).hazards;
        Ok(Shrunk {
            steps,
            module: best.module,
            hazards,
            tolerated,
            tests: oracle.tests(),
            is_minimal,
        })
    }

    /// The steps that apply, and how many of them have hazards.
    fn items(&self, original: &State, steps: Vec<Step>) -> (Vec<Arc<Item>>, usize) {
        let replayed = Replay { strict: self.strict, first: None }.run(original.clone(), &steps);
        let mut hazards = replayed.hazards.iter().peekable();
        let item = |(step, &position): (Step, &usize)| {
            let tolerated = hazards
                .next_if(|found| found.0 == position)
                .map(|found| found.1.clone())
                .unwrap_or_default();
            Arc::new(Item { position, step, tolerated })
        };
        (
            replayed.applied_steps(steps).into_iter().zip(&replayed.applied).map(item).collect(),
            replayed.hazards.len(),
        )
    }
}

impl<E: Send> Shrinker<'_, E> {
    /// Tests a candidate, and makes it the best if it is interesting.
    fn attempt(&mut self, candidate: Candidate) -> Result<bool, Stop<E>> {
        let is_interesting = self.oracle.ask(&candidate)?;
        if is_interesting {
            self.adopt(candidate)?
        } else {
            self.tell(false)?
        }
        Ok(is_interesting)
    }

    fn adopt(&mut self, candidate: Candidate) -> Result<(), Stop<E>> {
        self.best_steps = candidate.steps();
        self.best = candidate;
        self.tell(true)
    }

    fn tell(&mut self, improved: bool) -> Result<(), Stop<E>> {
        let progress = Progress {
            steps: &self.best_steps,
            module: &self.best.module,
            tests: self.oracle.tests(),
            improved,
        };
        (self.report)(progress).map_err(Stop::Failed)
    }

    /// With several jobs, runs the tests of the lists that are likely to be attempted next.
    fn look_ahead(&mut self, lists: impl Iterator<Item = Vec<Arc<Item>>>) {
        if self.oracle.jobs() > 1 {
            self.oracle.prepare(lists.map(|list| self.replayer.candidate(list)));
        }
    }
}

/// Whether a kind mostly just paves the way for others. Such a step is rarely the cause of a bug,
/// and says little about which bug a shrunk sequence exposes.
pub fn is_enabling(kind: Kind) -> bool {
    spirv_fuzz_transformations::is_enabling(kind)
}
