//! What a shader must compute, and the judge of what a target did with it.
//!
//! An [`Expectation`] comes from the interpreter and an [`Observation`] from running a target.
//! [`judge`] compares the two. It starts no process and reads no file, so the same pair always gets
//! the same [`Verdict`].
//!
//! This crate serves the other crates of spirv-fuzz, and may change in any release.

mod backtrace;
mod expectation;
mod judge;
mod language;
mod observation;
mod shader;
mod signature;

pub use backtrace::Backtrace;
pub use expectation::{Behaviour, Doubt, Expectation};
pub use judge::{Failure, Verdict, judge};
pub use language::Language;
pub use observation::{Artifact, Exit, Observation, Product, StepRun};
pub use shader::Shader;
pub use signature::{Signature, Symptom, generalized, is_same_cause, plain_text};
