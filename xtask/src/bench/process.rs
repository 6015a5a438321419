//! What one process costs.

use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use wait4::Wait4;

#[derive(Clone, Copy, Default)]
pub(crate) struct Cost {
    /// User and system time, in seconds.
    pub cpu: f64,
    pub wall: f64,
    /// Peak memory. Linux reports at least that of the parent.
    pub megabytes: f64,
}

/// `None` if it fails.
pub(crate) fn try_measure(command: &mut Command) -> Result<Option<Cost>> {
    let start = Instant::now();
    let mut child = command
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .with_context(|| format!("cannot run {command:?}"))?;
    let ended = child.wait4()?;
    let cpu = (ended.rusage.utime + ended.rusage.stime).as_secs_f64();
    Ok(ended.status.success().then(|| Cost {
        cpu,
        wall: start.elapsed().as_secs_f64(),
        megabytes: ended.rusage.maxrss as f64 / 1e6,
    }))
}

pub(super) fn measure(command: &mut Command) -> Result<Cost> {
    try_measure(command)?.with_context(|| format!("{command:?} failed"))
}

/// The median run of each command, by CPU time. They take turns, so that noise hits all alike.
pub(super) fn medians(commands: &mut [Command], rounds: usize) -> Result<Vec<Cost>> {
    ensure!(rounds > 0, "nothing to measure");
    let mut costs = vec![Vec::new(); commands.len()];
    for _ in 0..rounds {
        for (command, runs) in commands.iter_mut().zip(&mut costs) {
            runs.push(measure(command)?);
        }
    }
    costs.iter_mut().for_each(|runs| runs.sort_by(|a, b| a.cpu.total_cmp(&b.cpu)));
    Ok(costs.iter().map(|runs| runs[rounds / 2]).collect())
}
