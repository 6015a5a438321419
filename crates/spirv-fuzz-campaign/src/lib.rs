//! From a folder of shaders to shrunk, deduplicated reports of compiler bugs.
//!
//! A [`Campaign`] makes variants and tries each on every [`Target`]. A failure becomes a
//! [`Finding`] only if the original passes, the variant is valid, and the failure repeats; a wrong
//! result also needs the interpreter's word that the two are well defined, stable and equivalent.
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
mod clock;
mod dedup;
mod folder;
mod investigate;
mod recheck;
mod shader;
mod signature;
mod targets;
mod trial;

pub use campaign::{Campaign, Shard};
pub use dedup::{Group, deduplicate, telling_kinds};
pub use folder::{Finding, Summary, TargetSummary, merge};
pub use recheck::{Recheck, Status};
#[doc(hidden)]
pub use shader::{Behaviour, Shader};
pub use signature::Symptom;
pub use targets::Target;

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

impl Error {
    fn target(name: &str, cause: impl ToString) -> Error {
        Error::Target { name: name.to_owned(), cause: cause.to_string() }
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
    spirv_fuzz_io::process::handle_interrupts();
}

/// The data behind a lock stays usable after a panic: a campaign outlives those.
fn locked<T>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}
