//! Runs other programs within limits, and stops them on Ctrl-C.
//!
//! Each child leads a process group, so that what it started dies with it. The terminal's signal
//! does not reach such a group, so [`handle_interrupts`] passes it on.

mod groups;
mod quota;

use std::fs::File;
use std::io::{self, BufRead, Read, Seek, SeekFrom};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use wait_timeout::ChildExt;

use groups::Group;
pub use quota::Quota;

/// The exit code of a program that Ctrl-C ended, by the convention of shells.
pub const INTERRUPTED_EXIT_CODE: u8 = 130;
/// Only this much of the end of a child's output is kept.
const LONGEST_LOG: u64 = 64 << 10;
/// How often a running child is looked at. Most have ended before the first look.
const PATROL: Duration = Duration::from_millis(100);

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// From now on, a first Ctrl-C or termination request stops all children and makes [`run`] fail
/// with `ErrorKind::Interrupted`, so that the caller can tidy up. A second one exits at once.
pub fn handle_interrupts() {
    // It fails only if a handler is installed already.
    let _ = ctrlc::set_handler(|| {
        if INTERRUPTED.swap(true, Ordering::SeqCst) {
            std::process::exit(INTERRUPTED_EXIT_CODE.into());
        }
        groups::kill_all();
    });
}

/// Whether the user has asked to stop.
pub fn is_interrupted() -> bool {
    INTERRUPTED.load(Ordering::SeqCst)
}

/// How a program ended.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Finished {
    /// `None` if it ran out of time.
    pub status: Option<ExitStatus>,
    /// The end of what [`run_logged`] captured.
    pub log: String,
}

impl Finished {
    /// Whether it exited with 0.
    pub fn succeeded(&self) -> bool {
        self.status.is_some_and(|status| status.success())
    }
}

/// A time limit that does not outlast a deadline.
pub fn within(limit: Duration, deadline: Option<Instant>) -> Duration {
    deadline.map_or(limit, |deadline| limit.min(deadline.saturating_duration_since(Instant::now())))
}

/// Runs a command with no input. Whatever it leaves running is killed when it ends.
pub fn run(command: &mut Command, limit: Option<Duration>) -> io::Result<Finished> {
    Ok(Finished { status: supervise(command, limit, |_| false)?, log: String::new() })
}

/// [`run`], capturing its output. Beyond the quota it is killed, as if by the system.
pub fn run_logged(
    command: &mut Command,
    limit: Option<Duration>,
    quota: Option<Quota<'_>>,
) -> io::Result<Finished> {
    // A file, unlike a pipe, needs no reader while the child runs.
    let log = tempfile::tempfile()?;
    command.stdout(log.try_clone()?).stderr(log.try_clone()?);
    let is_greedy = |group| quota.is_some_and(|quota| quota.is_exceeded(group, &log));
    Ok(Finished { status: supervise(command, limit, is_greedy)?, log: tail(log)? })
}

/// `None` if the time runs out.
fn supervise(
    command: &mut Command,
    limit: Option<Duration>,
    is_greedy: impl Fn(u32) -> bool,
) -> io::Result<Option<ExitStatus>> {
    let mut group = Group::spawn(command.stdin(Stdio::null()))?;
    let start = Instant::now();
    while !is_interrupted() {
        let left = limit.map_or(PATROL, |limit| limit.saturating_sub(start.elapsed()));
        let status = group.0.wait_timeout(left.min(PATROL))?;
        if status.is_some() || left.is_zero() {
            if is_interrupted() {
                break;
            }
            return Ok(status);
        }
        if is_greedy(group.0.id()) {
            group.kill();
        }
    }
    Err(io::ErrorKind::Interrupted.into())
}

/// The end of a log, after the first of the earlier lines in which a sanitizer reports. A program may
/// go on from there and print much more.
fn tail(mut file: File) -> io::Result<String> {
    let start = file.metadata()?.len().saturating_sub(LONGEST_LOG);
    file.rewind()?;
    let earlier = io::BufReader::new((&file).take(start)).split(b'\n').map_while(Result::ok);
    let mut lines = earlier.map(|line| String::from_utf8_lossy(&line).into_owned());
    let report = lines.find(|line| spirv_fuzz_oracle::may_be_sanitizer_report(line));
    let mut bytes = Vec::new();
    file.seek(SeekFrom::Start(start))?;
    file.take(LONGEST_LOG).read_to_end(&mut bytes)?;
    let cut = if start > 0 { "[earlier output is left out]\n" } else { "" };
    Ok(format!(
        "{}{cut}{}",
        report.map(|line| format!("{line:.1000}\n")).unwrap_or_default(),
        String::from_utf8_lossy(&bytes)
    ))
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use std::os::unix::process::ExitStatusExt;

    use super::*;

    /// The signal that ends a script which may use 64 MiB and write 1 MiB, to its log or to `$1`.
    fn signal_of(script: &str) -> Option<i32> {
        let file = tempfile::NamedTempFile::new().unwrap();
        let quota = Quota { memory: 64 << 20, output: 1 << 20, file: file.path() };
        let mut command = Command::new("sh");
        command.args(["-c", script, "sh"]).arg(file.path());
        let finished = run_logged(&mut command, Some(Duration::from_secs(60)), Some(quota));
        finished.unwrap().status.expect("it ends in time").signal()
    }

    #[test]
    fn a_command_is_killed_beyond_its_quota() {
        assert_eq!(signal_of("head -c 500000 /dev/zero; sleep 0.3"), None);
        assert_eq!(signal_of("head -c 2000000 /dev/zero; sleep 100"), Some(9));
        assert_eq!(signal_of("head -c 2000000 /dev/zero > \"$1\"; sleep 100"), Some(9));
        // `tail` is a grandchild, and holds a line that does not end.
        assert_eq!(signal_of("(head -c 100000000 /dev/zero; sleep 100) | tail -n 1"), Some(9));
    }
}
