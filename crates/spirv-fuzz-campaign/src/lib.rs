//! From a folder of shaders to shrunk, deduplicated reports of compiler bugs.
//!
//! A [`Campaign`] makes variants and tries each on every [`Target`]. A failure becomes a
//! [`Finding`] only if the original passes, the variant is valid, and the failure repeats; a wrong
//! result also needs the interpreter's word that the two are well defined, stable and equivalent.
//!
//! A program that uses a Vulkan target must call `spirv_fuzz_vulkan::serve_if_worker` first.

mod backtrace;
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
pub use recheck::{Status, recheck};
#[doc(hidden)]
pub use shader::{Behaviour, Shader};
pub use signature::Symptom;
pub use targets::Target;

/// Why a campaign cannot start or go on.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file cannot be read or written.
    #[error(transparent)]
    File(#[from] spirv_fuzz_io::FileError),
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

/// The data behind a lock stays usable after a panic: a campaign outlives those.
fn locked<T>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}
