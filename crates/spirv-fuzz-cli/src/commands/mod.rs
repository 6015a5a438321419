//! The subcommands.

mod show;

use std::process::ExitCode;

#[derive(clap::Subcommand)]
pub enum Command {
    /// List the steps of a sequence, and show what they change
    Show(show::Args),
}

impl Command {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Command::Show(args) => args.run(),
        }
    }
}
