//! Limits on a child's memory and output.
//!
//! They are watched from outside. Under a limit of the system, a failed allocation or write could
//! pass for a crash, and a program built with a sanitizer would not start.

use std::fs::{self, File};
use std::path::Path;

/// What a command may use before it is killed.
#[derive(Clone, Copy, Debug)]
pub struct Quota<'a> {
    /// The resident bytes of it and all that it starts. Only Linux tells.
    pub memory: u64,
    /// The bytes of its log and of `file` together.
    pub output: u64,
    /// The file that it is meant to write.
    pub file: &'a Path,
}

impl Quota<'_> {
    pub(super) fn is_exceeded(&self, group: u32, log: &File) -> bool {
        let files = [log.metadata(), self.file.metadata()].into_iter().flatten();
        files.map(|file| file.len()).sum::<u64>() > self.output || resident(group) > self.memory
    }
}

fn resident(group: u32) -> u64 {
    let processes = fs::read_dir("/proc").into_iter().flatten().flatten();
    let statuses = processes
        .filter(|entry| entry.file_name().to_string_lossy().parse::<u32>().is_ok())
        .filter_map(|entry| fs::read(entry.path().join("status")).ok());
    statuses.filter_map(|status| resident_in(&String::from_utf8_lossy(&status), group)).sum()
}

/// The resident bytes in a process's status, if it is in the group.
fn resident_in(status: &str, group: u32) -> Option<u64> {
    let number = |key: &str| -> Option<u64> {
        let rest = status.lines().find_map(|line| line.strip_prefix(key))?;
        rest.split_whitespace().next()?.parse().ok()
    };
    (number("NSpgid:")? == u64::from(group)).then_some(number("VmRSS:")? << 10)
}
