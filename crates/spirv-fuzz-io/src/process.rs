//! Runs other programs with a time limit, and stops them on Ctrl-C.
//!
//! Each child leads a process group, so that what it started dies with it. The terminal's signal
//! does not reach such a group, so [`handle_interrupts`] passes it on.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use wait_timeout::ChildExt;

/// The exit code of a program that Ctrl-C ended, by the convention of shells.
pub const INTERRUPTED_EXIT_CODE: u8 = 130;
/// Only this much of the end of a child's output is kept.
const LONGEST_LOG: u64 = 64 << 10;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);
static RUNNING: Mutex<Vec<u32>> = Mutex::new(Vec::new());

/// From now on, a first Ctrl-C or termination request stops all children and makes [`run`] fail
/// with `ErrorKind::Interrupted`, so that the caller can tidy up. A second one exits at once.
pub fn handle_interrupts() {
    // It fails only if a handler is installed already.
    let _ = ctrlc::set_handler(|| {
        if INTERRUPTED.swap(true, Ordering::SeqCst) {
            std::process::exit(INTERRUPTED_EXIT_CODE.into());
        }
        running().iter().for_each(|&child| kill_group(child));
    });
}

/// Whether the user has asked to stop.
pub fn is_interrupted() -> bool {
    INTERRUPTED.load(Ordering::SeqCst)
}

fn running() -> MutexGuard<'static, Vec<u32>> {
    RUNNING.lock().unwrap_or_else(PoisonError::into_inner)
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

/// Runs a command with no input. Whatever it leaves running is killed when it ends.
pub fn run(command: &mut Command, limit: Option<Duration>) -> io::Result<Finished> {
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(command, 0);
    let mut child = command.stdin(Stdio::null()).spawn()?;
    running().push(child.id());
    let waited = match limit {
        _ if is_interrupted() => Ok(None),
        Some(limit) => child.wait_timeout(limit),
        None => child.wait().map(Some),
    };
    kill_group(child.id());
    running().retain(|&other| other != child.id());
    // It has usually gone already.
    let _ = child.kill().and_then(|()| child.wait());
    if is_interrupted() {
        return Err(io::ErrorKind::Interrupted.into());
    }
    Ok(Finished { status: waited?, log: String::new() })
}

/// [`run`], capturing standard error, and standard output too if `with_stdout`.
pub fn run_logged(
    command: &mut Command,
    limit: Option<Duration>,
    with_stdout: bool,
) -> io::Result<Finished> {
    // A file, unlike a pipe, needs no reader while the child runs.
    let log = tempfile::tempfile()?;
    let stdout = if with_stdout { log.try_clone()?.into() } else { Stdio::null() };
    let finished = run(command.stdout(stdout).stderr(log.try_clone()?), limit)?;
    Ok(Finished { log: tail(log)?, ..finished })
}

fn tail(mut file: File) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(LONGEST_LOG)))?;
    file.take(LONGEST_LOG).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

#[cfg(unix)]
fn kill_group(leader: u32) {
    use rustix::process::{Pid, Signal, kill_process_group};
    // It fails if the group is empty, which is the usual case.
    let _ = Pid::from_raw(leader as i32).map(|group| kill_process_group(group, Signal::KILL));
}

#[cfg(not(unix))]
fn kill_group(_: u32) {}

/// A word that a POSIX shell reads as exactly this text.
pub fn quoted(text: impl AsRef<OsStr>) -> String {
    let text = text.as_ref().to_string_lossy();
    let is_plain =
        !text.is_empty() && text.chars().all(|c| c.is_alphanumeric() || "_-./=:,+".contains(c));
    if is_plain { text.into_owned() } else { format!("'{}'", text.replace('\'', r"'\''")) }
}
