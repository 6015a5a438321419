//! Development commands: `cargo xtask --help`.

mod bench;
mod bugs;
mod catalogue;
mod codegen;
mod conformance;
mod drivers;
mod files;
mod findings;
mod fixtures;
mod generated;
mod panics;
mod semver;
mod slurm;
mod soak;
mod survey;
mod tools;
mod yields;

use anyhow::Result;
use clap::Parser;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Run every test, those that need outside tools too
    Test {
        /// Install the missing tools first, with apt-get and from conda-forge
        #[arg(long)]
        install: bool,
    },
    /// Regenerate the protobuf bindings, the catalogue of transformations and the tables of findings
    Codegen(Generate),
    /// Rebuild the fixture modules from their sources
    Fixtures(Generate),
    /// Compare with recordings of the reference, and name the first step that differs
    Conformance(conformance::Args),
    /// Fuzz many modules with many seeds, and check every variant
    Soak(soak::Args),
    /// Check many generated shaders, and list the instructions that none of them has
    Generated(generated::Args),
    /// Count the modules that are well defined and stable on the inputs that a search finds
    Survey(survey::Args),
    /// Count the modules that a Vulkan driver compiles or runs
    Drivers(drivers::Args),
    /// Compare what the kinds and the generator find in the same time
    Yield(yields::Args),
    /// Try the bugs of docs/findings.md again
    Findings(findings::Args),
    /// Measure replay, fuzzing and shrinking
    Bench(bench::Args),
    /// Check the public items against the last release, with cargo-semver-checks
    Semver,
    /// Run a sharded campaign on a Slurm of one node, and kill one task
    Slurm(slurm::Args),
}

#[derive(clap::Args)]
struct Generate {
    /// Fail if a generated file is out of date, and change nothing
    #[arg(long)]
    check: bool,
}

impl Task {
    /// An optimized build takes minutes.
    fn is_worth_optimizing(&self) -> bool {
        use Task::*;
        matches!(self, Soak(_) | Bench(_) | Generated(_) | Drivers(_) | Yield(_))
    }
}

fn main() -> Result<()> {
    spirv_fuzz_vulkan::serve_if_worker();
    match Task::parse() {
        task if task.is_worth_optimizing() && cfg!(debug_assertions) => {
            let again = ["run", "--quiet", "--release", "--package", "xtask", "--"];
            tools::run(
                tools::cargo().current_dir(".").args(again).args(std::env::args_os().skip(1)),
            )
        }
        Task::Test { install } => test(install),
        Task::Codegen(Generate { check }) => {
            codegen::run(check)?;
            catalogue::run(check)?;
            findings::update_page(check)
        }
        Task::Fixtures(Generate { check }) => fixtures::run(check),
        Task::Conformance(args) => conformance::run(&args),
        Task::Soak(args) => soak::run(&args),
        Task::Drivers(args) => drivers::run(&args),
        Task::Yield(args) => yields::run(&args),
        Task::Findings(args) => findings::run(&args),
        Task::Bench(args) => bench::run(&args),
        Task::Generated(args) => generated::run(&args),
        Task::Survey(args) => survey::run(&args),
        Task::Semver => semver::run(),
        Task::Slurm(args) => slurm::run(&args),
    }
}

fn test(install: bool) -> Result<()> {
    if install {
        tools::install()?;
    }
    tools::require_all()?;
    let mut arguments = vec!["test", "--workspace", "--no-fail-fast", "--", "--include-ignored"];
    // Several tests spend their time waiting for a time-out.
    let threads = format!("--test-threads={}", std::thread::available_parallelism()?.get() + 1);
    arguments.push(&threads);
    // No package has Amber.
    if which::which("amber").is_err() {
        eprintln!("note: there is no `amber` on PATH, so the one test that runs Amber is left out");
        arguments.extend(["--skip", "amber_accepts_the_right_result_and_no_other"]);
    }
    tools::run(tools::cargo().args(arguments).env("SPIRV_TOOLS_BIN", tools::current_folder()))
}
