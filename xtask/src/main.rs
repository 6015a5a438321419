//! Development commands: `cargo xtask --help`.

mod catalogue;
mod codegen;
mod conformance;
mod files;
mod fixtures;
mod panics;
mod shaders;
mod soak;
mod tools;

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
    /// Regenerate the protobuf bindings and the catalogue of transformations
    Codegen(Generate),
    /// Rebuild the fixture modules from their sources
    Fixtures(Generate),
    /// Compare with recordings of the reference, and name the first step that differs
    Conformance(conformance::Args),
    /// Fuzz many modules with many seeds, and check every variant
    Soak(soak::Args),
}

#[derive(clap::Args)]
struct Generate {
    /// Fail if a generated file is out of date, and change nothing
    #[arg(long)]
    check: bool,
}

fn main() -> Result<()> {
    match Task::parse() {
        Task::Test { install } => test(install),
        Task::Codegen(Generate { check }) => {
            codegen::run(check).and_then(|()| catalogue::run(check))
        }
        Task::Fixtures(Generate { check }) => fixtures::run(check),
        Task::Conformance(args) => conformance::run(&args),
        Task::Soak(args) => soak::run(&args),
    }
}

fn test(install: bool) -> Result<()> {
    if install {
        tools::install()?;
    }
    tools::require_all()?;
    let arguments = ["test", "--workspace", "--no-fail-fast", "--", "--include-ignored"];
    tools::run(tools::cargo().args(arguments).env("SPIRV_TOOLS_BIN", tools::current_folder()))
}
