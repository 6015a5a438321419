//! Development commands: `cargo xtask --help`.

mod codegen;
mod conformance;
mod files;
mod panics;
mod shaders;
mod soak;

use clap::Parser;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Regenerate the protobuf bindings
    Codegen {
        /// Fail if a generated file is out of date, and change nothing
        #[arg(long)]
        check: bool,
    },
    /// Compare with recordings of the reference, and name the first step that differs
    Conformance(conformance::Args),
    /// Fuzz many modules with many seeds, and check every variant
    Soak(soak::Args),
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        Task::Codegen { check } => codegen::run(check),
        Task::Conformance(args) => conformance::run(&args),
        Task::Soak(args) => soak::run(&args),
    }
}
