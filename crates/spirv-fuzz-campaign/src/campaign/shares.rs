//! How the time is shared among targets, and between given and generated shaders.
//!
//! Each has an account, and those that have been charged least go first. So a slow tool sees fewer
//! shaders and does not starve the others. Time costs more the longer it has found nothing, which moves
//! it to where bugs still are.

use std::collections::HashMap;
use std::time::Duration;

use super::messages::Source;

/// Following up time-outs may take one part in this many of a target's time.
const TIMEOUT_SHARE: u32 = 3;
/// An account this far ahead of the lowest waits for it.
const HEAD_START: Duration = Duration::from_secs(5);
/// The price of time rises by 1 in this long without a finding, up to the highest.
const DRY_SPELL: Duration = Duration::from_secs(90);
const HIGHEST_PRICE: f64 = 4.0;

#[derive(Clone, Copy, Default)]
struct Account {
    charged: Duration,
    /// Its own time since its last finding.
    dry: Duration,
}

impl Account {
    fn cost_of(&self, time: Duration) -> Duration {
        time.mul_f64((1.0 + self.dry.div_duration_f64(DRY_SPELL)).min(HIGHEST_PRICE))
    }

    fn charge(&mut self, time: Duration) {
        self.charged += self.cost_of(time);
        self.dry += time;
    }
}

#[derive(Clone, Copy, Default)]
struct TargetShare {
    account: Account,
    spent: Duration,
    on_timeouts: Duration,
    /// The first target of its tool.
    tool: usize,
    /// The number of targets that share that tool's time.
    sharers: u32,
}

pub(super) struct Shares {
    targets: Vec<TargetShare>,
    /// By [`Source`].
    sources: [Account; 2],
    /// By the position of a given shader, the time of its follow-ups that found nothing new.
    wasted: HashMap<usize, Duration>,
}

impl Shares {
    /// `tools` has the tool of each target.
    pub(super) fn new(tools: &[String]) -> Shares {
        let share = |tool: &String| TargetShare {
            sharers: tools.iter().filter(|other| *other == tool).count() as u32,
            tool: tools.iter().position(|other| other == tool).unwrap_or_default(),
            ..TargetShare::default()
        };
        Shares {
            targets: tools.iter().map(share).collect(),
            sources: Default::default(),
            wasted: HashMap::new(),
        }
    }

    /// Those of some targets whose turn it is.
    pub(super) fn due(&self, mut targets: Vec<usize>) -> Vec<usize> {
        let used =
            |target: usize| self.targets[target].account.charged * self.targets[target].sharers;
        let least = targets.iter().map(|&target| used(target)).min().unwrap_or_default();
        targets.retain(|&target| used(target) <= least + HEAD_START);
        targets
    }

    pub(super) fn is_ahead(&self, source: Source) -> bool {
        let charged = self.sources[source as usize].charged;
        self.sources.iter().any(|other| charged > other.charged + HEAD_START)
    }

    pub(super) fn charge(&mut self, target: usize, source: Source, time: Duration) {
        self.targets[target].account.charge(time);
        self.targets[target].spent += time;
        self.sources[source as usize].charge(time);
    }

    /// All targets of the tool pay, or the one that finds the most would get the fewest variants.
    pub(super) fn charge_follow_up(&mut self, target: usize, source: Source, time: Duration) {
        let TargetShare { tool, sharers, .. } = self.targets[target];
        // At prices of their own, those that get no turn would fall further and further behind.
        let cost = self.targets[target].account.cost_of(time / sharers);
        for other in self.targets.iter_mut().filter(|other| other.tool == tool) {
            other.account.charged += cost;
            other.spent += time / sharers;
        }
        self.targets[target].account.dry += time;
        self.sources[source as usize].charge(time);
    }

    pub(super) fn charge_timeout(&mut self, target: usize, source: Source, time: Duration) {
        self.charge(target, source, time);
        self.targets[target].on_timeouts += time;
    }

    /// A follow-up, which is charged already, has found nothing new in a given shader.
    pub(super) fn count_waste(&mut self, original: usize, time: Duration) {
        *self.wasted.entry(original).or_default() += time;
    }

    /// Some shaders lead to a known bug by any of many steps, and each time it must be told from others.
    /// Such a one waits while that has taken more than its share. Not all can have, so one always runs.
    pub(super) fn is_wasteful(&self, original: usize, usable_originals: usize) -> bool {
        let share = self.sources[Source::Given as usize].charged / usable_originals.max(1) as u32;
        self.wasted.get(&original).is_some_and(|&wasted| wasted > share + HEAD_START)
    }

    /// They have found a new bug.
    pub(super) fn reward(&mut self, target: usize, source: Source) {
        self.targets[target].account.dry = Duration::ZERO;
        self.sources[source as usize].dry = Duration::ZERO;
    }

    /// Whether a target can afford to follow up a time-out.
    pub(super) fn affords_timeouts(&self, target: usize) -> bool {
        self.targets[target].on_timeouts * TIMEOUT_SHARE <= self.targets[target].spent
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_target_that_still_finds_bugs_gets_more_time_but_not_all() {
        let mut shares = Shares::new(&["rich".to_owned(), "dry".to_owned()]);
        let mut seconds = [0_u32; 2];
        for _ in 0..3000 {
            for target in shares.due(vec![0, 1]) {
                shares.charge(target, Source::Given, Duration::from_secs(1));
                seconds[target] += 1;
            }
            shares.reward(0, Source::Given);
        }
        assert_eq!(seconds[0] / seconds[1], 3, "{seconds:?}");
    }

    #[test]
    fn a_shader_that_leads_to_a_known_bug_gets_only_its_share() {
        let follow_up = Duration::from_secs(10);
        for count in [1, 10] {
            let mut shares = Shares::new(&["tool".to_owned()]);
            let mut turns = vec![0_u32; count];
            for original in (0..count).cycle().take(10_000) {
                if shares.is_wasteful(original, count) {
                    continue;
                }
                turns[original] += 1;
                shares.charge(0, Source::Given, Duration::from_millis(100));
                if original == 0 {
                    shares.charge_follow_up(0, Source::Given, follow_up);
                    shares.count_waste(original, follow_up);
                }
            }
            match count {
                1 => assert_eq!(turns, [10_000], "the only shader never waits"),
                _ => assert!((2..100).contains(&turns[0]) && turns[1] == 1000, "{turns:?}"),
            }
        }
    }

    #[test]
    fn the_follow_ups_of_one_target_do_not_starve_another_of_its_tool() {
        let mut shares = Shares::new(&["tool".to_owned(), "tool".to_owned()]);
        let mut turns = [0_u32; 2];
        for _ in 0..300 {
            for target in shares.due(vec![0, 1]) {
                shares.charge(target, Source::Given, Duration::from_millis(100));
                turns[target] += 1;
            }
            shares.charge_follow_up(0, Source::Given, Duration::from_secs(5));
            shares.reward(0, Source::Given);
        }
        assert!(turns[1] * 2 > turns[0], "{turns:?}");
    }
}
