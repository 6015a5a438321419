//! The order in which repeated passes run.

use std::collections::VecDeque;

use crate::Strategy;
use crate::prelude::*;

const KEEP_RECOMMENDATION: Chance = Chance(50, 80);
const EXTEND_LOOP: Chance = Chance(50, 90);

pub(crate) struct Schedule {
    strategy: Strategy,
    /// Never empty.
    enabled: Vec<&'static Pass>,
    /// The loop, or the recommendations that wait. Each says whether it is a recommendation.
    queue: VecDeque<(&'static Pass, bool)>,
    previous: Option<&'static Pass>,
}

impl Schedule {
    /// `None` if there is no pass to schedule.
    pub fn new(strategy: Strategy, enabled: Vec<&'static Pass>) -> Option<Schedule> {
        (!enabled.is_empty()).then(|| Schedule {
            strategy,
            enabled,
            queue: VecDeque::new(),
            previous: None,
        })
    }

    /// `changed` says whether the previous pass applied anything: if not, it made no new work for
    /// those that it recommends.
    pub fn next(&mut self, fuzzer: &mut Fuzzer<'_>, changed: bool) -> &'static Pass {
        let pass = match self.strategy {
            Strategy::Simple => self.random(fuzzer),
            Strategy::Looped => self.next_in_loop(fuzzer, changed),
            Strategy::Random => {
                if let Some(previous) = self.previous.filter(|_| changed) {
                    self.enqueue_recommendations(fuzzer, previous);
                }
                let recommended = if fuzzer.coin() { self.queue.pop_front() } else { None };
                recommended.map_or_else(|| self.random(fuzzer), |(pass, _)| pass)
            }
        };
        self.previous = Some(pass);
        pass
    }

    /// Adds to the loop. A run does this when its loop has stopped finding work.
    pub fn widen(&mut self, fuzzer: &mut Fuzzer<'_>) {
        while self.strategy == Strategy::Looped {
            let pass = self.random(fuzzer);
            self.queue.push_back((pass, false));
            self.enqueue_recommendations(fuzzer, pass);
            if !fuzzer.roll(EXTEND_LOOP) {
                break;
            }
        }
    }

    fn next_in_loop(&mut self, fuzzer: &mut Fuzzer<'_>, changed: bool) -> &'static Pass {
        if self.queue.is_empty() {
            self.widen(fuzzer);
        }
        let leader_was_idle = !changed && self.queue.back().is_some_and(|previous| !previous.1);
        while leader_was_idle && self.queue[0].1 {
            self.queue.rotate_left(1);
        }
        let (pass, _) = self.queue[0];
        self.queue.rotate_left(1);
        pass
    }

    fn random(&self, fuzzer: &mut Fuzzer<'_>) -> &'static Pass {
        self.enabled[fuzzer.index(self.enabled.len())]
    }

    fn enqueue_recommendations(&mut self, fuzzer: &mut Fuzzer<'_>, pass: &Pass) {
        let mut recommended: Vec<&Pass> = self
            .enabled
            .iter()
            .copied()
            .filter(|other| pass.recommends.contains(&other.name()))
            .collect();
        fuzzer.shuffle(&mut recommended);
        self.queue.extend(
            recommended
                .into_iter()
                .filter(|_| fuzzer.roll(KEEP_RECOMMENDATION))
                .map(|pass| (pass, true)),
        );
    }
}
