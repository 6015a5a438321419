//! What goes to the terminal. Results go to standard output, and all else to standard error.

use std::collections::BTreeMap;
use std::io::{self, IsTerminal, Write};
use std::time::Duration;

use anyhow::{Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
pub(crate) use spirv_fuzz_io::suggestion;
use spirv_fuzz_proto::Kind;
pub(crate) use spirv_fuzz_targets::duration;
use tracing::Level;

pub(crate) fn start_tracing(verbosity: u8) {
    if let Some(index) = verbosity.min(3).checked_sub(1) {
        let level = [Level::INFO, Level::DEBUG, Level::TRACE][usize::from(index)];
        tracing_subscriber::fmt()
            .with_max_level(level)
            .with_writer(io::stderr)
            .log_internal_errors(false)
            .without_time()
            .with_target(false)
            .init();
    }
}

/// Prints a result. If the reader has gone, as after `| head`, the command carries on: its exit
/// code must still say what it found.
pub(crate) fn print(text: &str) -> anyhow::Result<()> {
    match io::stdout().lock().write_all(text.as_bytes()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}

pub(crate) fn warn(message: impl std::fmt::Display) {
    eprintln!("warning: {message}");
}

pub(crate) fn wants_colour() -> bool {
    io::stdout().is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}

/// A status line with the time so far. It is drawn only on a terminal.
pub(crate) fn status_line() -> ProgressBar {
    let style = ProgressStyle::with_template("{spinner} {elapsed} {wide_msg}")
        .expect("the template is valid");
    let line = ProgressBar::new_spinner()
        .with_style(style)
        .with_finish(indicatif::ProgressFinish::AndClear);
    if !line.is_hidden() {
        line.enable_steady_tick(Duration::from_millis(200));
    }
    line
}

/// "1 step" or "2 steps".
pub(crate) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// Each kind with how often it occurs, the most frequent first.
pub(crate) fn tally(kinds: impl IntoIterator<Item = Kind>) -> Vec<(Kind, usize)> {
    let mut counts: BTreeMap<Kind, usize> = BTreeMap::new();
    kinds.into_iter().for_each(|kind| *counts.entry(kind).or_default() += 1);
    let mut counts: Vec<(Kind, usize)> = counts.into_iter().collect();
    counts.sort_by_key(|&(kind, count)| (std::cmp::Reverse(count), kind.name()));
    counts
}

/// Limits are multiplied to prove a hang, so a huge one would overflow.
pub(crate) fn usable_timeout(timeout: Duration) -> Result<Duration> {
    const DAY: Duration = Duration::from_secs(24 * 60 * 60);
    ensure!(!timeout.is_zero() && timeout <= DAY, "the timeout must be above 0 and at most a day");
    Ok(timeout)
}
