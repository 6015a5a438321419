//! Which release of a program is under test.

use std::ffi::OsStr;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use crate::process;

const PATIENCE: Duration = Duration::from_secs(2);
const LONGEST: usize = 200;

/// The first line of what a program says its version is.
pub fn program_version(program: &Path) -> String {
    version_of(program, || Command::new(program))
}

/// The same for a program that is started in a way of its own, such as through a wrapper.
pub(crate) fn version_of(program: &Path, start: impl Fn() -> Command) -> String {
    let ask = |flag: &str| {
        let line = first_line_of(start().arg(flag))?;
        line.contains(|c: char| c.is_ascii_digit()).then_some(line)
    };
    ask("--version")
        .or_else(|| ask("--revision"))
        .or_else(|| package_version(program))
        .unwrap_or_else(|| "unknown".to_owned())
}

/// The first line that a command prints, if it succeeds.
pub(crate) fn first_line_of(command: &mut Command) -> Option<String> {
    let answer = spirv_fuzz_oracle::plain_text(&answer_of(command)?);
    Some(answer.lines().next()?.trim().chars().take(LONGEST).collect())
}

/// The Debian package that installed a program, for those that do not tell their version.
fn package_version(program: &Path) -> Option<String> {
    let query =
        |flag: &str, subject: &OsStr| answer_of(Command::new("dpkg-query").arg(flag).arg(subject));
    let owner = query("--search", which::which(program).ok()?.as_os_str())?;
    Some(query("--show", owner.split(':').next()?.as_ref())?.trim().replace('\t', " "))
}

fn answer_of(command: &mut Command) -> Option<String> {
    let finished = process::run_logged(command, Some(PATIENCE), None).ok()?;
    finished.succeeded().then_some(finished.log)
}
