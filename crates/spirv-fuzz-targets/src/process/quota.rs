//! Limits on a child's memory and output.
//!
//! They are watched from outside. Under a limit of the system, a failed allocation or write could
//! pass for a crash, and a program built with a sanitizer would not start.

use std::fs::File;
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

#[cfg(target_os = "linux")]
fn resident(group: u32) -> u64 {
    let processes = procfs::process::all_processes().into_iter().flatten().flatten();
    let members = processes
        .filter_map(|process| process.stat().ok())
        .filter(|stat| stat.pgrp as u32 == group);
    members.map(|stat| stat.rss).sum::<u64>() * procfs::page_size()
}

#[cfg(not(target_os = "linux"))]
fn resident(_: u32) -> u64 {
    0
}
