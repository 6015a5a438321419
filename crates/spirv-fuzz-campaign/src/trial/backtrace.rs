//! Where a command crashes, as `gdb` tells it if it is installed.

use std::process::Command;
use std::time::Duration;

use spirv_fuzz_io::process;

/// Crashes that agree in this many innermost frames are taken for one bug.
const TELLING_FRAMES: usize = 3;

/// The frames of a crash, innermost first.
#[derive(Clone)]
pub(crate) struct Backtrace(Vec<String>);

impl Backtrace {
    /// `None` without `gdb`, or if the command does not crash under it.
    pub(crate) fn of(
        program: &str,
        arguments: impl Iterator<Item = String>,
        limit: Duration,
    ) -> Option<Backtrace> {
        let mut gdb = Command::new("gdb");
        // It must read no user settings, and fetch no symbols from a server.
        gdb.args(["-nx", "-batch", "-ex", "run", "-ex", "backtrace 24", "--args", program])
            .args(arguments)
            .env_remove("DEBUGINFOD_URLS");
        let log = process::run_logged(&mut gdb, Some(limit), None).ok()?.log;
        let is_frame = |line: &&str| {
            line.strip_prefix('#')
                .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
        };
        let frames: Vec<String> = log.lines().filter(is_frame).map(str::to_owned).collect();
        (!frames.is_empty()).then_some(Backtrace(frames))
    }

    pub(crate) fn text(&self) -> String {
        self.0.iter().map(|frame| format!("{frame}\n")).collect()
    }

    /// The addresses or names of the innermost frames; `gdb` loads a program at the same address
    /// each time. `None` for an abort, whose innermost frames are those of the C library.
    pub(crate) fn place(&self) -> Option<String> {
        let is_abort = self.0.iter().any(|frame| frame.contains("abort") || frame.contains("kill"));
        let frames =
            self.0.iter().take(TELLING_FRAMES).filter_map(|frame| frame.split_whitespace().nth(1));
        (!is_abort).then(|| frames.collect::<Vec<&str>>().join(" "))
    }
}
