//! Fuzzes the fixture shaders with default options, with all of them as donors.

use std::collections::BTreeMap;
use std::path::Path;
use std::process::Command;

use anyhow::Result;
use spirv_fuzz_proto::{Kind, Step};

use super::process::{self, Cost};
use super::{Bench, option};
use crate::{catalogue, files};

const SEEDS: usize = 20;
/// Batches are longer, as they are in use.
const BATCH: usize = 60;
/// A run of the reference that takes longer is left out, like one that crashes.
const PEER_SECONDS: u32 = 20;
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
        (self.cpu, self.megabytes) = (self.cpu + cost.cpu, self.megabytes.max(cost.megabytes));
    }

    fn add_run(&mut self, steps: &[Step]) {
        self.runs += 1;
        steps.iter().for_each(|step| *self.kinds.entry(step.kind()).or_default() += 1);
    }

    fn total(&self) -> f64 {
        self.kinds.values().sum::<usize>() as f64
    }

    fn print(&self, who: &str) {
        let runs = self.runs;
        let rate = self.total() / self.cpu;
        println!(
            "{who}: {runs} runs, {} transformations of {} kinds, {rate:.0} per CPU second, {:.0} MB",
            self.total(),
            self.kinds.len(),
            self.megabytes
        );
    }
}

fn batch(
    bench: &Bench,
    shader: &Path,
    first_seed: usize,
    count: usize,
    jobs: usize,
) -> Result<Cost> {
    // Replacing files costs more than writing new ones.
    let _ = std::fs::remove_dir_all(bench.scratch.path().join("batch"));
    let numbers =
        [format!("--seed={first_seed}"), format!("--count={count}"), format!("--jobs={jobs}")];
    process::measure(
        bench
            .command(&bench.ours, shader, "batch")
            .arg(option("donors", &bench.shaders))
            .args(numbers),
    )
}

pub(super) fn throughput(bench: &Bench) -> Result<()> {
    let shaders = files::with_extension(&bench.shaders, "spv")?;
    let donors = bench.scratch.path().join("donors.txt");
    std::fs::write(
        &donors,
        shaders.iter().map(|path| format!("{}\n", path.display())).collect::<String>(),
    )?;
    let mut ours = Yield::default();
    let mut theirs = Yield::default();
    for (number, shader) in shaders.iter().enumerate() {
        ours.add_cost(batch(bench, shader, number * BATCH, BATCH, 1)?);
        for sequence in
            files::with_extension(&bench.scratch.path().join("batch"), "transformations")?
        {
            ours.add_run(&spirv_fuzz_io::read_sequence(&sequence)?);
        }
        for (peer, seed) in bench
            .peer
            .iter()
            .flat_map(|peer| (number * SEEDS..(number + 1) * SEEDS).map(move |seed| (peer, seed)))
        {
            let mut command = Command::new("sh");
            command
                .args(["-c", &format!("ulimit -c 0; ulimit -t {PEER_SECONDS}; exec \"$@\""), "sh"])
                .arg(peer);
            command
                .args(bench.command(peer, shader, "peer.spv").get_args())
                .args([option("donors", &donors), format!("--seed={seed}")]);
            if let Some(cost) = process::try_measure(&mut command)? {
                theirs.add_cost(cost);
                theirs.add_run(&bench.sequence_of("peer.spv")?);
            }
        }
    }
    println!();
    ours.print("fuzzing");
    if bench.peer.is_some() {
        theirs.print("peer");
        println!(
            "we make {:.1} times as many per CPU second",
            ours.total() / ours.cpu / (theirs.total() / theirs.cpu)
        );
    }
    print_mix(&ours, &theirs)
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

pub(super) fn threads(bench: &Bench) -> Result<()> {
    let mut wall = [0.0; 2];
    for shader in files::with_extension(&bench.shaders, "spv")?.iter().step_by(8) {
        for jobs in [1, 2] {
            wall[jobs - 1] += batch(bench, shader, 0, 4 * BATCH, jobs)?.wall;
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

pub(super) fn tail(bench: &Bench) -> Result<()> {
    let shaders = files::with_extension(&bench.shaders, "spv")?;
    let mut runs: Vec<(Cost, usize)> = Vec::new();
    for seed in 0..TAIL_RUNS {
        let mut command = bench.command(&bench.ours, &shaders[seed % shaders.len()], "single.spv");
        runs.push((
            process::measure(
                command.args([option("donors", &bench.shaders), format!("--seed={seed}")]),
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
