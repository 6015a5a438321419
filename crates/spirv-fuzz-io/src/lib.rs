//! The files of the `spirv-fuzz` tools. Every error names its file.
//!
//! This crate serves the other crates of spirv-fuzz, and may change in any release.

mod diff;
mod forms;
mod inputs;
mod listing;
mod picture;
mod read;
mod spelling;
mod write;

use std::path::{Path, PathBuf};

pub use diff::assembly_diff;
pub use inputs::{add_uniform_facts, read_inputs, uniform_fact, value_in};
pub use listing::{assembler_options, listing};
pub use picture::{encode_png, png};
pub use read::{
    files_in, load_shader, read_donor_paths, read_facts, read_module, read_sequence, read_state,
    read_text, read_toml_text, read_verified, require_plain_file,
};
pub use spelling::suggestion;
pub use write::{
    is_same_file, is_same_place, is_stream, sequence_paths, write_all, write_file, write_variant,
};

/// What is wrong with a file.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{}: {cause}", path.display())]
#[non_exhaustive]
pub struct FileError {
    /// The file.
    pub path: PathBuf,
    /// The cause, in words.
    pub cause: String,
}

impl FileError {
    /// An error about `path`.
    pub fn new(path: &Path, cause: impl ToString) -> FileError {
        FileError { path: path.to_owned(), cause: cause.to_string() }
    }

    /// The verifier refused the module at `path`, which the message calls `subject`. One that is
    /// only not supported may well be valid, and is not called invalid.
    pub fn unverified(path: &Path, subject: &str, error: &spirv_ir::VerifyError) -> FileError {
        if error.is_unsupported() {
            return FileError::new(path, error);
        }
        FileError::new(path, format!("{subject} is invalid: {error}"))
    }
}

/// A word that a POSIX shell reads as exactly this text.
pub fn quoted(text: impl AsRef<std::ffi::OsStr>) -> String {
    shell_words::quote(&text.as_ref().to_string_lossy()).into_owned()
}
