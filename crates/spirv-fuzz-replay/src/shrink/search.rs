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
        // A simpler function can do without steps that declared what it used.
        while self.reduce_bodies()? && self.drop_single_steps()? {}
        while self.simplify_formulas()? && self.drop_single_steps()? {}
        Ok(())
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
            if self.attempt(candidate)? { high = cut } else { low = cut + 1 }
        }
        Ok(high.checked_sub(1).map(|last| suspects.positions[last]))
    }

    /// Adds a set of steps with which all needed ones apply, and from which none can be spared.
    fn add_prerequisites(&mut self, needed: &mut Needed) {
        let mut kept = self.best.items.clone();
        needed.retain(|position| kept.binary_search_by_key(position, |item| item.position).is_ok());
        let mut chunk = kept.len();
        while chunk > 0 {
            let others: Vec<usize> = kept
                .iter()
                .map(|item| item.position)
                .filter(|position| !needed.contains(position))
                .collect();
            for dropped in others.rchunks(chunk) {
                let rest: Vec<Arc<Item>> = kept
                    .iter()
                    .filter(|item| dropped.binary_search(&item.position).is_err())
                    .cloned()
                    .collect();
                if rest.len() < kept.len() {
                    let (applied, _) = self.replayer.replay(rest);
                    if applied.iter().filter(|item| needed.contains(&item.position)).count()
                        == needed.len()
                    {
                        kept = applied;
                    }
                }
            }
            // Halve, but let a last lone step have its turn.
            chunk = chunk.min(others.len()) / 2 + usize::from(chunk > 1 && others.len() == 1);
        }
        needed.extend(kept.iter().map(|item| item.position));
    }

    /// Tries each step, which takes those that depend on it along, until none can go. Says whether
    /// any went.
    fn drop_single_steps(&mut self) -> Result<bool, Stop<E>> {
        let before = self.best.items.len();
        let mut index = 0;
        let mut failures = 0;
        while failures < self.best.items.len() {
            let list = self.best.items.clone();
            // Backwards and around, so that a step is tried after those that depend on it.
            let order = (1..=list.len() - failures)
                .map(|back| (index.min(list.len()) + 2 * list.len() - back) % list.len());
            let without = |dropped: usize| [&list[..dropped], &list[dropped + 1..]].concat();
            self.look_ahead(order.clone().map(without));
            index = order.into_iter().next().unwrap_or(0);
            let candidate = self.replayer.candidate(without(index));
            failures = if self.attempt(candidate)? { 0 } else { failures + 1 };
        }
        Ok(self.best.items.len() < before)
    }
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
        let weight =
            |kind: Kind| (if is_enabling(kind) { 0.3 } else { 1.0 }) / (kinds[&kind] as f64).sqrt();
        let total: f64 = suspects.iter().map(|item| weight(item.step.kind())).sum();
        // Once one cause is found, it is often the only one.
        let none = if needed.is_empty() { total / 1000.0 } else { total / 2.0 };
        let mut cumulative = vec![none];
        for item in &suspects {
            cumulative.push(cumulative[cumulative.len() - 1] + weight(item.step.kind()));
        }
        Suspects { positions: suspects.iter().map(|item| item.position).collect(), cumulative }
    }

    /// The number of suspects to keep, from `low` to below `high`, whose test tells the most.
    fn cut(&self, low: usize, high: usize) -> usize {
        let floor = low.checked_sub(1).map_or(0.0, |below| self.cumulative[below]);
        if low == 0 && self.cumulative[0] * 4.0 > self.cumulative[high] {
            return 0;
        }
        let middle = (floor + self.cumulative[high]) / 2.0;
        let above = self.cumulative.partition_point(|&weight| weight < middle).clamp(low, high - 1);
        let is_below_nearer =
            above > low && middle - self.cumulative[above - 1] < self.cumulative[above] - middle;
        above - usize::from(is_below_nearer)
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
