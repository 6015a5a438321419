//! The order in which edits are tried.
//!
//! Each reduction lists its sites. They are tried all at once, then in ever smaller batches, and at
//! last one by one. Rounds over all reductions go on until one changes nothing.
//!
//! With several jobs, the next batches are tested ahead on the guess that those before them fail.
//! Their verdicts count only when their turn comes, so every job count takes the same path.

use std::hash::Hash;
use std::sync::Mutex;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use xxhash_rust::xxh3::Xxh3;

use crate::gate::{self, Best};
use crate::reductions::{REDUCTIONS, Reduction, Site};
use crate::{Case, Error, Progress, Reduced, Reducer, Test};

/// A site that has failed alone is tried again once the case has lost one part in this many.
const PROGRESS_FOR_RETRY: usize = 8;

/// What has become of one batch of sites.
enum Outcome {
    /// It gave nothing that the test may see.
    Unfit,
    /// The test has refused the case with this hash.
    Refused(u128),
    Accepted(Box<Case>),
}

/// Why the search ends early.
enum Halt<E> {
    TestLimit,
    Error(E),
}

struct Search<'a, T: Test, P> {
    judge: Judge<'a, T>,
    pool: Option<rayon::ThreadPool>,
    progress: P,
    best: Best,
    /// The sites that have failed alone, with the weight of the best case at the time.
    failed: FxHashMap<u64, usize>,
    /// The refused cases that count among the tests.
    counted: FxHashSet<u128>,
    tests: usize,
}

/// The part of a search that the jobs share.
struct Judge<'a, T> {
    reducer: &'a Reducer,
    test: &'a T,
    /// By the hash of each case that was not accepted, whether it got as far as the test.
    seen: Mutex<FxHashMap<u128, bool>>,
}

