//! The files of the project, and those that commands generate.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

/// The root of the checkout.
pub(crate) fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("")
}

pub(crate) fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

pub(crate) fn read_text(path: &Path) -> Result<String> {
    fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))
}

/// The files with one extension in a folder and below it, sorted.
pub(crate) fn with_extension(folder: &Path, extension: &str) -> Result<Vec<PathBuf>> {
    Ok(spirv_fuzz_io::files_in(folder, &[extension])?)
}

/// Writes a generated file or, when checking, fails unless it is current.
pub(crate) fn update(path: &Path, contents: &[u8], check: bool) -> Result<()> {
    if fs::read(path).is_ok_and(|old| old == contents) {
        return Ok(());
    }
    ensure!(!check, "{} is out of date; run the same command without --check", path.display());
    eprintln!("updating {}", path.display());
    Ok(spirv_fuzz_io::write_file(path, contents)?)
}
