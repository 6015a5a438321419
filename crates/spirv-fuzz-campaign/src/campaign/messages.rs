//! What the coordinator and the workers tell each other. Targets and originals are named by their
//! positions in the context.

use std::path::PathBuf;
use std::time::Duration;

use spirv_fuzz_oracle::Verdict;
use spirv_fuzz_oracle::ledger::Spent;

use crate::Features;
use crate::case::Case;
use crate::cause::Hazard;
use crate::clock::Halt;
use crate::folder::{OwnFailure, Shelf};
use crate::generated::{Probed, Recipe};
use crate::investigate::Conclusion;
use crate::original::Unfit;
use crate::{Finding, Sighting};

pub(super) enum Task {
    /// Try the case of a stored finding on the targets that could have its bug.
    Revisit { finding: Box<Finding>, folder: PathBuf },
    /// Validate an original and try it on every target. `seed` is the one that waits for this.
    Examine { original: usize, seed: u32 },
    /// Make a variant that may use some features, and try it on some targets.
    Try { original: usize, seed: u32, aims: Vec<Aim>, features: Features },
    /// Find out which features of generated shaders a target has.
    Probe { target: usize },
    /// Generate a shader for each of some targets, and try it there.
    Generate { seed: u32, recipes: Vec<Recipe> },
    /// Confirm, shrink and reduce a failure.
    Investigate {
        suspect: Box<Suspect>,
        known: Vec<Finding>,
        rounds: usize,
        reduction_time: Option<Duration>,
    },
}

impl Task {
    pub(super) fn is_follow_up(&self) -> bool {
        matches!(self, Task::Investigate { .. })
    }
}

/// A target that is to get a variant.
pub(super) struct Aim {
    pub target: usize,
    /// It gets the variant without the steps of these kinds.
    pub avoided_kinds: Vec<String>,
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
    /// It is a known bug, and is reduced to learn how it came about.
    pub is_lesson: bool,
    pub source: Source,
    /// The position of the shader that it was made from, if this run was given that.
    pub given_shader: Option<usize>,
}

pub(super) enum Event {
    /// A target has run on an original or a variant.
    Ran(Box<Run>),
    /// A worker is free again.
    Done { task: Task, answer: Result<Answer, Halt>, spent: Spent },
}

/// What a target has run on.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Tested {
    /// The given shader at this position, unmodified.
    Original(usize),
    /// One of the given shader at this position.
    Variant(usize),
    /// A generated shader, unmodified. It is counted among the variants.
    Generated,
    VariantOfGenerated,
}

/// Where shaders come from.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Source {
    Given,
    Generator,
}

impl Tested {
    /// The position of the given shader that it is, or that it was made from.
    pub(super) fn given_shader(self) -> Option<usize> {
        match self {
            Tested::Original(position) | Tested::Variant(position) => Some(position),
            Tested::Generated | Tested::VariantOfGenerated => None,
        }
    }

    pub(super) fn source(self) -> Source {
        if self.given_shader().is_some() { Source::Given } else { Source::Generator }
    }
}

pub(super) struct Run {
    pub tested: Tested,
    pub target: usize,
    pub verdict: Verdict,
    /// If the verdict is a failure.
    pub case: Option<Case>,
    /// If the shader is generated.
    pub makeup: Option<Makeup>,
    /// The name of a finding without whose trigger the case passes.
    pub explanation: Option<String>,
    pub time: Duration,
}

/// What a generated shader has that may make a target fail.
pub(super) struct Makeup {
    pub features: Features,
    /// Those of known bugs.
    pub hazards: Vec<Hazard>,
}

impl Run {
    pub(super) fn new(tested: Tested, target: usize, verdict: Verdict, case: Option<Case>) -> Run {
        Run { tested, target, verdict, case, makeup: None, explanation: None, time: Duration::ZERO }
    }
}

pub(super) enum Answer {
    /// The runs have said all.
    Finished,
    Unfit(Unfit),
    Probed(Box<Probed>),
    Sightings(Vec<Sighting>),
    Concluded(Conclusion),
    /// A stored case cannot be used, for this reason.
    Unusable(String),
    Panicked(OwnFailure),
}
