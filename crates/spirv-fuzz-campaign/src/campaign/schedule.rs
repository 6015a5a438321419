//! Which seed comes next, and which targets get its variant.

use std::collections::VecDeque;
use std::time::Duration;

use super::context::Context;
use super::messages::Task;
use crate::Shard;

/// Following up time-outs may take one part in this many of a target's time.
const TIMEOUT_SHARE: u32 = 3;
/// A target this far ahead of the one that has had the least time waits for it.
const HEAD_START: Duration = Duration::from_secs(5);

#[derive(Clone, Default)]
enum Readiness {
    #[default]
    Untried,
    /// With the targets that have taken it so far.
    Examining(Vec<usize>),
    /// With the targets that take it.
    Ready(Vec<usize>),
}

#[derive(Clone, Copy, Default)]
struct Spent {
    all: Duration,
    on_timeouts: Duration,
    /// The number of targets that share its tool's time.
    sharers: u32,
}

pub(super) struct Schedule {
    shard: Shard,
    /// How many seeds of this shard come before the next.
    round: u64,
    /// How many more variants may be made, if that is limited.
    allowance: Option<u64>,
    /// With a fixed number of variants there is no time to share, and runs should repeat.
    shares_time: bool,
    originals: Vec<Readiness>,
    /// The originals that no target takes.
    useless: usize,
    /// Seeds whose originals have just been examined, with those.
    released: VecDeque<(u32, usize)>,
    spent: Vec<Spent>,
}

impl Schedule {
    pub(super) fn new(context: &Context<'_>, first_seed: u32) -> Schedule {
        let Shard { index, count } = context.settings.shard;
        let tools: Vec<String> = context.targets.iter().map(|target| target.spec.tool()).collect();
        let spent = |tool: &String| Spent {
            sharers: tools.iter().filter(|other| *other == tool).count() as u32,
            ..Spent::default()
        };
        Schedule {
            shard: context.settings.shard,
            round: first_seed.saturating_sub(index).div_ceil(count).into(),
            allowance: context.settings.count,
            shares_time: context.settings.count.is_none(),
            originals: vec![Readiness::Untried; context.sources.len()],
            useless: 0,
            released: VecDeque::new(),
            spent: tools.iter().map(spent).collect(),
        }
    }

    /// Seeds are taken in order, and one that gives no variant does not use up the allowance. So the
    /// seeds of a run do not depend on its threads.
    pub(super) fn next(&mut self) -> Option<Task> {
        if let Some((seed, original)) = self.released.pop_front() {
            return Some(self.variant(seed, original));
        }
        while self.allowance != Some(0) && !self.has_no_use_for_any_original() {
            let (seed, original) = self.peek()?;
            let task = match &self.originals[original] {
                Readiness::Examining(_) => return None,
                Readiness::Ready(able) if able.is_empty() => None,
                Readiness::Ready(_) => Some(self.variant(seed, original)),
                Readiness::Untried => {
                    self.originals[original] = Readiness::Examining(Vec::new());
                    Some(Task::Examine { original, seed })
                }
            };
            self.round += 1;
            if task.is_some() {
                self.allowance = self.allowance.map(|left| left - 1);
                return task;
            }
        }
        None
    }

    /// The next seed of this shard, and the original that goes with it.
    fn peek(&self) -> Option<(u32, usize)> {
        let index = u64::from(self.shard.index);
        let seed = u32::try_from(self.round * u64::from(self.shard.count) + index).ok()?;
        Some((seed, ((self.round + index) % self.originals.len() as u64) as usize))
    }

    /// Each tool gets an equal share of the time, so a slow one sees fewer variants and does not
    /// starve the others.
    fn variant(&self, seed: u32, original: usize) -> Task {
        let mut targets = match &self.originals[original] {
            Readiness::Ready(able) => able.clone(),
            _ => Vec::new(),
        };
        if self.shares_time {
            let used = |target: usize| self.spent[target].all * self.spent[target].sharers;
            let least = targets.iter().map(|&target| used(target)).min().unwrap_or_default();
            targets.retain(|&target| used(target) <= least + HEAD_START);
        }
        Task::Try { original, seed, targets }
    }

    /// A target has taken an original that is being examined.
    pub(super) fn enable(&mut self, original: usize, target: usize) {
        if let Readiness::Examining(able) = &mut self.originals[original] {
            able.push(target);
        }
    }

    /// Every target has had the original that `seed` waits for.
    pub(super) fn release(&mut self, original: usize, seed: u32) {
        let Readiness::Examining(able) = std::mem::take(&mut self.originals[original]) else {
            return;
        };
        if able.is_empty() {
            self.useless += 1;
            self.allowance = self.allowance.map(|left| left + 1);
        } else {
            self.released.push_back((seed, original));
        }
        self.originals[original] = Readiness::Ready(able);
    }

    pub(super) fn has_no_use_for_any_original(&self) -> bool {
        self.useless == self.originals.len()
    }

    pub(super) fn charge(&mut self, target: usize, time: Duration) {
        self.spent[target].all += time;
    }

    pub(super) fn charge_timeout(&mut self, target: usize, time: Duration) {
        self.charge(target, time);
        self.spent[target].on_timeouts += time;
    }

    /// Whether a target can afford to follow up a time-out.
    pub(super) fn affords_timeouts(&self, target: usize) -> bool {
        self.spent[target].on_timeouts * TIMEOUT_SHARE <= self.spent[target].all
    }
}
