//! The user's interestingness test.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use anyhow::{Context, Result};
use spirv_fuzz_io::{is_same_file, quoted};
use spirv_fuzz_targets::process;
use tempfile::TempDir;

use crate::console;

pub(crate) struct Test {
    /// A shell script that takes the test's other words and then the module as its arguments.
    script: String,
    arguments: Vec<OsString>,
    limit: Duration,
    /// What the names of candidate files start with, if they are to be kept.
    kept_prefix: Option<OsString>,
    scratch: TempDir,
    started: AtomicUsize,
    timed_out: AtomicUsize,
    last_status: Mutex<Option<ExitStatus>>,
}

impl Test {
    /// The first word is shell text, so that `"python3 test.py"` works, unless it names a file.
    /// The others stay single words.
    pub(crate) fn new(
        words: &[OsString],
        limit: Duration,
        kept_prefix: Option<OsString>,
    ) -> Result<Test> {
        let (first, arguments) = words.split_first().context("the test is empty")?;
        if words.iter().any(|word| word.to_string_lossy().split(' ').any(|part| part == "{}")) {
            console::warn("{} is passed as it is; a test gets the module as its last argument");
        }
        let is_file = Path::new(first).is_file();
        let command = if is_file {
            quoted(std::path::absolute(first)?)
        } else {
            first.to_string_lossy().into_owned()
        };
        let scratch = tempfile::Builder::new()
            .prefix("spirv-fuzz")
            .tempdir()
            .context("cannot make a temporary folder")?;
        let script = format!("{} \"$@\"", command.trim_end());
        let arguments = arguments.to_vec();
        Ok(Test {
            script,
            arguments,
            limit,
            kept_prefix,
            scratch,
            started: 0.into(),
            timed_out: 0.into(),
            last_status: None.into(),
        })
    }

    /// Whether a candidate that is kept under `prefix` may take the place of `file`.
    pub(crate) fn may_keep_as(prefix: &OsStr, file: &Path) -> bool {
        let Ok(file) = file.canonicalize() else { return false };
        let stem = file.file_stem().unwrap_or_default().to_string_lossy();
        // The prefix may itself end in digits.
        let numbers = stem.char_indices().filter_map(|(start, _)| stem[start..].parse().ok());
        numbers.map(|number| candidate(prefix, number)).any(|path| is_same_file(&path, &file))
    }

    /// The test finds `inputs` beside the module, with the extension `.toml`.
    pub(crate) fn is_interesting(&self, module: &[u8], inputs: Option<&str>) -> Result<bool> {
        let prefix = self
            .kept_prefix
            .clone()
            .unwrap_or_else(|| self.scratch.path().join("candidate_").into());
        let path = candidate(&prefix, self.started.fetch_add(1, Ordering::SeqCst));
        let inputs_path = path.with_extension("toml");
        spirv_fuzz_io::write_file(&path, module)?;
        inputs.map(|text| spirv_fuzz_io::write_file(&inputs_path, text.as_bytes())).transpose()?;
        let mut command = Command::new("sh");
        // With `-o -`, standard output is the module's.
        command
            .args(["-c", &self.script, "sh"])
            .args(&self.arguments)
            .arg(&path)
            .stdout(std::io::stderr());
        let finished =
            process::run(&mut command, Some(self.limit)).context("cannot run the test")?;
        if self.kept_prefix.is_none() {
            // The test may have removed it, and the folder goes in the end anyway.
            let _ = std::fs::remove_file(&path);
            let _ = std::fs::remove_file(&inputs_path);
        }
        self.timed_out.fetch_add(usize::from(finished.status.is_none()), Ordering::SeqCst);
        if let Ok(mut last) = self.last_status.lock() {
            *last = finished.status;
        }
        Ok(finished.succeeded())
    }

    /// How the latest test ended, unless it ran out of time.
    pub(crate) fn last_ending(&self) -> Option<String> {
        let status = (*self.last_status.lock().ok()?)?;
        Some(match status.code() {
            Some(126) => "it could not be started (126); it may need chmod +x".to_owned(),
            Some(127) => "a program was not found (127)".to_owned(),
            _ => format!("it ended with {status}"),
        })
    }

    /// `option` is the one that sets the limit.
    pub(crate) fn warn_of_time_outs(&self, option: &str) {
        let count = self.timed_out.swap(0, Ordering::SeqCst);
        if count > 0 {
            console::warn(format!(
                "{} ran out of time; see {option}",
                console::count(count, "test")
            ));
        }
    }

    pub(crate) fn limit(&self) -> Duration {
        self.limit
    }

    /// A folder that is removed with the test.
    pub(crate) fn scratch(&self) -> &Path {
        self.scratch.path()
    }

    /// The test as one shell command that takes the module as its argument.
    pub(crate) fn as_command(&self) -> String {
        let words = ["sh", "-c", &self.script, "sh"]
            .map(quoted)
            .into_iter()
            .chain(self.arguments.iter().map(quoted));
        words.collect::<Vec<String>>().join(" ")
    }
}

fn candidate(prefix: &OsStr, number: usize) -> PathBuf {
    let mut path = prefix.to_owned();
    path.push(format!("{number:04}.spv"));
    path.into()
}
