//! A case: a module made from an original, on which a target fails.

use std::path::Path;
use std::sync::Arc;

use spirv_fuzz_io::FileError;
use spirv_fuzz_oracle::{Backtrace, Failure, Shader, Signature, Symptom};
use spirv_fuzz_proto::Step;
use spirv_fuzz_targets::{TargetSpec, share_code};
use spirv_fuzz_vulkan::Depth;
use spirv_ir::Module;

use crate::Finding;
use crate::original::Original;

/// A module that a target fails on.
#[derive(Clone)]
pub(crate) struct Case {
    pub original: Arc<Original>,
    pub seed: u32,
    /// It was seen on the unmodified shader, and not on a variant.
    pub is_original: bool,
    /// It is a generated shader with no steps, so there is no original that passes.
    pub is_generated: bool,
    /// It was seen on a variant of a generated shader that passes.
    pub is_variant_of_generated: bool,
    pub steps: Vec<Step>,
    /// The number of steps before shrinking.
    pub unshrunk: usize,
    pub module: Module,
    /// What stands for the target's `{options}`.
    pub options: Vec<String>,
    pub failure: Box<Failure>,
    pub backtrace: Option<Backtrace>,
    /// How far a driver must take it to fail.
    pub depth: Option<Depth>,
    /// The first pass of an optimizer that goes wrong.
    pub pass: Option<String>,
    /// It is a later pass that crashes, on what that one has left.
    pub is_aftermath: bool,
    pub shrinking: Shrinking,
    /// It is stored, and only a `spirv-val` can tell whether it is fixed.
    pub needs_validator: bool,
}

/// Whether two failures stem from one pass, or from two that share their code, or both from none.
pub(crate) fn is_same_pass(a: &Option<String>, b: &Option<String>) -> bool {
    a.as_ref().zip(b.as_ref()).map_or(a == b, |(a, b)| share_code(a, b))
}

/// How far shrinking has come.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Shrinking {
    /// It has not begun, or the time ran out. A later run can go on with it.
    Unfinished,
    /// It gave up.
    Stopped,
    /// No step can be removed.
    Minimal,
}

impl Case {
    /// A failure of the unmodified shader.
    pub(crate) fn of_original(original: &Arc<Original>, seed: u32, failure: Box<Failure>) -> Case {
        Case {
            original: original.clone(),
            seed,
            is_original: true,
            is_generated: false,
            is_variant_of_generated: false,
            steps: Vec::new(),
            unshrunk: 0,
            module: original.shader.module().clone(),
            options: Vec::new(),
            depth: failure.depth,
            failure,
            backtrace: None,
            pass: None,
            is_aftermath: false,
            shrinking: Shrinking::Unfinished,
            needs_validator: false,
        }
    }

    /// Reads the case of a record from its folder. Of the failure, only the record's part is known.
    pub(crate) fn load(folder: &Path, record: &Finding) -> Result<Case, FileError> {
        let mut shader = Shader::load(&folder.join("original.spv"), None)?;
        shader.path = record.shader.clone().into();
        let signature = Signature {
            symptom: record.symptom.inner(),
            text: record.signature.clone(),
            title: record.title(),
            former: record.former_signature().to_owned(),
            is_bare: record.is_bare(),
        };
        let log = spirv_fuzz_io::read_text(&folder.join("log.txt")).unwrap_or_default();
        let failure = Failure {
            signature,
            step: 0,
            tool: record.tool.clone(),
            depth: None,
            log,
            actual: None,
            artifacts: Vec::new(),
        };
        Ok(Case {
            is_original: record.is_original,
            is_generated: record.is_generated,
            is_variant_of_generated: record.is_variant_of_generated,
            unshrunk: record.unshrunk_steps,
            needs_validator: record.symptom == crate::Symptom::InvalidOutput
                && record.had_validator != Some(false),
            // It is not made again from the steps: the target must get the very bytes that it failed on.
            module: spirv_fuzz_io::read_verified(&folder.join("variant.spv"))?,
            options: record.options.clone(),
            depth: record.depth,
            ..Case::of_original(&Arc::new(Original::new(shader)), record.seed, Box::new(failure))
        })
    }

    /// The same with its steps, for shrinking.
    pub(crate) fn load_with_steps(folder: &Path, record: &Finding) -> Result<Case, FileError> {
        let steps = spirv_fuzz_io::read_sequence(&folder.join("variant.transformations"))?;
        Ok(Case { steps, ..Case::load(folder, record)? })
    }

    pub(crate) fn symptom(&self) -> Symptom {
        self.failure.signature.symptom
    }

    /// A target with a list of options does next to nothing without any, and would pass every case.
    pub(crate) fn says_something_of(&self, target: &TargetSpec) -> bool {
        !target.takes_options() || !target.known_options(&self.options).is_empty()
    }

    /// A tool may refuse some options for a whole class of shaders. A driver may refuse no state.
    pub(crate) fn may_refuse_options(&self, target: &TargetSpec) -> bool {
        self.symptom() == Symptom::Rejection && target.takes_options() && !self.options.is_empty()
    }

    pub(crate) fn is_hang(&self) -> bool {
        self.symptom() == Symptom::Hang
    }

    /// Whether another failure looks like this one.
    pub(crate) fn is_like(&self, other: &Failure) -> bool {
        other.signature.matches(self.symptom(), &self.failure.signature.text)
    }

    /// Takes a fresh failure that is like its own. The text stays, as it may know of random words.
    pub(crate) fn refresh(&mut self, mut failure: Box<Failure>) {
        failure.signature.text = std::mem::take(&mut self.failure.signature.text);
        self.failure = failure;
    }

    /// Whether another case with a like failure goes wrong in the same place, as far as that is
    /// known of this one and its message does not say it.
    pub(crate) fn is_in_same_place(&self, other: &Case) -> bool {
        if self.is_told_by_frames() {
            return Backtrace::is_same_crash(&self.frames(), &other.frames());
        }
        !self.is_told_by_pass() || is_same_pass(&self.pass, &other.pass)
    }

    pub(crate) fn is_told_by_frames(&self) -> bool {
        self.failure.signature.is_bare && !self.frames().is_empty() && !self.is_aftermath
    }

    /// A validator's message says what is wrong with an output, and not which pass made it so.
    pub(crate) fn is_told_by_pass(&self) -> bool {
        self.pass.is_some()
            && (self.failure.signature.is_bare || self.symptom() == Symptom::InvalidOutput)
    }

    /// The functions in which it crashes, innermost first.
    pub(crate) fn frames(&self) -> Vec<String> {
        self.backtrace.as_ref().map(Backtrace::functions).unwrap_or_default()
    }
}
