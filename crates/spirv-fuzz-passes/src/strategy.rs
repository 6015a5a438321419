//! The order in which repeated passes run.

use std::collections::VecDeque;

use crate::prelude::*;
use crate::{Options, Strategy};

const KEEP_RECOMMENDATION: Chance = Chance(50, 80);
const EXTEND_LOOP: Chance = Chance(50, 90);

#[derive(Clone, Copy)]
struct Turn {
    pass: &'static Pass,
    /// Otherwise it leads the recommended passes that follow it.
    is_recommended: bool,
}

pub(crate) struct Schedule {
    strategy: Strategy,
    /// Never empty.
    enabled: Vec<&'static Pass>,
    /// The user named the passes, and expects each to run.
    are_named: bool,
    /// The loop, or the recommendations that wait.
    queue: VecDeque<Turn>,
    previous: Option<&'static Pass>,
}

impl Schedule {
    /// `None` if there is no pass to schedule.
    pub(crate) fn new(options: &Options, enabled: Vec<&'static Pass>) -> Option<Schedule> {
        (!enabled.is_empty()).then(|| Schedule {
            strategy: options.strategy,
            enabled,
            are_named: !options.passes.is_empty(),
            queue: VecDeque::new(),
            previous: None,
        })
    }

    /// `changed` says whether the previous pass applied anything: if not, it made no new work for
    /// those that it recommends.
    pub(crate) fn next(&mut self, fuzzer: &mut Fuzzer<'_>, changed: bool) -> &'static Pass {
        let pass = match self.strategy {
            Strategy::Simple => self.random(fuzzer),
            Strategy::Looped => self.next_in_loop(fuzzer, changed),
            Strategy::Random => {
                if let Some(previous) = self.previous.filter(|_| changed) {
                    self.enqueue_recommendations(fuzzer, previous);
                }
                let recommended = if fuzzer.coin() { self.queue.pop_front() } else { None };
                recommended.map_or_else(|| self.random(fuzzer), |turn| turn.pass)
            }
        };
        self.previous = Some(pass);
        pass
    }

    /// Adds to the loop. A run does this when its loop has stopped finding work.
    pub(crate) fn widen(&mut self, fuzzer: &mut Fuzzer<'_>) {
        while self.strategy == Strategy::Looped {
            let pass = self.random(fuzzer);
            self.add_leader(fuzzer, pass);
            if !fuzzer.roll(EXTEND_LOOP) {
                break;
            }
        }
    }

    fn next_in_loop(&mut self, fuzzer: &mut Fuzzer<'_>, changed: bool) -> &'static Pass {
        if self.queue.is_empty() {
            self.widen(fuzzer);
            if self.are_named {
                self.add_missing_leaders(fuzzer);
            }
        }
        let leader_was_idle =
            !changed && self.queue.back().is_some_and(|turn| !turn.is_recommended);
        while leader_was_idle && self.queue[0].is_recommended {
            self.queue.rotate_left(1);
        }
        let pass = self.queue[0].pass;
        self.queue.rotate_left(1);
        pass
    }

    fn add_leader(&mut self, fuzzer: &mut Fuzzer<'_>, pass: &'static Pass) {
        self.queue.push_back(Turn { pass, is_recommended: false });
        self.enqueue_recommendations(fuzzer, pass);
    }

    /// A loop that keeps finding work never widens, and would starve the passes outside it.
    fn add_missing_leaders(&mut self, fuzzer: &mut Fuzzer<'_>) {
        let mut missing = self.enabled.clone();
        missing.retain(|pass| {
            self.queue.iter().all(|turn| turn.is_recommended || turn.pass.name() != pass.name())
        });
        fuzzer.shuffle(&mut missing);
        missing.into_iter().for_each(|pass| self.add_leader(fuzzer, pass));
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
                .map(|pass| Turn { pass, is_recommended: true }),
        );
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_round_of_the_loop_has_every_named_pass() {
        let names = ["add_loads", "copy_objects", "split_blocks"];
        let options = Options { passes: names.map(String::from).into(), ..Options::default() };
        let text = "OpCapability Shader\nOpCapability Linkage\nOpMemoryModel Logical GLSL450";
        let state = State::new(Module::assemble(text).unwrap()).unwrap();
        for seed in 0..50 {
            let mut fuzzer = Fuzzer::new(state.clone(), &[], &options, seed);
            let mut schedule = Schedule::new(&options, options.allowed_passes().unwrap()).unwrap();
            let mut ran = vec![schedule.next(&mut fuzzer, true).name()];
            ran.extend((1..schedule.queue.len()).map(|_| schedule.next(&mut fuzzer, true).name()));
            assert!(names.iter().all(|name| ran.contains(name)), "seed {seed}: {ran:?}");
        }
    }
}
