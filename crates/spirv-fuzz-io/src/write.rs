//! Writes files so that none is ever left half written.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use spirv_fuzz_proto::{Step, encode_sequence, write_sequence_json};
use spirv_ir::Module;
use tempfile::NamedTempFile;

use crate::FileError;

#[derive(Clone, Copy)]
enum Contents<'a> {
    Bytes(&'a [u8]),
    /// It is many times as large as its steps, so it is written as it is made.
    JsonSequence(&'a [Step]),
}

impl Contents<'_> {
    fn write_to(self, out: &mut dyn Write) -> io::Result<()> {
        match self {
            Contents::Bytes(bytes) => out.write_all(bytes).and_then(|()| out.flush()),
            Contents::JsonSequence(steps) => write_sequence_json(steps, out),
        }
    }
}

/// Replaces one file. `-` is standard output.
pub fn write_file(path: &Path, contents: &[u8]) -> Result<(), FileError> {
    write_all(&[(path, contents)])
}

/// Replaces several files. All are written beside their places before any takes its place, so a
/// full disk leaves the old set whole.
pub fn write_all(files: &[(&Path, &[u8])]) -> Result<(), FileError> {
    replace_all(files.iter().map(|&(path, bytes)| (path, Contents::Bytes(bytes))).collect())
}

fn replace_all(files: Vec<(&Path, Contents<'_>)>) -> Result<(), FileError> {
    let wrong =
        |path: &Path, error: io::Error| FileError::new(path, format!("cannot write it: {error}"));
    let mut staged = Vec::new();
    for (path, contents) in files {
        staged.extend(stage(path, contents).map_err(|error| wrong(path, error))?);
    }
    staged.into_iter().try_for_each(|(file, place)| {
        file.persist(&place).map(drop).map_err(|error| wrong(&place, error.error))
    })
}

/// Whether a path is no place for a file: `-`, a device, a pipe, or the name of an open
/// descriptor, even one that leads to a file. It cannot be replaced, and nothing goes beside it.
pub fn is_stream(path: &Path) -> bool {
    let names = ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc/self/fd"];
    path == Path::new("-")
        || names.iter().any(|name| path.starts_with(name))
        || fs::metadata(path).is_ok_and(|existing| !existing.is_file())
}

/// Streams are written at once.
fn stage(path: &Path, contents: Contents<'_>) -> io::Result<Option<(NamedTempFile, PathBuf)>> {
    if path == Path::new("-") {
        return contents.write_to(&mut io::stdout().lock()).map(|()| None);
    }
    if is_stream(path) {
        return contents.write_to(&mut fs::File::create(path)?).map(|()| None);
    }
    let existing = fs::metadata(path).ok();
    let place = if existing.is_some() { path.canonicalize()? } else { path.to_owned() };
    let folder =
        place.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // Opened by hand, so that it gets the usual permissions and errors do not name it.
    let open = |name: &Path| fs::OpenOptions::new().write(true).create_new(true).open(name);
    let mut file = tempfile::Builder::new().prefix(".spirv-fuzz").make_in(folder, open)?;
    contents.write_to(file.as_file_mut())?;
    if let Some(existing) = existing {
        file.as_file().set_permissions(existing.permissions())?;
    }
    Ok(Some((file, place)))
}

/// The binary and the JSON sequence that go with a module.
pub fn sequence_paths(module: &Path) -> [PathBuf; 2] {
    ["transformations", "transformations_json"].map(|extension| module.with_extension(extension))
}

/// Writes a module and both forms of its sequence. A sequence file that is one of `keep` is left
/// alone, and so are both if the module goes to a device such as `/dev/null`.
pub fn write_variant(
    path: &Path,
    module: &Module,
    steps: &[Step],
    keep: &[PathBuf],
) -> Result<(), FileError> {
    let module = module.to_bytes();
    let binary = encode_sequence(steps);
    let [binary_path, json_path] = sequence_paths(path);
    let mut files: Vec<(&Path, Contents<'_>)> =
        vec![(&binary_path, Contents::Bytes(&binary)), (&json_path, Contents::JsonSequence(steps))];
    // SPIRV-Tools writes `-.transformations`, and scripts may rely on it.
    let is_device = is_stream(path) && path != Path::new("-");
    files.retain(|file| !is_device && !keep.iter().any(|kept| is_same_file(kept, file.0)));
    files.push((path, Contents::Bytes(&module)));
    replace_all(files)
}

/// Whether two outputs would go to one file, which need not exist yet.
pub fn is_same_place(a: &Path, b: &Path) -> bool {
    let a = Path::new(".").join(a);
    let b = Path::new(".").join(b);
    let is_same_folder = a.parent().zip(b.parent()).is_some_and(|(a, b)| is_same_file(a, b));
    is_same_file(&a, &b) || (is_same_folder && a.file_name() == b.file_name())
}

/// Whether two paths lead to one existing file.
pub fn is_same_file(a: &Path, b: &Path) -> bool {
    // That takes one system call, where resolving a path takes one for each of its parts.
    let size = |path: &Path| fs::metadata(path).map(|found| found.len()).ok();
    let may_be = size(b).is_some_and(|of_b| size(a) == Some(of_b));
    may_be && b.canonicalize().is_ok_and(|b| a.canonicalize().is_ok_and(|a| a == b))
}
