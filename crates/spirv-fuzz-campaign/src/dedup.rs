//! Groups failures that have no message, by the kinds of transformation that expose them.
//!
//! The method is that of Donaldson et al. (PLDI 2021): shrunk sequences that share no kind are
//! likely to expose different bugs.

use std::collections::BTreeSet;

use spirv_fuzz_proto::{Kind, Step};
use spirv_fuzz_replay::is_enabling;

/// Sequences that probably expose one bug, by their positions in the list given.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Group {
    /// The one to look at.
    pub representative: usize,
    /// Those that share a kind with it.
    pub set_aside: Vec<usize>,
}

/// The kinds of a shrunk sequence, without those that merely enable others. If it has only such
/// kinds, it is they that tell.
pub fn telling_kinds(steps: &[Step]) -> BTreeSet<Kind> {
    let kinds = steps.iter().map(Step::kind);
    let telling: BTreeSet<Kind> = kinds.clone().filter(|&kind| !is_enabling(kind)).collect();
    if telling.is_empty() { kinds.collect() } else { telling }
}

/// Takes the set with the fewest kinds, sets aside those that share a kind with it, and repeats.
/// Ties go to the earlier set.
pub fn deduplicate<T: Ord>(sets: &[BTreeSet<T>]) -> Vec<Group> {
    let mut left: Vec<usize> = (0..sets.len()).collect();
    left.sort_by_key(|&position| sets[position].len());
    let mut groups = Vec::new();
    while let Some((&representative, others)) = left.split_first() {
        let is_alike = |other: &usize| {
            sets[*other] == sets[representative] || !sets[*other].is_disjoint(&sets[representative])
        };
        let set_aside;
        (set_aside, left) = others.iter().copied().partition(is_alike);
        groups.push(Group { representative, set_aside });
    }
    groups
}

#[cfg(test)]
mod tests {
    use spirv_fuzz_proto::steps::{AddTypeBoolean, MergeBlocks};

    use super::*;

    #[test]
    fn the_fewest_kinds_go_first() {
        let sets = ["abc", "cd", "a", "de", "e", "", ""].map(|kinds| kinds.chars().collect());
        let groups: Vec<_> = deduplicate(&sets)
            .into_iter()
            .map(|group| (group.representative, group.set_aside))
            .collect();
        assert_eq!(groups, [(5, vec![6]), (2, vec![0]), (4, vec![3]), (1, vec![])]);
    }

    #[test]
    fn enabling_kinds_count_only_when_alone() {
        let steps: [Step; 2] = [AddTypeBoolean::default().into(), MergeBlocks::default().into()];
        assert_eq!(telling_kinds(&steps), [Kind::MergeBlocks].into());
        assert_eq!(telling_kinds(&steps[..1]), [Kind::AddTypeBoolean].into());
    }
}
