//! Fuzzes the fixture shaders with default options, with some of them as donors.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;
use spirv_fuzz_proto::{Kind, Step};

use super::process::{self, Cost};
use super::{Rig, option};
use crate::{catalogue, files};

const SEEDS: usize = 20;
/// Batches are longer, as they are in use.
const BATCH: usize = 60;
const DONORS: usize = 20;
/// A run that takes longer is left out, like one that crashes. Only the reference has either.
const LONGEST_SECONDS: u32 = 20;
const TAIL_RUNS: usize = 10_000;

#[derive(Default)]
struct Yield {
    cpu: f64,
    megabytes: f64,
    runs: usize,
    kinds: BTreeMap<Kind, usize>,
}

impl Yield {
    fn add_cost(&mut self, cost: Cost) {
        self.cpu += cost.cpu;
        self.megabytes = self.megabytes.max(cost.megabytes);
    }

    fn add_run(&mut self, steps: &[Step]) {
        self.runs += 1;
        steps.iter().for_each(|step| *self.kinds.entry(step.kind()).or_default() += 1);
    }

    fn total(&self) -> f64 {
        self.kinds.values().sum::<usize>() as f64
    }

    fn rate(&self) -> f64 {
        self.total() / self.cpu
    }

    /// Adds a process that makes one variant, unless it fails.
    fn add_process(&mut self, rig: &Rig, program: &Path, shader: &Path, seed: usize) -> Result<()> {
        let limits = format!("ulimit -c 0; ulimit -t {LONGEST_SECONDS}; exec \"$@\"");
        let mut command = Command::new("sh");
        command.args(["-c", &limits, "sh"]).arg(program);
        command.args(rig.command(program, shader, "single.spv").get_args());
        command.args([option("donors", &donor_list(rig)), format!("--seed={seed}")]);
        if let Some(cost) = process::try_measure(&mut command)? {
            self.add_cost(cost);
            self.add_run(&rig.sequence_of("single.spv")?);
        }
        Ok(())
    }

    fn print(&self, who: &str) {
        let runs = self.runs;
        let rate = self.rate();
        println!(
            "{who}: {runs} runs, {} transformations of {} kinds, {rate:.0} per CPU second, {:.0} MB",
            self.total(),
            self.kinds.len(),
            self.megabytes
        );
    }
}

fn batch(rig: &Rig, shader: &Path, first_seed: usize, count: usize, jobs: usize) -> Result<Cost> {
    // Replacing files costs more than writing new ones.
    let _ = std::fs::remove_dir_all(rig.scratch.path().join("batch"));
    let numbers =
        [format!("--seed={first_seed}"), format!("--count={count}"), format!("--jobs={jobs}")];
    process::measure(
        rig.command(&rig.ours, shader, "batch")
            .arg(option("donors", &donor_list(rig)))
            .args(numbers),
    )
}

/// The file that lists the donors.
fn donor_list(rig: &Rig) -> PathBuf {
    rig.scratch.path().join("donors.txt")
}

pub(super) fn write_donor_list(rig: &Rig) -> Result<()> {
    let shaders = files::with_extension(&rig.shaders, "spv")?;
    let lines = shaders.iter().take(DONORS).map(|path| format!("{}\n", path.display()));
    Ok(std::fs::write(donor_list(rig), lines.collect::<String>())?)
}

pub(super) fn throughput(rig: &Rig) -> Result<()> {
    let mut batches = Yield::default();
    let mut singles = Yield::default();
    let mut theirs = Yield::default();
    for (number, shader) in files::with_extension(&rig.shaders, "spv")?.iter().enumerate() {
        batches.add_cost(batch(rig, shader, number * BATCH, BATCH, 1)?);
        let folder = rig.scratch.path().join("batch");
        for sequence in files::with_extension(&folder, "transformations")? {
            batches.add_run(&spirv_fuzz_io::read_sequence(&sequence)?);
        }
        for seed in number * SEEDS..(number + 1) * SEEDS {
            singles.add_process(rig, &rig.ours, shader, seed)?;
            if let Some(peer) = &rig.peer {
                theirs.add_process(rig, peer, shader, seed)?;
            }
        }
    }
    println!();
    batches.print("in batches");
    singles.print("one process each");
    if rig.peer.is_some() {
        theirs.print("peer");
        println!(
            "we make {:.1} times as many per CPU second in batches, and {:.1} times with one process each",
            batches.rate() / theirs.rate(),
            singles.rate() / theirs.rate()
        );
    }
    print_mix(&batches, &theirs)
}

fn print_mix(ours: &Yield, theirs: &Yield) -> Result<()> {
    let mut shares: BTreeMap<String, [f64; 2]> = BTreeMap::new();
    for (kind, family, _) in catalogue::sources()? {
        let share = |all: &Yield| {
            100.0 * all.kinds.get(&kind).copied().unwrap_or(0) as f64 / all.total().max(1.0)
        };
        let sums = shares.entry(family).or_default();
        *sums = [sums[0] + share(ours), sums[1] + share(theirs)];
    }
    println!("{:<14} {:>7} {:>7}", "family", "ours %", "peer %");
    shares
        .iter()
        .for_each(|(family, [ours, theirs])| println!("{family:<14} {ours:>7.2} {theirs:>7.2}"));
    Ok(())
}

pub(super) fn threads(rig: &Rig) -> Result<()> {
    let mut wall = [0.0; 2];
    for shader in files::with_extension(&rig.shaders, "spv")?.iter().step_by(8) {
        for jobs in [1, 2] {
            wall[jobs - 1] += batch(rig, shader, 0, 4 * BATCH, jobs)?.wall;
        }
    }
    println!(
        "\nthreads: one takes {:.2} s and two take {:.2} s, {:.2} times as fast",
        wall[0],
        wall[1],
        wall[0] / wall[1]
    );
    Ok(())
}

pub(super) fn tail(rig: &Rig) -> Result<()> {
    let shaders = files::with_extension(&rig.shaders, "spv")?;
    let mut runs: Vec<(Cost, usize)> = Vec::new();
    for seed in 0..TAIL_RUNS {
        let mut command = rig.command(&rig.ours, &shaders[seed % shaders.len()], "single.spv");
        runs.push((
            process::measure(
                command.args([option("donors", &rig.shaders), format!("--seed={seed}")]),
            )?,
            seed,
        ));
    }
    runs.sort_by(|a, b| a.0.cpu.total_cmp(&b.0.cpu));
    let (median, _) = runs[TAIL_RUNS / 2];
    let (slowest, seed) = runs[TAIL_RUNS - 1];
    let largest = runs.iter().map(|run| run.0.megabytes).fold(0.0, f64::max);
    println!(
        "\n{TAIL_RUNS} single runs: median {:.0} ms, slowest {:.0} ms (seed {seed}), largest {largest:.0} MB",
        median.cpu * 1e3,
        slowest.cpu * 1e3
    );
    Ok(())
}
