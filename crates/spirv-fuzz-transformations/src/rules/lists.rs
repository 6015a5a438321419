//! Lists in messages that stand for maps and permutations.

use spirv_fuzz_proto::UInt32Pair;
use spirv_ir::Id;

/// A list of pairs, read as a map in which the last entry for a key wins.
#[derive(Clone, Debug, Default)]
pub struct IdMap {
    /// Sorted by key.
    entries: Vec<(Id, Id)>,
}

impl IdMap {
    /// Reads a field of a message.
    pub fn new(pairs: &[UInt32Pair]) -> IdMap {
        pairs.iter().map(|pair| (Id(pair.first), Id(pair.second))).collect()
    }

    /// The value of a key.
    pub fn get(&self, key: Id) -> Option<Id> {
        self.entries.binary_search_by_key(&key, |entry| entry.0).ok().map(|at| self.entries[at].1)
    }

    /// The entries by ascending key.
    pub fn entries(&self) -> &[(Id, Id)] {
        &self.entries
    }

    /// The values, as the numbers that a message holds.
    pub fn values(&self) -> impl Iterator<Item = u32> + Clone + '_ {
        self.entries.iter().map(|entry| entry.1.0)
    }

    /// The map as a field of a message.
    pub fn to_pairs(&self) -> Vec<UInt32Pair> {
        self.entries
            .iter()
            .map(|&(key, value)| UInt32Pair { first: key.0, second: value.0 })
            .collect()
    }
}

impl FromIterator<(Id, Id)> for IdMap {
    fn from_iter<I: IntoIterator<Item = (Id, Id)>>(pairs: I) -> IdMap {
        let mut entries: Vec<(Id, Id)> = pairs.into_iter().collect();
        // The sort is stable and `dedup` keeps the first, so the last entry must come first.
        entries.reverse();
        entries.sort_by_key(|entry| entry.0);
        entries.dedup_by_key(|entry| entry.0);
        IdMap { entries }
    }
}

/// The second number of every pair, overridden ones included.
pub fn seconds(pairs: &[UInt32Pair]) -> impl Iterator<Item = u32> + Clone + '_ {
    pairs.iter().map(|pair| pair.second)
}

/// Whether a list holds each number below `length` exactly once.
pub(crate) fn is_permutation(list: &[u32], length: usize) -> bool {
    let mut sorted = list.to_vec();
    sorted.sort_unstable();
    sorted.into_iter().eq(0..length as u32)
}
