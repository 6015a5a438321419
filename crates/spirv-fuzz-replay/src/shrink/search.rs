//! Decides which lists to test.
//!
//! The steps are sorted into *needed* ones, *suspects* and those already dropped. Bisecting for the
//! shortest prefix of the suspects that is interesting together with the needed ones finds the last
//! suspect that matters, in about log2(n) tests. The steps without which that one does not apply
//! are then found by replays alone, so only the causes of the bug cost tests, and not what enables
//! them. Bugs are not monotonic in their steps, so single steps are tried in the end.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;

use spirv_fuzz_proto::Kind;

use super::replayer::Item;
use super::{Shrinker, Stop, is_enabling};

/// A kind is worth a test of its own if it has one in this many of the steps.
const DOMINANT_SHARE: usize = 2;

/// In a list no longer than this, bisection is as quick.
const SHORT_LIST: usize = 16;

/// How suspect a step is that merely enables others, where any other counts 1.
const ENABLING_WEIGHT: f64 = 0.3;

/// The positions in the input of the steps found to be needed.
type Needed = BTreeSet<usize>;

impl<E: Send> Shrinker<'_, E> {
    pub(super) fn search(&mut self) -> Result<(), Stop<E>> {
        self.drop_dominant_kinds()?;
        let mut needed = Needed::new();
        while let Some(culprit) = self.last_culprit(&needed)? {
            needed.insert(culprit);
            self.add_prerequisites(&mut needed);
        }
        self.drop_single_steps()?;
        self.simplify_and_drop(Self::reduce_bodies)?;
        self.simplify_and_drop(Self::simplify_formulas)
    }

    /// A simpler step can do without those that declared what it used, and may then get simpler yet.
    fn simplify_and_drop(
        &mut self,
        simplify: fn(&mut Self) -> Result<bool, Stop<E>>,
    ) -> Result<(), Stop<E>> {
        loop {
            let is_simpler = simplify(self)?;
            if !is_simpler {
                return Ok(());
            }
            let is_shorter = self.drop_single_steps()?;
            if !is_shorter {
                return Ok(());
            }
        }
    }

    fn best_where(&self, keep: impl Fn(&Item) -> bool) -> Vec<Arc<Item>> {
        self.best.items.iter().filter(|item| keep(item)).cloned().collect()
    }

    fn count_kinds(&self) -> BTreeMap<Kind, usize> {
        let mut counts = BTreeMap::new();
        self.best.items.iter().for_each(|item| *counts.entry(item.step.kind()).or_default() += 1);
        counts
    }

    /// Tries the list without the kind that most of its steps have, for as long as that works.
    fn drop_dominant_kinds(&mut self) -> Result<(), Stop<E>> {
        loop {
            let total = self.best.items.len();
            let kinds = self.count_kinds();
            let dominant = kinds.into_iter().find(|&(kind, count)| {
                count * DOMINANT_SHARE > total && total > SHORT_LIST && !is_enabling(kind)
            });
            let Some((kind, _)) = dominant else { return Ok(()) };
            let candidate =
                self.replayer.candidate(self.best_where(|item| item.step.kind() != kind));
            if !self.attempt(candidate)? {
                return Ok(());
            }
        }
    }

    /// Drops the longest tail of suspects that can go, and gives the suspect that is last then.
    fn last_culprit(&mut self, needed: &Needed) -> Result<Option<usize>, Stop<E>> {
        let list = self.best.items.clone();
        let suspects = Suspects::new(&list, needed, &self.count_kinds());
        let with_first = |count: usize| {
            let end = suspects.positions.get(count).copied().unwrap_or(usize::MAX);
            list.iter()
                .filter(|item| item.position < end || needed.contains(&item.position))
                .cloned()
                .collect::<Vec<Arc<Item>>>()
        };
        // The fewest suspects that are interesting number from `low` to `high`.
        let mut low = 0;
        let mut high = suspects.positions.len();
        while low < high {
            self.look_ahead(suspects.cuts(low, high).map(with_first));
            let cut = suspects.cut(low, high);
            let candidate = self.replayer.candidate(with_first(cut));
            let is_enough = self.attempt(candidate)?;
            if is_enough { high = cut } else { low = cut + 1 }
        }
        Ok(high.checked_sub(1).map(|last| suspects.positions[last]))
    }

    /// Adds a set of steps with which all needed ones apply, and from which none can be spared.
    fn add_prerequisites(&mut self, needed: &mut Needed) {
        let mut kept = self.best.items.clone();
        needed.retain(|position| kept.binary_search_by_key(position, |item| item.position).is_ok());
        let mut chunk = kept.len();
        while chunk > 0 {
            let positions = kept.iter().map(|item| item.position);
            let others: Vec<usize> = positions.filter(|other| !needed.contains(other)).collect();
            for dropped in others.rchunks(chunk) {
                if let Some(rest) = self.without_losing(needed, &kept, dropped) {
                    kept = rest;
                }
            }
            // A last lone step has its turn too.
            let is_one_left = chunk > 1 && others.len() == 1;
            chunk = if is_one_left { 1 } else { chunk.min(others.len()) / 2 };
        }
        needed.extend(kept.iter().map(|item| item.position));
    }

    /// The steps of a list that still apply without some, if all needed ones are among them.
    fn without_losing(
        &mut self,
        needed: &Needed,
        list: &[Arc<Item>],
        dropped: &[usize],
    ) -> Option<Vec<Arc<Item>>> {
        let is_kept = |item: &&Arc<Item>| dropped.binary_search(&item.position).is_err();
        let rest: Vec<Arc<Item>> = list.iter().filter(is_kept).cloned().collect();
        if rest.len() == list.len() {
            return None;
        }
        let (applied, _) = self.replayer.replay(rest);
        let still_there = applied.iter().filter(|item| needed.contains(&item.position)).count();
        (still_there == needed.len()).then_some(applied)
    }

    /// Tries each step, which takes those that depend on it along, until none can go. Says whether
    /// any went.
    fn drop_single_steps(&mut self) -> Result<bool, Stop<E>> {
        let before = self.best.items.len();
        let mut last_tried = before;
        // How many steps in a row could not go.
        let mut failures = 0;
        while failures < self.best.items.len() {
            let list = self.best.items.clone();
            let without = |dropped: usize| [&list[..dropped], &list[dropped + 1..]].concat();
            // Backwards, so that a step is tried after those that depend on it.
            let untried: Vec<usize> =
                backwards_and_around(last_tried, list.len()).take(list.len() - failures).collect();
            self.look_ahead(untried.iter().copied().map(without));
            last_tried = untried[0];
            let candidate = self.replayer.candidate(without(last_tried));
            let has_gone = self.attempt(candidate)?;
            failures = if has_gone { 0 } else { failures + 1 };
        }
        Ok(self.best.items.len() < before)
    }
}