impl Reducer {
    /// Reduces a case. `progress` is called after each test, and can save each new best case.
    ///
    /// # Errors
    /// If the first case is not valid, not interesting, or not defined although it must be; and
    /// the first error of `test` or `progress`.
    pub fn run<T: Test>(
        &self,
        mut case: Case,
        test: &T,
        progress: impl FnMut(Progress<'_>) -> Result<(), T::Error>,
    ) -> Result<Reduced, Error<T::Error>> {
        case.module = spirv_ir::Module::from_words(&case.module.to_words()).unwrap_or(case.module);
        case.module.verify().map_err(Error::Invalid)?;
        if self.must_be_defined {
            gate::assess(&mut case, self, &self.limits).map_err(Error::Undefined)?;
        }
        if !test.is_interesting(&case).map_err(Error::Stopped)? {
            return Err(Error::NotInteresting);
        }
        // A test may start helpers that die with their thread, so the threads last.
        let pool =
            (self.jobs > 1).then(|| rayon::ThreadPoolBuilder::new().num_threads(self.jobs).build());
        let mut search = Search {
            judge: Judge { reducer: self, test, seen: Mutex::default() },
            pool: pool.transpose().map_err(|error| Error::Jobs(error.to_string()))?,
            progress,
            best: Best::new(case, self),
            failed: FxHashMap::default(),
            counted: FxHashSet::default(),
            tests: 1,
        };
        let is_complete = match search.run() {
            Ok(()) => true,
            Err(Halt::TestLimit) => false,
            Err(Halt::Error(error)) => return Err(Error::Stopped(error)),
        };
        Ok(Reduced { case: search.best.case, tests: search.tests, is_complete })
    }
}

impl<T: Test, P: FnMut(Progress<'_>) -> Result<(), T::Error>> Search<'_, T, P> {
    fn run(&mut self) -> Result<(), Halt<T::Error>> {
        // The fine reductions have many sites and gain little at each, so they wait for the coarse.
        let mut finest = 0;
        while let Some(stages) = REDUCTIONS.get(..=finest) {
            let before = self.best.cost;
            for reduction in stages.iter().copied().flatten() {
                self.apply(reduction)?;
            }
            if self.best.cost == before {
                finest += 1;
            }
        }
        self.renumber()
    }

    fn apply(&mut self, reduction: &'static Reduction) -> Result<(), Halt<T::Error>> {
        let mut size = if reduction.is_batched() { self.sites(reduction).len() } else { 1 };
        while size > 0 {
            let has_gained = self.try_batches(reduction, size)?;
            if size == 1 {
                break;
            }
            // Where no batch can go, those of half the size mostly cannot either.
            let smaller = size.div_ceil(if has_gained { 2 } else { 4 });
            size = smaller.min(self.sites(reduction).len());
        }
        Ok(())
    }

    /// The sites that are worth a try.
    fn sites(&self, reduction: &Reduction) -> Vec<Site> {
        let weight = self.best.cost.weight;
        let is_due = |then: &usize| weight + then / PROGRESS_FOR_RETRY < *then;
        let mut sites =
            reduction.sites(&self.best.view(self.judge.reducer, self.judge.test.has_validator()));
        sites.retain(|site| self.failed.get(&site.key).is_none_or(is_due));
        sites
    }

    /// Tries each site once, in batches of one size. True if any was accepted.
    fn try_batches(
        &mut self,
        reduction: &'static Reduction,
        size: usize,
    ) -> Result<bool, Halt<T::Error>> {
        let mut tried: FxHashSet<u64> = FxHashSet::default();
        let mut has_gained = false;
        loop {
            let sites = self.sites(reduction);
            let untried: Vec<&Site> =
                sites.iter().filter(|site| !tried.contains(&site.key)).collect();
            let batches: Vec<&[&Site]> = untried.chunks(size).collect();
            let is_accepted = self.try_until_accepted(reduction, &batches, &mut tried)?;
            if !is_accepted {
                return Ok(has_gained);
            }
            has_gained = true;
        }
    }

    /// Sites are of one case, so the first batch that is accepted outdates the others.
    fn try_until_accepted(
        &mut self,
        reduction: &'static Reduction,
        batches: &[&[&Site]],
        tried: &mut FxHashSet<u64>,
    ) -> Result<bool, Halt<T::Error>> {
        for ahead in batches.chunks(self.judge.reducer.jobs.max(1)) {
            self.check_limit()?;
            let outcomes = self.outcomes(reduction, ahead);
            for (batch, outcome) in ahead.iter().zip(outcomes) {
                self.check_limit()?;
                tried.extend(batch.iter().map(|site| site.key));
                let is_accepted = self.take(outcome.map_err(Halt::Error)?, reduction.name)?;
                if is_accepted {
                    return Ok(true);
                }
                if let [site] = batch {
                    self.failed.insert(site.key, self.best.cost.weight);
                }
            }
        }
        Ok(false)
    }

    fn outcomes(
        &self,
        reduction: &Reduction,
        batches: &[&[&Site]],
    ) -> Vec<Result<Outcome, T::Error>> {
        let judge = &self.judge;
        let best = &self.best;
        let view = best.view(judge.reducer, judge.test.has_validator());
        let outcome = |batch: &&[&Site]| match best.edited(&view, reduction, batch) {
            Some(candidate) => judge.outcome(best, candidate),
            None => Ok(Outcome::Unfit),
        };
        match &self.pool {
            Some(pool) => pool.install(|| batches.par_iter().map(outcome).collect()),
            None => batches.iter().map(outcome).collect(),
        }
    }

    fn check_limit(&self) -> Result<(), Halt<T::Error>> {
        let is_reached = self.judge.reducer.test_limit.is_some_and(|limit| self.tests >= limit);
        if is_reached { Err(Halt::TestLimit) } else { Ok(()) }
    }

    /// Counts an outcome whose turn has come. True if it is the new best case.
    fn take(&mut self, outcome: Outcome, reduction: &'static str) -> Result<bool, Halt<T::Error>> {
        let is_better = matches!(outcome, Outcome::Accepted(_));
        match outcome {
            Outcome::Unfit => {}
            Outcome::Refused(hash) => {
                let is_new = self.counted.insert(hash);
                self.tests += usize::from(is_new);
            }
            Outcome::Accepted(case) => {
                self.tests += 1;
                self.best = Best::new(*case, self.judge.reducer);
                tracing::debug!(
                    "test {}: {reduction}: {}",
                    self.tests,
                    crate::Size::of(&self.best.case.module)
                );
            }
        }
        let progress = Progress { best: &self.best.case, is_better, tests: self.tests, reduction };
        (self.progress)(progress).map_err(Halt::Error)?;
        Ok(is_better)
    }

    /// A bug may depend on the order of ids, so this too is tested.
    fn renumber(&mut self) -> Result<(), Halt<T::Error>> {
        self.check_limit()?;
        let old = &self.best.case;
        let candidate = Case::new(old.module.renumbered(), old.setup.clone());
        if candidate.module.to_words() != old.module.to_words() {
            let outcome = self.judge.outcome(&self.best, candidate).map_err(Halt::Error)?;
            self.take(outcome, "renumber")?;
        }
        Ok(())
    }
}

impl<T: Test> Judge<'_, T> {
    fn outcome(&self, best: &Best, mut candidate: Case) -> Result<Outcome, T::Error> {
        let hash = self.hash(&candidate);
        let seen = || self.seen.lock().expect("no code panics under the lock");
        let refusal =
            |was_tested: bool| if was_tested { Outcome::Refused(hash) } else { Outcome::Unfit };
        // Whether a result will do depends on the best case, so that verdict is not kept.
        if self.reducer.must_be_defined && !best.assess(&mut candidate, self.reducer) {
            return Ok(Outcome::Unfit);
        }
        if let Some(&was_tested) = seen().get(&hash) {
            return Ok(refusal(was_tested));
        }
        let is_valid = self.test.is_valid(&candidate.module)?;
        if is_valid && self.test.is_interesting(&candidate)? {
            return Ok(Outcome::Accepted(Box::new(candidate)));
        }
        seen().insert(hash, is_valid);
        Ok(refusal(is_valid))
    }

    /// Two edits that end at the same module may have used up different numbers of ids.
    fn hash(&self, case: &Case) -> u128 {
        const HEADER_WORDS: usize = 5;
        let mut hasher = Xxh3::new();
        case.module.to_words()[HEADER_WORDS..].hash(&mut hasher);
        case.setup.hash(&mut hasher);
        hasher.digest128()
    }
}
