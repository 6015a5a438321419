//! The subcommands.

mod compare;
mod devices;
mod run;
mod show;

use std::process::ExitCode;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Run a shader in the interpreter or on a Vulkan driver, and print its outputs
    Run(run::Args),
    /// Run two shaders on the same inputs, and show where the results differ
    Compare(compare::Args),
    /// List the Vulkan devices
    Devices,
    /// List the steps of a sequence, and show what they change
    Show(show::Args),
}

impl Command {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Command::Run(args) => args.run(),
            Command::Compare(args) => args.run(),
            Command::Devices => devices::run(),
            Command::Show(args) => args.run(),
        }
    }
}
