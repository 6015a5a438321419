//! The `spirv-fuzz` command.

// These take the place of the standard macros, which panic when the reader has gone, as after
// `2>&1 | head`.
#[macro_use(eprint, eprintln)]
extern crate anstream;

mod advice;
mod backend;
mod classic;
mod commands;
mod console;
mod interestingness;
mod launching;
mod progress;
mod reducing;
mod results;
mod selection;
mod shader;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::error::{ContextKind, ErrorKind};
use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser};
use spirv_fuzz_targets::process;

const EXAMPLES: &str = "\
Examples:
  Make a variant, with functions donated by other shaders:
    spirv-fuzz shader.spv -o variant.spv --donors shaders/ --seed 7
  Make it again from its sequence:
    spirv-fuzz shader.spv -o again.spv --replay variant.transformations
  Shrink the sequence to the steps that still make a test exit with 0:
    spirv-fuzz shader.spv -o small.spv --shrink variant.transformations -- ./crashes.sh
  See what is left:
    spirv-fuzz show shader.spv small.transformations --diff
  Check that a driver gives a variant the result of its original:
    spirv-fuzz compare shader.spv variant.spv --inputs shader.toml --on vulkan";

/// Finds bugs in shader compilers and GPU drivers, with variants of a SPIR-V module that must
/// compute what the module does.
#[derive(Parser)]
#[command(name = "spirv-fuzz", version, after_help = EXAMPLES)]
#[command(
    args_conflicts_with_subcommands = true,
    args_override_self = true,
    arg_required_else_help = true
)]
struct Cli {
    #[command(subcommand)]
    command: Option<commands::Command>,
    #[command(flatten)]
    classic: classic::Args,
    /// Say what happens, and why a step is skipped; twice for each pass, thrice for each attempt
    #[arg(short, long, action = clap::ArgAction::Count, global = true, help_heading = None)]
    verbose: u8,
}

fn main() -> ExitCode {
    spirv_fuzz_vulkan::serve_if_worker();
    let outcome =
        classic::normalize_arguments(std::env::args_os()).and_then(
            |arguments| match Cli::command().try_get_matches_from(&arguments) {
                Ok(matches) => run(&matches),
                Err(error) => Ok(report_usage(&error, &arguments)),
            },
        );
    match outcome {
        _ if process::is_interrupted() => ExitCode::from(process::INTERRUPTED_EXIT_CODE),
        Ok(code) => code,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(matches: &ArgMatches) -> anyhow::Result<ExitCode> {
    let cli = Cli::from_arg_matches(matches)?;
    console::start_tracing(cli.verbose);
    match cli.command {
        Some(command) => command.run(),
        None => cli.classic.run(matches).map(|()| ExitCode::SUCCESS),
    }
}

/// Scripts written for SPIRV-Tools expect 1 for any error, where `clap` would exit with 2.
fn report_usage(error: &clap::Error, arguments: &[OsString]) -> ExitCode {
    match error.get(ContextKind::InvalidArg).filter(|_| error.kind() == ErrorKind::UnknownArgument)
    {
        Some(argument) => {
            eprint!(
                "error: Unrecognized argument: {argument}\n{}{}",
                advice::on_unknown_option(&argument.to_string(), arguments),
                error.to_string().split_once('\n').unwrap_or_default().1
            );
        }
        // Nothing more can be done if the terminal is gone.
        None => _ = error.print(),
    }
    if error.use_stderr() { ExitCode::FAILURE } else { ExitCode::SUCCESS }
}
