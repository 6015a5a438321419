//! Reads modules, facts, sequences and lists, as users' tools save them.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use spirv_fuzz_proto::{DecodeError, Fact, Step};
use spirv_fuzz_transformations::{InvalidModule, State};
use spirv_ir::Module;
use walkdir::WalkDir;

use crate::FileError;
use crate::forms::{is_binary_module, parse_module};
use crate::spelling::in_plain_words;

/// No file but a sequence may be larger.
const LARGEST_FILE: u64 = 32 << 20;
/// JSON spends some 15 bytes for each of a binary sequence.
const LARGEST_SEQUENCE: u64 = 128 << 20;

/// A TOML parser takes some 200 bytes for a value or a line, and 1,200 for a key with its table.
/// Each limit has the characters that are counted against it.
const TOML_LIMITS: [(usize, &[u8], &str); 2] =
    [(5_000_000, b",[\n", "values and lines"), (250_000, b"=", "keys")];

/// The bytes of a file, or of standard input for `-`.
fn read_up_to(path: &Path, limit: u64) -> Result<Vec<u8>, FileError> {
    let mut bytes = Vec::new();
    let outcome = if path == Path::new("-") {
        // A second reader would take it for an empty file, which is a valid sequence or list.
        static IS_READ: AtomicBool = AtomicBool::new(false);
        if IS_READ.swap(true, Ordering::SeqCst) {
            return Err(FileError::new(path, "standard input can stand for only one file"));
        }
        std::io::stdin().take(limit + 1).read_to_end(&mut bytes)
    } else {
        File::open(path).and_then(|file| {
            bytes.reserve(file.metadata()?.len().min(limit) as usize + 1);
            file.take(limit + 1).read_to_end(&mut bytes)
        })
    };
    match outcome {
        Ok(length) if length as u64 > limit => {
            Err(FileError::new(path, format!("larger than the limit of {} MiB", limit >> 20)))
        }
        Ok(_) => Ok(bytes),
        Err(error) => Err(FileError::new(path, format!("cannot read it: {error}"))),
    }
}

/// UTF-8, or whatever a byte order mark says. Parsers end a line at LF, so they get that for CR
/// in a file that has no other line ending.
pub(crate) fn decode_text(bytes: &[u8]) -> Result<Cow<'_, str>, &'static str> {
    match encoding_rs::UTF_8.decode(bytes) {
        (_, _, true) => Err("not UTF-8 text, and not UTF-16 with a byte order mark"),
        (text, ..) if text.contains('\n') => Ok(text),
        (text, ..) => Ok(text.replace('\r', "\n").into()),
    }
}

/// The text of a file in UTF-8 or UTF-16.
pub fn read_text(path: &Path) -> Result<String, FileError> {
    let bytes = read_up_to(path, LARGEST_FILE)?;
    Ok(decode_text(&bytes).map_err(|cause| FileError::new(path, cause))?.into_owned())
}

/// The text of a TOML file that can be parsed in a modest amount of memory.
pub fn read_toml_text(path: &Path) -> Result<String, FileError> {
    let text = read_text(path)?;
    for (limit, marks, what) in TOML_LIMITS {
        if text.bytes().filter(|byte| marks.contains(byte)).nth(limit).is_some() {
            return Err(FileError::new(path, format!("more than the limit of {limit} {what}")));
        }
    }
    Ok(text)
}

/// A module as a binary of either byte order, hexadecimal text or assembly. It is not verified.
pub fn read_module(path: &Path) -> Result<Module, FileError> {
    parse_module(&read_up_to(path, LARGEST_FILE)?, path)
        .map_err(|cause| FileError::new(path, cause))
}

/// A module that has passed the verifier.
pub fn read_verified(path: &Path) -> Result<Module, FileError> {
    let module = read_module(path)?;
    module.verify().map_err(|error| FileError::unverified(path, "the module", &error))?;
    Ok(module)
}

