//! Which release of a program is under test.

use std::ffi::OsStr;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use spirv_fuzz_io::process;

const PATIENCE: Duration = Duration::from_secs(2);
const LONGEST: usize = 200;

/// The first line of what a program says its version is.
pub(crate) fn program_version(program: &Path) -> String {
    let ask = |flag: &str| {
        let answer = answer_of(Command::new(program).arg(flag))?;
        let line =
            answer.lines().next().filter(|line| line.contains(|c: char| c.is_ascii_digit()))?;
        Some(line.trim().chars().take(LONGEST).collect())
    };
    ask("--version")
        .or_else(|| ask("--revision"))
        .or_else(|| package_version(program))
        .unwrap_or_else(|| "unknown".to_owned())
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
