//! `spirv-fuzz completions` and `spirv-fuzz man`, both made from the definition of the arguments.

use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::CommandFactory;

use crate::{Cli, console};

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  spirv-fuzz completions bash > ~/.local/share/bash-completion/completions/spirv-fuzz"
)]
pub(crate) struct CompletionsArgs {
    /// The shell that will read the script
    shell: clap_complete::Shell,
}

#[derive(clap::Args)]
#[command(after_help = "Example:\n  spirv-fuzz man | man -l -")]
pub(crate) struct ManArgs {
    /// Print the page of this subcommand
    subcommand: Option<String>,
}

impl CompletionsArgs {
    pub(crate) fn run(self) -> Result<ExitCode> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "spirv-fuzz", &mut script);
        print(script)
    }
}

impl ManArgs {
    pub(crate) fn run(self) -> Result<ExitCode> {
        let mut command = Cli::command().disable_help_subcommand(true);
        command.build();
        if let Some(name) = self.subcommand {
            let names = command.get_subcommands().map(clap::Command::get_name);
            let hint = console::suggestion(&name, names);
            let found = command.find_subcommand(&name).cloned();
            command = found.with_context(|| format!("there is no subcommand '{name}'{hint}"))?;
        }
        let mut page = Vec::new();
        clap_mangen::Man::new(command).render(&mut page)?;
        print(page)
    }
}

fn print(text: Vec<u8>) -> Result<ExitCode> {
    console::print(&String::from_utf8(text)?)?;
    Ok(ExitCode::SUCCESS)
}
