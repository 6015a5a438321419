//! What a reduced case says of its bug.

mod hazard;
mod oddity;
mod operations;

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use spirv_fuzz_oracle::Symptom;
use spirv_reducer::Size;

use crate::case::Case;
use crate::reduction::Reduced;
pub(crate) use hazard::{Hazard, OperationIndex};
use oddity::Oddity;

/// What is left of a case when it is reduced. With the message, the frames and the pass of a
/// finding, that tells one bug from another.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Cause {
    /// The operations that matter, each with its type, such as `OpSDiv i32`.
    pub operations: Vec<String>,
    /// The one of them that a validator names in the output. Mostly it only uses what is wrong.
    #[serde(default)]
    user: Option<String>,
    /// What tells its bug better than the operations do.
    #[serde(default)]
    oddity: Option<Oddity>,
    /// The number of instructions of the reduced module.
    pub instructions: usize,
    /// How many of those are in functions.
    pub in_functions: usize,
    /// The number of tests that reducing took.
    pub tests: usize,
    /// The seconds that it took.
    pub seconds: f64,
    /// False if the time ran out first. The operations then say little.
    pub is_complete: bool,
}

impl Cause {
    pub(crate) fn of(reduced: &Reduced) -> Cause {
        let size = Size::of(&reduced.case.module);
        let operations = operations::list(&reduced.case.module);
        Cause {
            user: named_by_validator(&reduced.case, &operations),
            operations,
            oddity: Oddity::of(&reduced.case.module, reduced.case.symptom()),
            instructions: size.instructions,
            in_functions: size.in_functions,
            tests: reduced.tests,
            seconds: reduced.time.as_secs_f64(),
            is_complete: reduced.is_complete,
        }
    }

    /// The operations without their types, and without those that only carry values to others.
    pub(crate) fn core(&self) -> Vec<&str> {
        let all = || self.operations.iter().map(|operation| operations::without_type(operation));
        let others = operations::core(all().filter(|&name| Some(name) != self.user.as_deref()));
        let says_more = others.first().is_some_and(|first| !operations::is_plumbing(first));
        if says_more { others } else { operations::core(all()) }
    }

    fn families(&self) -> BTreeSet<&str> {
        self.core().into_iter().map(operations::family).collect()
    }

    /// Whether two reduced cases have the same operations, up to types and close relatives. Where
    /// all of them only carry values, one case may have needed more of those to reach the bug.
    pub(crate) fn has_operations_of(&self, other: &Cause) -> bool {
        let ours = self.families();
        let theirs = other.families();
        let are_carriers = ours.union(&theirs).all(|name| operations::rank(name) > 0);
        let are_nested =
            !ours.is_disjoint(&theirs) && (ours.is_subset(&theirs) || theirs.is_subset(&ours));
        ours == theirs || (are_carriers && are_nested)
    }

    /// Whether it is an expression, and the other has its operations and more.
    pub(crate) fn is_part_of(&self, other: &Cause) -> bool {
        let ours = self.families();
        self.is_expression() && !ours.is_empty() && ours.is_subset(&other.families())
    }

    /// Whether both need one oddity. One of values counts only in an expression.
    pub(crate) fn has_oddity_of(&self, other: &Cause) -> bool {
        let are_expressions = self.is_expression() && other.is_expression();
        let is_telling = |oddity: &Oddity| are_expressions || !oddity.needs_an_expression();
        self.oddity.as_ref().is_some_and(is_telling) && self.oddity == other.oddity
    }

    /// Whether both are refused for the result of the same operation, with whatever message.
    pub(crate) fn has_mistyped_source_of(&self, other: &Cause) -> bool {
        matches!(self.oddity, Some(Oddity::Mistyped(_))) && self.has_oddity_of(other)
    }

    /// Whether it is all arithmetic. Several passes of an optimizer share the code that folds that.
    pub(crate) fn is_expression(&self) -> bool {
        self.core().into_iter().all(operations::is_arithmetic)
    }
}

fn named_by_validator(case: &Case, operations: &[String]) -> Option<String> {
    let instruction = case.failure.log.lines().rfind(|line| !line.trim().is_empty())?;
    let mut names = operations.iter().map(|operation| operations::without_type(operation));
    let name = names.rfind(|&name| instruction.split_whitespace().any(|word| word == name))?;
    (case.symptom() == Symptom::InvalidOutput).then(|| name.to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn stored(operation: &str) -> Cause {
        Cause {
            operations: vec![format!("{operation} u32"), "OpStore u32".to_owned()],
            user: None,
            oddity: None,
            instructions: 25,
            in_functions: 7,
            tests: 40,
            seconds: 1.0,
            is_complete: true,
        }
    }

    #[test]
    fn operations_that_differ_only_in_sign_or_direction_are_one_cause() {
        let are_one = |a, b| stored(a).has_operations_of(&stored(b));
        assert!(are_one("OpAtomicSMax", "OpAtomicUMin"));
        assert!(are_one("OpConvertSToF", "OpConvertUToF"));
        assert!(!are_one("OpAtomicSMax", "OpAtomicIAdd"));
        assert!(!are_one("OpAtomicSMax", "SMax"));
    }
}
