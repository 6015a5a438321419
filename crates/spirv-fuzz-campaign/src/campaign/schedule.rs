//! Which seed comes next, and which targets get its variant.

use std::collections::VecDeque;

use super::context::Context;
use super::messages::{Source, Task};
use super::shares::Shares;
use crate::Shard;

#[derive(Clone, Default)]
enum Readiness {
    #[default]
    Untried,
    /// With the targets that have taken it so far.
    Examining(Vec<usize>),
    /// With the targets that take it.
    Ready(Vec<usize>),
}

/// What a seed is for.
pub(super) enum Turn {
    Task(Task),
    /// A variant of an original for these targets.
    Transform {
        original: usize,
        seed: u32,
        targets: Vec<usize>,
    },
    /// A generated shader for each of these targets.
    Generate {
        seed: u32,
        targets: Vec<usize>,
    },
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
    pub shares: Shares,
    /// The targets that take generated shaders.
    generating: Vec<usize>,
}

impl Schedule {
    pub(super) fn new(context: &Context<'_>, first_seed: u32) -> Schedule {
        let Shard { index, count } = context.settings.shard;
        let tools: Vec<String> = context.targets.iter().map(|target| target.spec.tool()).collect();
        Schedule {
            shard: context.settings.shard,
            round: first_seed.saturating_sub(index).div_ceil(count).into(),
            allowance: context.settings.count,
            shares_time: context.settings.count.is_none(),
            originals: vec![Readiness::Untried; context.sources.len()],
            useless: 0,
            released: VecDeque::new(),
            generating: (0..tools.len()).filter(|_| context.settings.generates).collect(),
            shares: Shares::new(&tools),
        }
    }

    /// Seeds are taken in order, and one that gives no variant does not use up the allowance. So the
    /// seeds of a run do not depend on its threads.
    pub(super) fn next(&mut self) -> Option<Turn> {
        if let Some((seed, original)) = self.released.pop_front() {
            return Some(self.variant(seed, original));
        }
        while self.allowance != Some(0) && !self.has_no_use_for_any_original() {
            let seed = self.next_seed()?;
            let turn = match self.next_original() {
                None if self.must_wait(Source::Generator) => None,
                Some(_) if self.must_wait(Source::Given) => None,
                None => Some(Turn::Generate { seed, targets: self.due(self.generating.clone()) }),
                Some(original) => match &self.originals[original] {
                    Readiness::Examining(_) => return None,
                    Readiness::Ready(able) if able.is_empty() => None,
                    Readiness::Ready(_) if self.is_wasteful(original) => None,
                    Readiness::Ready(_) => Some(self.variant(seed, original)),
                    Readiness::Untried => {
                        self.originals[original] = Readiness::Examining(Vec::new());
                        Some(Turn::Task(Task::Examine { original, seed }))
                    }
                },
            };
            self.round += 1;
            if turn.is_some() {
                self.allowance = self.allowance.map(|left| left - 1);
                return turn;
            }
        }
        None
    }

    fn next_seed(&self) -> Option<u32> {
        u32::try_from(self.round * u64::from(self.shard.count) + u64::from(self.shard.index)).ok()
    }

    /// The original that goes with the next seed. `None` if that is for the generator.
    fn next_original(&self) -> Option<usize> {
        let turn = self.round + u64::from(self.shard.index);
        let given = match self.generating.is_empty() {
            true => turn,
            false if turn.is_multiple_of(2) => turn / 2,
            false => return None,
        };
        given.checked_rem(self.originals.len() as u64).map(|position| position as usize)
    }

    fn variant(&self, seed: u32, original: usize) -> Turn {
        let able = match &self.originals[original] {
            Readiness::Ready(able) => able.clone(),
            _ => Vec::new(),
        };
        Turn::Transform { original, seed, targets: self.due(able) }
    }

    fn due(&self, targets: Vec<usize>) -> Vec<usize> {
        if self.shares_time { self.shares.due(targets) } else { targets }
    }

    /// Whether a source must let its seed go by, as it has had more than its share.
    fn must_wait(&self, source: Source) -> bool {
        let has_both = self.useless < self.originals.len() && !self.generating.is_empty();
        self.shares_time && has_both && self.shares.is_ahead(source)
    }

    fn is_wasteful(&self, original: usize) -> bool {
        self.shares_time && self.shares.is_wasteful(original, self.originals.len() - self.useless)
    }

    pub(super) fn stop_generating_for(&mut self, target: usize) {
        self.generating.retain(|&other| other != target);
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
        self.useless == self.originals.len() && self.generating.is_empty()
    }
}
