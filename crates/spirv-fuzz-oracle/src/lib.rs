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
mod learning;
pub mod ledger;
mod observation;
mod search;
mod shader;
mod signature;

pub use backtrace::Backtrace;
pub use expectation::{Behaviour, Doubt, Expectation};
pub use judge::{Failure, Verdict, judge, judge_module};
pub use language::Language;
pub use learning::{inputs_hash, learn};
pub use observation::{Artifact, Exit, Observation, Product, StepRun};
pub use search::Search;
pub use shader::{Shader, ShaderFiles};
pub use signature::{
    Signature, Symptom, generalized, is_same_cause, may_be_sanitizer_report, plain_text,
};
