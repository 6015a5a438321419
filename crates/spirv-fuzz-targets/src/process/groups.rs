//! The process groups of running children, which must not outlive this process.
//!
//! Nothing of ours runs after `kill -9`, so a small shell does the killing then. It is told of
//! every change through a pipe, and acts when that pipe closes.

use std::io::Write;
use std::process::{Child, Command, Stdio};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

/// Each line lists all the groups, so only the last one counts.
const REAPER: &str = r#"while read -r line; do groups=$line; done
for group in $groups; do kill -s KILL -- "-$group"; done"#;

struct Groups {
    leaders: Vec<u32>,
    /// `None` where there is no shell.
    reaper: Option<Child>,
}

static GROUPS: LazyLock<Mutex<Groups>> =
    LazyLock::new(|| Mutex::new(Groups { leaders: Vec::new(), reaper: start_reaper() }));

fn groups() -> MutexGuard<'static, Groups> {
    GROUPS.lock().unwrap_or_else(PoisonError::into_inner)
}

fn start_reaper() -> Option<Child> {
    let mut command = Command::new("/bin/sh");
    command.args(["-c", REAPER]).current_dir("/");
    command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
    lead_a_group(&mut command).spawn().ok()
}

impl Groups {
    fn tell_reaper(&mut self) {
        let line: String = self.leaders.iter().map(|leader| format!("{leader} ")).collect();
        if let Some(pipe) = self.reaper.as_mut().and_then(|reaper| reaper.stdin.as_mut()) {
            // If someone has killed it, only this last resort is lost.
            let _ = pipe.write_all((line + "\n").as_bytes());
        }
    }
}

/// A child with all that it starts. Dropping it kills them.
pub(super) struct Group(pub Child);

impl Group {
    pub(super) fn spawn(command: &mut Command) -> std::io::Result<Group> {
        LazyLock::force(&GROUPS);
        let child = lead_a_group(command).spawn()?;
        let mut groups = groups();
        groups.leaders.push(child.id());
        groups.tell_reaper();
        Ok(Group(child))
    }

    pub(super) fn kill(&mut self) {
        kill(self.0.id());
        // It has usually gone already.
        let _ = self.0.kill();
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        self.kill();
        let mut groups = groups();
        groups.leaders.retain(|&leader| leader != self.0.id());
        groups.tell_reaper();
        drop(groups);
        let _ = self.0.wait();
    }
}

pub(super) fn kill_all() {
    groups().leaders.iter().for_each(|&leader| kill(leader));
}

fn lead_a_group(command: &mut Command) -> &mut Command {
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(command, 0);
    command
}

#[cfg(unix)]
fn kill(leader: u32) {
    use rustix::process::{Pid, Signal, kill_process_group};
    // It fails if the group is empty, which is the usual case.
    let _ = Pid::from_raw(leader as i32).map(|group| kill_process_group(group, Signal::KILL));
}

#[cfg(not(unix))]
fn kill(_: u32) {}
