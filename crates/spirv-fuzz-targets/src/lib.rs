//! The compilers and drivers under test, and the processes that run them.
//!
//! A [`TargetSpec`] is plain data, whether it comes from a command line, a configuration, a preset
//! or a stored finding. An [`Executor`] runs one on a module and reports what it saw. Judging that is
//! the work of `spirv-fuzz-oracle`.
//!
//! This crate serves the other crates of spirv-fuzz, and may change in any release.

mod action;
mod command_line;
mod config;
mod debugger;
mod executor;
mod options;
mod presets;
pub mod process;
mod script;
mod sources;
mod spec;
mod validator;
mod version;
mod wrappers;

pub use action::{Action, Driver};
pub use command_line::{on_this_machine, parse};
pub use config::{Config, duration};
pub use executor::{BadPass, Executor, Job, share_code, task_of, worker_command};
pub use presets::{PRESETS, preset_text};
pub use script::Script;
pub use sources::{compile_source, source_extensions, source_stage};
pub use spec::{Step, TargetSpec};
pub use validator::{Invalid, Validator, age_warning, invalidity};
pub use version::program_version;

/// Why a target cannot be used.
#[derive(Clone, Debug, thiserror::Error)]
#[error("target '{name}': {cause}")]
pub struct TargetError {
    /// The target.
    pub name: String,
    /// The cause, in words.
    pub cause: String,
}

impl TargetError {
    fn new(name: &str, cause: impl ToString) -> TargetError {
        TargetError { name: name.to_owned(), cause: cause.to_string() }
    }
}
