//! Holds the generator back for a target on which most shaders fail.
//!
//! A hazard names instructions that the generator can do without. Some bugs have no such instruction,
//! and some targets have too many bugs. A smaller shader with fewer features meets fewer of them, so
//! that it gets far enough to show a new one.

use std::collections::HashMap;

use spirv_smith::Features;

use super::tally::Tally;

/// The size settles where about one shader in four fails.
const AFTER_FAILURE: f64 = 0.97;
const AFTER_PASS: f64 = 1.01;
const LEAST_SCALE: f64 = 0.1;
/// A feature is judged once this many shaders have had it, and as many have not.
const ENOUGH_RUNS: u64 = 12;
/// It is left out while shaders pass this many times as often without it.
const TELLING_GAIN: f64 = 2.0;

/// What the generated shaders of one target have shown.
pub(super) struct Restraint {
    scale: f64,
    all: Tally,
    by_feature: HashMap<Features, Tally>,
}

impl Default for Restraint {
    fn default() -> Restraint {
        Restraint { scale: 1.0, all: Tally::default(), by_feature: HashMap::new() }
    }
}

impl Restraint {
    /// Counts a run of a shader that uses some features.
    pub(super) fn count(&mut self, features: Features, has_failed: bool) {
        let factor = if has_failed { AFTER_FAILURE } else { AFTER_PASS };
        self.scale = (self.scale * factor).clamp(LEAST_SCALE, 1.0);
        self.all.count(has_failed);
        for feature in features {
            self.by_feature.entry(feature).or_default().count(has_failed);
        }
    }

    /// The size of a shader, as a fraction of the usual.
    pub(super) fn scale(&self) -> f64 {
        self.scale
    }

    pub(super) fn avoided_features(&self) -> Features {
        Features::all().iter().filter(|&feature| self.mostly_fails(feature)).collect()
    }

    fn mostly_fails(&self, feature: Features) -> bool {
        let with = self.by_feature.get(&feature).copied().unwrap_or_default();
        let without =
            Tally { runs: self.all.runs - with.runs, failures: self.all.failures - with.failures };
        let rates = pass_rate(with).zip(pass_rate(without));
        rates.is_some_and(|(with, without)| with * TELLING_GAIN < without)
    }
}

fn pass_rate(tally: Tally) -> Option<f64> {
    let passes = tally.runs - tally.failures;
    (tally.runs >= ENOUGH_RUNS).then(|| passes as f64 / tally.runs as f64)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shaders_shrink_while_most_fail_and_grow_back() {
        let mut restraint = Restraint::default();
        (0..200).for_each(|run| restraint.count(Features::empty(), run % 2 == 0));
        assert!(restraint.scale() < 0.2, "{}", restraint.scale());
        (0..500).for_each(|run| restraint.count(Features::empty(), run % 10 == 0));
        assert_eq!(restraint.scale(), 1.0);
    }

    #[test]
    fn only_a_feature_that_makes_the_difference_is_avoided() {
        let mut restraint = Restraint::default();
        for run in 0..60 {
            let mut features = Features::SPIRV_1_3;
            features.set(Features::INT64, run % 2 == 0);
            features.set(Features::ATOMICS, run % 3 == 0);
            restraint.count(features, features.contains(Features::INT64));
        }
        assert_eq!(restraint.avoided_features(), Features::INT64);
    }
}
