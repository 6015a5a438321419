//! Replays long recorded sequences, writing all three files.

use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;

use super::{Rig, option, process};
use crate::files;

pub(super) fn run(rig: &Rig) -> Result<()> {
    println!(
        "\n{:<28} {:>8} {:>6} {:>9} {:>6} {:>6}",
        "replay", "ours ms", "MB", "peer ms", "MB", "ratio"
    );
    let mut ours_total = 0.0;
    let mut peer_total = 0.0;
    let mut lowest = f64::INFINITY;
    for sequence in files::with_extension(&rig.data.join("bench"), "transformations")? {
        let replay = |program: &PathBuf| {
            let mut command = rig.command(program, &rig.shader_of(&sequence), "replayed.spv");
            command.arg(option("replay", &sequence));
            command
        };
        let costs = process::medians(
            &mut [&rig.ours].into_iter().chain(&rig.peer).map(replay).collect::<Vec<Command>>(),
            5,
        )?;
        print!(
            "{:<28} {:>8.1} {:>6.0}",
            sequence.file_stem().unwrap_or_default().display(),
            costs[0].cpu * 1e3,
            costs[0].megabytes
        );
        ours_total += costs[0].cpu;
        if let Some(peer) = costs.get(1) {
            print!(
                " {:>9.1} {:>6.0} {:>6.1}",
                peer.cpu * 1e3,
                peer.megabytes,
                peer.cpu / costs[0].cpu
            );
            peer_total += peer.cpu;
            lowest = lowest.min(peer.cpu / costs[0].cpu);
        }
        println!();
    }
    println!("all: {ours_total:.3} s");
    if rig.peer.is_some() {
        println!(
            "peer: {peer_total:.3} s; we are {:.1} times as fast over the set, and at least {lowest:.1} times on each",
            peer_total / ours_total
        );
    }
    Ok(())
}