/// Refuses a named pipe, a socket or a device, as reading one may wait for ever. A file that is
/// missing is left for its reader to report.
pub fn require_plain_file(path: &Path) -> Result<(), FileError> {
    if fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir()) {
        return Err(FileError::new(path, "it is a pipe or a device, and not a plain file"));
    }
    Ok(())
}

/// A facts file.
pub fn read_facts(path: &Path) -> Result<Vec<Fact>, FileError> {
    let facts = spirv_fuzz_proto::decode_facts(read_text(path)?.as_bytes());
    let facts = facts.map_err(in_plain_words);
    facts.map_err(|error| FileError::new(path, format!("Error reading facts data: {error}")))
}

/// A verified module with its facts, and those facts that do not fit it. The facts are those of
/// `facts`, or else of the `.facts` file beside the module if there is one.
pub fn load_shader(path: &Path, facts: Option<&Path>) -> Result<(State, Vec<Fact>), FileError> {
    let mut state = read_state(path)?;
    let beside = path.with_extension("facts");
    let mut facts =
        facts.or(beside.exists().then_some(&beside)).map_or(Ok(Vec::new()), read_facts)?;
    facts.retain(|fact| !state.add_fact(fact));
    Ok((state, facts))
}

/// A verified module with no facts.
pub fn read_state(path: &Path) -> Result<State, FileError> {
    State::new(read_module(path)?).map_err(|error| match error {
        InvalidModule::Invalid(error) => FileError::unverified(path, "Initial binary", &error),
        other => FileError::new(path, other),
    })
}

/// A sequence, binary or JSON.
pub fn read_sequence(path: &Path) -> Result<Vec<Step>, FileError> {
    let wrong =
        |cause: String| FileError::new(path, format!("Error reading transformations: {cause}"));
    let bytes = read_up_to(path, LARGEST_SEQUENCE)?;
    // Without a byte order mark, only the decoder can tell JSON from a binary sequence.
    let text = encoding_rs::Encoding::for_bom(&bytes)
        .map(|_| decode_text(&bytes))
        .transpose()
        .map_err(|cause| wrong(cause.into()))?;
    let steps = spirv_fuzz_proto::decode_sequence(text.as_deref().map_or(&bytes, str::as_bytes));
    steps.map_err(|error| match error {
        DecodeError::Binary { .. } => {
            wrong(format!("it is neither JSON, which starts with '{{', nor binary: {error}"))
        }
        _ => wrong(in_plain_words(error)),
    })
}

/// The modules in a folder, or the paths in a list file: one to a line, relative to the working
/// directory.
pub fn read_donor_paths(path: &Path) -> Result<Vec<PathBuf>, FileError> {
    if path.is_dir() {
        return files_in(path, &["spv", "spvasm"]);
    }
    let bytes = read_up_to(path, LARGEST_FILE)?;
    if is_binary_module(&bytes) {
        let cause = "this is a module; name a folder of donors, or a file that lists their paths";
        return Err(FileError::new(path, cause));
    }
    let text = decode_text(&bytes).map_err(|cause| FileError::new(path, cause))?;
    Ok(text.lines().map(str::trim).filter(|line| !line.is_empty()).map(PathBuf::from).collect())
}

/// The files with one of these extensions in a folder and below it, sorted. Links to folders are
/// not followed.
pub fn files_in(folder: &Path, extensions: &[&str]) -> Result<Vec<PathBuf>, FileError> {
    let mut found = Vec::new();
    for entry in WalkDir::new(folder).min_depth(1) {
        let entry =
            entry.map_err(|error| FileError::new(folder, format!("cannot list it: {error}")))?;
        let extension = entry.path().extension().unwrap_or_default();
        if !entry.file_type().is_dir() && extensions.iter().any(|wanted| extension == *wanted) {
            require_plain_file(entry.path())?;
            found.push(entry.into_path());
        }
    }
    found.sort();
    Ok(found)
}
