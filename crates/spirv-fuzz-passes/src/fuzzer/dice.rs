//! Random choices. All of them come from one generator, through 32-bit draws.

use std::ops::RangeInclusive;

use rand::{Rng, RngExt};

use super::Fuzzer;

/// A chance in percent, of which only the range is fixed. Each run draws its own value from the
/// range for each pass, so that runs differ in what they are dense in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Chance(pub u32, pub u32);

impl Fuzzer<'_> {
    /// What a chance comes to in this run.
    pub(super) fn settle(&mut self, chance: Chance) -> u32 {
        let is_it = |known: &&(&str, Chance, u32)| known.1 == chance && known.0 == self.pass;
        self.chances.iter().rfind(is_it).map(|known| known.2).unwrap_or_else(|| {
            let percent = self.between(chance.0..=chance.1);
            self.chances.push((self.pass, chance, percent));
            percent
        })
    }

    pub(crate) fn roll(&mut self, chance: Chance) -> bool {
        let percent = self.settle(chance);
        self.percent(percent)
    }

    /// A fixed chance.
    pub(crate) fn percent(&mut self, percent: u32) -> bool {
        self.between(0..=99) < percent
    }

    pub(crate) fn coin(&mut self) -> bool {
        self.rng.next_u32() & 1 == 1
    }

    pub(crate) fn bits(&mut self) -> u64 {
        self.rng.next_u64()
    }

    /// The range must not be empty.
    #[inline]
    pub(crate) fn between(&mut self, range: RangeInclusive<u32>) -> u32 {
        self.rng.random_range(range)
    }

    /// A number below `length`, or 0 if there is none.
    #[inline]
    pub(crate) fn index(&mut self, length: usize) -> usize {
        ((u64::from(self.rng.next_u32()) * length.min(u32::MAX as usize) as u64) >> 32) as usize
    }

    pub(crate) fn choose<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.index(items.len())).copied()
    }

    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.index(last + 1));
        }
    }

    /// The numbers below `length` in random order.
    pub(crate) fn permutation(&mut self, length: usize) -> Vec<u32> {
        let mut numbers: Vec<u32> = (0..length as u32).collect();
        self.shuffle(&mut numbers);
        numbers
    }
}
