//! From a folder of shaders to reduced, deduplicated reports of compiler bugs.
//!
//! A [`Campaign`] tries given or generated shaders, and variants of them, on every [`Target`].
//! A failure becomes a
//! [`Finding`] only if the module is valid and the failure repeats; a wrong result also needs the
//! interpreter's word that the module is well defined and stable. Every run ends in one counted
//! [`Outcome`], and [`Summary::doubts`] says when a run without findings proves little.
//!
//! A program that uses a Vulkan target must call `spirv_fuzz_vulkan::serve_if_worker` first.
//!
//! ```
//! use spirv_fuzz_campaign::{Campaign, Target};
//!
//! # let folder = tempfile::tempdir()?;
//! # let (shaders, out) = (folder.path().join("empty.spvasm"), folder.path().join("run"));
//! # std::fs::write(&shaders, r#"OpCapability Shader
//! #     OpMemoryModel Logical GLSL450
//! #     OpEntryPoint GLCompute %main "main"
//! #     OpExecutionMode %main LocalSize 1 1 1
//! #     %void = OpTypeVoid
//! #     %signature = OpTypeFunction %void
//! #     %main = OpFunction %void None %signature
//! #     %entry = OpLabel
//! #     OpReturn
//! #     OpFunctionEnd"#)?;
//! // A "compiler" that never fails.
//! let mut campaign = Campaign::new(vec![shaders], Target::parse("true {}")?, out);
//! campaign.count = Some(2);
//! let summary = campaign.run(|so_far| println!("{} variants", so_far.variants))?;
//! assert_eq!((summary.variants, summary.findings.len()), (2, 0));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod campaign;
mod case;
mod cause;
mod clock;
mod conclusion;
mod dedup;
mod folder;
mod generated;
mod investigate;
mod original;
mod recheck;
mod records;
mod reduce;
mod reduction;
mod retry;
mod symptom;
mod target;
mod trial;

pub use campaign::{Campaign, Shard};
pub use cause::Cause;
pub use dedup::{Group, deduplicate, telling_kinds};
pub use folder::{junit_of_error, merge};
pub use recheck::{Recheck, Rechecked};
pub use records::{
    Activity, Extent, Finding, Outcome, ShaderGroup, Sighting, Standing, State, Summary, Tallies,
    Tally, TargetSummary,
};
pub use reduce::{Reduce, Reducing};
pub use retry::Status;
pub use spirv_smith::Features;
pub use symptom::Symptom;
pub use target::{Description, Target};

/// Why a campaign cannot start or go on.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file cannot be read or written.
    #[error("{}: {cause}", path.display())]
    #[non_exhaustive]
    File {
        /// The file.
        path: std::path::PathBuf,
        /// The cause, in words.
        cause: String,
    },
    /// A target cannot be used.
    #[error("target '{name}': {cause}")]
    #[non_exhaustive]
    Target {
        /// The target.
        name: String,
        /// The cause, in words.
        cause: String,
    },
    /// Anything else, in words.
    #[error("{0}")]
    Other(String),
}

#[doc(hidden)]
impl From<spirv_fuzz_targets::TargetError> for Error {
    fn from(error: spirv_fuzz_targets::TargetError) -> Error {
        Error::Target { name: error.name, cause: error.cause }
    }
}

#[doc(hidden)]
impl From<spirv_fuzz_io::FileError> for Error {
    fn from(error: spirv_fuzz_io::FileError) -> Error {
        Error::File { path: error.path, cause: error.cause }
    }
}

/// From now on, Ctrl-C or a termination request ends a campaign early, with its results saved. It
/// installs a signal handler for the whole process.
pub fn handle_interrupts() {
    spirv_fuzz_targets::process::handle_interrupts();
}

/// The data behind a lock stays usable after a panic: a campaign outlives those.
fn locked<T>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}
