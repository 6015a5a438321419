//! What a reduced case says of its bug.

mod hazard;
mod operations;

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use spirv_reducer::Size;

use crate::reduction::Reduced;
pub(crate) use hazard::{Hazard, Named};

/// What is left of a case when it is reduced. With the message, the frames and the pass of a
/// finding, that tells one bug from another.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Cause {
    /// The operations that matter, each with its type, such as `OpSDiv i32`.
    pub operations: Vec<String>,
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
        Cause {
            operations: operations::list(&reduced.case.module),
            instructions: size.instructions,
            in_functions: size.in_functions,
            tests: reduced.tests,
            seconds: reduced.time.as_secs_f64(),
            is_complete: reduced.is_complete,
        }
    }

    /// The operations without their types, and without those that only carry values to others.
    pub(crate) fn core(&self) -> Vec<&str> {
        operations::core(&self.operations)
    }

    fn families(&self) -> BTreeSet<&str> {
        self.core().into_iter().map(operations::family).collect()
    }

    /// Whether two reduced cases have the same operations, up to types and close relatives.
    pub(crate) fn has_operations_of(&self, other: &Cause) -> bool {
        self.families() == other.families()
    }

    /// Whether it is all arithmetic. Several passes of an optimizer share the code that folds that.
    pub(crate) fn is_expression(&self) -> bool {
        self.core().into_iter().all(operations::is_arithmetic)
    }
}
