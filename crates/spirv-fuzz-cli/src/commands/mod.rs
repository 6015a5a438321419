//! The subcommands.

mod campaign;
mod compare;
mod dedup;
mod devices;
mod generate;
mod learn;
mod manual;
mod merge;
mod preset;
mod recheck;
mod reduce;
mod run;
mod show;

use std::process::ExitCode;

pub(crate) use generate::FEATURES_HELP;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Run a shader in the interpreter or on a Vulkan driver, and print its outputs
    Run(run::Args),
    /// Show where the results of two shaders differ, or those of a driver and the interpreter
    Compare(compare::Args),
    /// List the Vulkan devices
    Devices(devices::Args),
    /// Hold a Vulkan driver for another spirv-fuzz, which starts this through a launcher and talks to it on the standard streams
    Worker,
    /// Test compilers and drivers on your shaders or on generated ones, and write reduced bug reports
    Campaign(Box<campaign::Args>),
    /// Write random shaders whose results every correct driver must agree on
    Generate(generate::Args),
    /// Run a shader, and write the facts that --extended can build on
    Learn(learn::Args),
    /// Cut a module and its inputs down to what a failure needs
    Reduce(reduce::Args),
    /// Print a preset of targets as a configuration, for editing
    Preset(preset::Args),
    /// Say which findings of a campaign the tools no longer show
    Recheck(recheck::Args),
    /// Join the folders of several campaigns, without duplicates
    Merge(merge::Args),
    /// Pick the shrunk sequences that probably show different bugs
    Dedup(dedup::Args),
    /// List the steps of a sequence, and show what they change
    Show(show::Args),
    /// Print a completion script for a shell
    Completions(manual::CompletionsArgs),
    /// Print the man page
    Man(manual::ManArgs),
}

impl Command {
    pub(crate) fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Command::Run(args) => args.run(),
            Command::Compare(args) => args.run(),
            Command::Devices(args) => args.run(),
            Command::Worker => spirv_fuzz_vulkan::serve(),
            Command::Campaign(args) => args.run(),
            Command::Generate(args) => args.run(),
            Command::Learn(args) => args.run(),
            Command::Reduce(args) => args.run(),
            Command::Preset(args) => args.run(),
            Command::Recheck(args) => args.run(),
            Command::Merge(args) => args.run(),
            Command::Dedup(args) => args.run(),
            Command::Show(args) => args.run(),
            Command::Completions(args) => args.run(),
            Command::Man(args) => args.run(),
        }
    }
}
