//! What the coordinator and the workers tell each other. Targets and originals are named by their
//! positions in the context.

use std::path::PathBuf;
use std::time::Duration;

use spirv_fuzz_oracle::Verdict;

use crate::case::{Case, Unfit};
use crate::clock::Halt;
use crate::folder::{OwnFailure, Shelf};
use crate::investigate::Conclusion;
use crate::{Finding, Sighting};

pub(super) enum Task {
    /// Try the case of a stored finding on the targets that could have its bug.
    Revisit { finding: Box<Finding>, folder: PathBuf },
    /// Validate an original and try it on every target. `seed` is the one that waits for this.
    Examine { original: usize, seed: u32 },
    /// Make a variant and try it on some targets.
    Try { original: usize, seed: u32, targets: Vec<usize> },
    /// Confirm, shrink and reduce a failure.
    Investigate {
        suspect: Box<Suspect>,
        known: Vec<Finding>,
        rounds: usize,
        reduction_time: Option<Duration>,
    },
}

/// A failure that is on disk and waits to be followed up.
pub(super) struct Suspect {
    pub record: Finding,
    /// That of pending failures, or that of findings for one that is not yet shrunk.
    pub shelf: Shelf,
    pub folder: PathBuf,
    pub target: usize,
    /// `None` if an earlier run left it.
    pub case: Option<Case>,
}

pub(super) enum Event {
    /// A target has run on an original or a variant.
    Ran(Box<Run>),
    /// A worker is free again.
    Done { task: Task, answer: Result<Answer, Halt>, time: Duration },
}

pub(super) struct Run {
    pub original: usize,
    pub target: usize,
    pub is_original: bool,
    pub verdict: Verdict,
    /// If the verdict is a failure.
    pub case: Option<Case>,
    pub time: Duration,
}

pub(super) enum Answer {
    /// The runs have said all.
    Ran,
    Unfit(Unfit),
    Sightings(Vec<Sighting>),
    Concluded(Conclusion),
    /// A stored case cannot be used, for this reason.
    Unusable(String),
    Panicked(OwnFailure),
}
