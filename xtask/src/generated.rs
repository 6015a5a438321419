//! Checks many generated shaders, and says what they hold and what they cost.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use spirv_fuzz_targets::Validator;
use spirv_ir::Module;
use spirv_ir::spirv::{GlslStd450Op, Op};
use spirv_smith::{Features, Generated, Smith};

use crate::bench::process;
use crate::tools;

/// Opcodes from here on belong to extensions.
const FIRST_EXTENSION: u32 = 4096;
const LAST_GLSL: u32 = GlslStd450Op::NClamp as u32;
const PROBLEMS_SHOWN: usize = 40;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// How many shaders to check
    #[arg(long, default_value_t = 200)]
    count: u64,
    /// The first seed
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Also measure the cost of one, beside that of `spirv-opt -O`
    #[arg(long)]
    cost: bool,
    /// A folder for the shaders that are not valid
    #[arg(long)]
    keep: Option<PathBuf>,
}

#[derive(Default)]
struct Totals {
    names: BTreeSet<String>,
    instructions: usize,
    partial: usize,
    guarded: usize,
    /// By seed.
    discarded: Vec<(u64, String)>,
    failures: BTreeMap<u64, String>,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let validator = tools::current_validator()?;
    let seeds = (args.seed..args.seed + args.count).into_par_iter();
    let totals =
        seeds.map(|seed| check(seed, &validator, args)).reduce(Totals::default, Totals::plus);
    totals.print(args.count);
    if args.cost {
        print_cost(args)?;
    }
    ensure!(totals.failures.is_empty(), "{} seeds failed", totals.failures.len());
    Ok(())
}

fn check(seed: u64, validator: &Validator, args: &Args) -> Totals {
    let checked = std::panic::catch_unwind(|| valid_shader(seed, validator, args));
    match checked.unwrap_or_else(|_| Err(anyhow::anyhow!("the generator panicked"))) {
        Ok(shader) => Totals {
            names: names(&shader.module),
            instructions: shader.module.all_insts().count(),
            partial: shader.partial_operations,
            guarded: shader.guarded_operations,
            discarded: shader.discarded.into_iter().map(|reason| (seed, reason)).collect(),
            failures: BTreeMap::new(),
        },
        Err(error) => Totals { failures: [(seed, error.to_string())].into(), ..Totals::default() },
    }
}

/// The generator itself gives only what is well defined and wholly stable.
fn valid_shader(seed: u64, validator: &Validator, args: &Args) -> Result<Generated> {
    const REPEATED: u64 = 16;
    let shader = Smith::default().generate(seed)?;
    let bytes = shader.module.to_bytes();
    if seed.is_multiple_of(REPEATED) {
        ensure!(
            Smith::default().generate(seed)?.module.to_bytes() == bytes,
            "it gave other bytes the second time"
        );
    }
    let is_scalar = shader.features.contains(Features::SCALAR_LAYOUT);
    let verdict = validator.for_vulkan(shader.module.version(), is_scalar).validate(&bytes)?;
    if let (Err(_), Some(folder)) = (&verdict, &args.keep) {
        std::fs::write(folder.join(format!("{seed}.spv")), bytes)?;
    }
    verdict?;
    Ok(shader)
}

fn names(module: &Module) -> BTreeSet<String> {
    // The IR keeps lines with the instructions that they are about, so the words are read.
    const HEADER_WORDS: usize = 5;
    let words = module.to_words();
    let next = |&at: &usize| Some(at + (words[at] >> 16) as usize).filter(|&at| at < words.len());
    let starts = std::iter::successors(Some(HEADER_WORDS), next);
    let core =
        starts.filter_map(|at| Op::from_u32(words[at] & 0xFFFF)).map(|op| format!("Op{op:?}"));
    let extended = module.all_insts().filter_map(|inst| module.glsl_op(inst));
    core.chain(extended.map(|function| format!("{function:?}"))).collect()
}

impl Totals {
    fn plus(mut self, other: Totals) -> Totals {
        self.names.extend(other.names);
        self.instructions += other.instructions;
        self.partial += other.partial;
        self.guarded += other.guarded;
        self.discarded.extend(other.discarded);
        self.failures.extend(other.failures);
        self
    }

    fn print(&self, count: u64) {
        let one_line = |text: &str| text.split_whitespace().collect::<Vec<&str>>().join(" ");
        for (seed, reason) in self.discarded.iter().take(PROBLEMS_SHOWN) {
            println!("seed {seed} took another attempt: {}", one_line(reason));
        }
        for (seed, reason) in self.failures.iter().take(PROBLEMS_SHOWN) {
            println!("seed {seed} FAILED: {}", one_line(reason));
        }
        let core = (0..FIRST_EXTENSION).filter_map(Op::from_u32).map(|op| format!("Op{op:?}"));
        let glsl = (1..=LAST_GLSL).filter_map(GlslStd450Op::from_u32).map(|op| format!("{op:?}"));
        let missing: Vec<String> =
            core.chain(glsl).filter(|name| !self.names.contains(name)).collect();
        println!("never made: {}", missing.join(" "));
        println!(
            "{count} shaders, {} failed, {} attempts thrown away",
            self.failures.len(),
            self.discarded.len()
        );
        println!("{} instructions on average", self.instructions as u64 / count.max(1));
        println!("{} distinct opcodes and extended instructions", self.names.len());
        println!(
            "{} of {} partial operations have no guard",
            self.partial - self.guarded,
            self.partial
        );
    }
}

fn print_cost(args: &Args) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let input = folder.path().join("in.spv");
    let mut optimizer = Command::new(tools::current_folder().join("spirv-opt"));
    optimizer
        .args(["-O", "--scalar-block-layout", "-o"])
        .arg(folder.path().join("out.spv"))
        .arg(&input);
    let mut ours = 0.0;
    let mut theirs = Vec::new();
    for seed in args.seed..args.seed + args.count {
        let start = Instant::now();
        let bytes = Smith::default().generate(seed)?.module.to_bytes();
        ours += start.elapsed().as_secs_f64();
        std::fs::write(&input, bytes).context("cannot write a shader")?;
        theirs.extend(process::try_measure(&mut optimizer)?.map(|cost| cost.cpu));
    }
    let ours = 1e3 * ours / args.count as f64;
    let theirs = 1e3 * theirs.iter().sum::<f64>() / theirs.len() as f64;
    println!(
        "generating and checking: {ours:.1} ms; spirv-opt -O: {theirs:.1} ms; {:.0}%",
        100.0 * ours / theirs
    );
    Ok(())
}
