//! Runs the test, never twice on one module.
//!
//! Extra jobs run tests ahead of need. Their answers, errors too, wait until the search asks, and
//! only then count, so the search takes the same path with any number of jobs.

use rustc_hash::FxHashMap;

use super::Stop;
use super::replayer::Candidate;

pub(super) type Test<'a, E> = &'a (dyn Fn(&Candidate) -> Result<bool, E> + Sync);

pub(super) struct Oracle<'a, E> {
    test: Test<'a, E>,
    jobs: usize,
    limit: Option<usize>,
    answers: FxHashMap<u128, bool>,
    ahead: FxHashMap<u128, Result<bool, E>>,
}

impl<'a, E: Send> Oracle<'a, E> {
    pub(super) fn new(test: Test<'a, E>, jobs: usize, limit: Option<usize>) -> Self {
        Oracle { test, jobs, limit, answers: FxHashMap::default(), ahead: FxHashMap::default() }
    }

    pub(super) fn tests(&self) -> usize {
        self.answers.len()
    }

    pub(super) fn jobs(&self) -> usize {
        self.jobs
    }

    pub(super) fn ask(&mut self, candidate: &Candidate) -> Result<bool, Stop<E>> {
        if let Some(&answer) = self.answers.get(&candidate.key) {
            return Ok(answer);
        }
        if self.is_at_limit() {
            return Err(Stop::Limit);
        }
        let answer = self
            .ahead
            .remove(&candidate.key)
            .unwrap_or_else(|| (self.test)(candidate))
            .map_err(Stop::Failed)?;
        self.answers.insert(candidate.key, answer);
        Ok(answer)
    }

    /// If the first candidate needs a test, runs it along with those of the next ones.
    pub(super) fn prepare(&mut self, candidates: impl Iterator<Item = Candidate>) {
        let mut batch: Vec<Candidate> = Vec::new();
        for candidate in candidates.take(4 * self.jobs) {
            let is_known = self.answers.contains_key(&candidate.key)
                || self.ahead.contains_key(&candidate.key);
            if self.is_at_limit() || (is_known && batch.is_empty()) {
                return;
            }
            if !is_known && batch.iter().all(|other| other.key != candidate.key) {
                batch.push(candidate);
            }
            if batch.len() == self.jobs {
                break;
            }
        }
        let test = self.test;
        std::thread::scope(|scope| {
            let running: Vec<_> = batch
                .iter()
                .map(|candidate| (candidate.key, scope.spawn(move || test(candidate))))
                .collect();
            for (key, thread) in running {
                self.ahead.insert(
                    key,
                    thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
                );
            }
        });
    }

    fn is_at_limit(&self) -> bool {
        self.limit.is_some_and(|limit| self.tests() >= limit)
    }
}