/// The indexes of a list, down from the one below `start`, and then down from its end.
fn backwards_and_around(start: usize, length: usize) -> impl Iterator<Item = usize> {
    let start = start.min(length);
    (0..start).rev().chain((start..length).rev())
}

/// The steps that are not known to be needed, and how likely each is to be the last that matters.
struct Suspects {
    positions: Vec<usize>,
    /// Entry n is the weight of the outcomes "at most n suspects are enough".
    cumulative: Vec<f64>,
}

impl Suspects {
    fn new(list: &[Arc<Item>], needed: &Needed, kinds: &BTreeMap<Kind, usize>) -> Suspects {
        let suspects: Vec<&Arc<Item>> =
            list.iter().filter(|item| !needed.contains(&item.position)).collect();
        // A step of a rare kind is more suspect than one of a hundred alike.
        let weight = |kind: Kind| {
            let of_lone_step = if is_enabling(kind) { ENABLING_WEIGHT } else { 1.0 };
            of_lone_step / (kinds[&kind] as f64).sqrt()
        };
        let total: f64 = suspects.iter().map(|item| weight(item.step.kind())).sum();
        // Once one cause is found, it is often the only one.
        let none = if needed.is_empty() { total / 1000.0 } else { total / 2.0 };
        let mut cumulative = vec![none];
        let mut sum = none;
        for item in &suspects {
            sum += weight(item.step.kind());
            cumulative.push(sum);
        }
        Suspects { positions: suspects.iter().map(|item| item.position).collect(), cumulative }
    }

    /// The number of suspects to keep, from `low` to below `high`, whose test tells the most.
    fn cut(&self, low: usize, high: usize) -> usize {
        let is_none_likely = self.cumulative[0] > self.cumulative[high] / 4.0;
        if low == 0 && is_none_likely {
            return 0;
        }
        // The best cut halves the weight of the outcomes that are still possible.
        let ruled_out = low.checked_sub(1).map_or(0.0, |below| self.cumulative[below]);
        let middle = (ruled_out + self.cumulative[high]) / 2.0;
        let distance = |cut: usize| (self.cumulative[cut] - middle).abs();
        let above = self.cumulative.partition_point(|&weight| weight < middle).clamp(low, high - 1);
        let below = above.saturating_sub(1).max(low);
        if distance(below) < distance(above) { below } else { above }
    }

    /// The next cut, then those after either answer, and so on.
    fn cuts(&self, low: usize, high: usize) -> impl Iterator<Item = usize> + '_ {
        let mut ranges = VecDeque::from([(low, high)]);
        std::iter::from_fn(move || {
            let (low, high) = ranges.pop_front()?;
            let cut = self.cut(low, high);
            ranges
                .extend([(low, cut), (cut + 1, high)].into_iter().filter(|(low, high)| low < high));
            Some(cut)
        })
    }
}
