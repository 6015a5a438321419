//! The command line without a subcommand: fuzz, replay, shrink and force-render-red. It accepts
//! every command line of spirv-fuzz from SPIRV-Tools, and refuses the same ones in the same words.

mod fuzz;
mod job;
mod mode;
mod quirks;
mod replay;
mod shrink;
mod spirv_reduce;
mod validation;

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, ensure};
use spirv_fuzz_io::{FileError, sequence_paths};
use spirv_fuzz_passes::Pass;

use crate::shader::{FactsArgs, Loaded};
use crate::{advice, console};
use job::Job;
pub(crate) use quirks::normalize_arguments;

#[derive(clap::Args)]
#[group(id = "classic")]
pub(crate) struct Args {
    /// The module: a binary, assembly or hexadecimal text; - for standard input
    input: Option<PathBuf>,
    /// With --shrink: a command that gets a module's path, and exits with 0 if it shows the bug
    test: Vec<OsString>,
    /// The module to write; - for standard output. Its sequence goes beside it, as
    /// .transformations and .transformations_json. With --count, a folder
    #[arg(short, long = "out", alias = "output", value_name = "FILE", allow_hyphen_values = true)]
    output: Option<PathBuf>,
    #[command(flatten)]
    facts: FactsArgs,
    /// Threads for --count [default: all cores], or tests run at once for --shrink [default: 1]
    #[arg(short, long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// Make a fragment shader write red and skip its body
    #[arg(long)]
    force_render_red: bool,
    /// List the passes and exit
    #[arg(long)]
    list_passes: bool,
    #[command(flatten)]
    fuzz: fuzz::Args,
    #[command(flatten)]
    replay: replay::Args,
    #[command(flatten)]
    shrink: shrink::Args,
    #[command(flatten)]
    validation: validation::Args,
}

impl Args {
    pub(crate) fn run(self, matches: &clap::ArgMatches) -> Result<()> {
        if self.list_passes {
            let line = |pass: &Pass| {
                let sort = if pass.is_final() {
                    " (final)"
                } else if pass.is_extended() {
                    " (extended)"
                } else {
                    ""
                };
                format!("{}{sort}\n", pass.name())
            };
            return console::print(&Pass::all().iter().map(line).collect::<String>());
        }
        // SPIRV-Tools refuses a wrong value before it misses a file, and in every mode.
        self.fuzz.options()?;
        let input = self.input.clone().context("No input file specified")?;
        let advised = |error: anyhow::Error| anyhow!("{error:#}{}", advice::on_input(&input));
        let output = self.output.clone().context("-o required").map_err(advised)?;
        self.check_combination().map_err(advised)?;
        self.warn_of_idle_options(matches);
        let named = [
            &self.facts.facts,
            &self.facts.inputs,
            &self.replay.replay,
            &self.shrink.shrink,
            &self.fuzz.donors,
        ];
        let inputs = named.into_iter().flatten().chain([&input]).cloned().collect();
        let fuzzes = self.replay.replay.is_none() && self.shrink.shrink.is_none();
        let Loaded { state: original, derived, inputs_hash } =
            self.facts.load(&input, fuzzes && self.fuzz.extended).map_err(advised)?;
        let derived_facts = derived.map(|facts| spirv_fuzz_proto::facts_to_json(&facts));
        let job = Job { original, inputs_hash, input, output, inputs, derived_facts };
        if self.force_render_red {
            let module = spirv_fuzz_passes::force_render_red(job.original)
                .map_err(|error| FileError::new(&job.input, error))?;
            spirv_fuzz_io::write_file(&job.output, &module.to_bytes())?;
            eprintln!("{}: renders red, {} words", job.output.display(), module.size());
            return Ok(());
        }
        ensure!(
            !sequence_paths(&job.output).contains(&job.output),
            "{}: -o names the module, and its sequence would go to the same file",
            job.output.display()
        );
        match (&self.replay.replay, &self.shrink.shrink) {
            (Some(sequence), _) => replay::run(&self, job, sequence),
            (_, Some(sequence)) => shrink::run(&self, &job, sequence),
            _ => fuzz::run(&self, job),
        }
    }

    fn check_combination(&self) -> Result<()> {
        let replays = self.replay.replay.is_some();
        let shrinks = self.shrink.shrink.is_some();
        let validates = self.validation.replay_validation;
        if self.force_render_red {
            ensure!(
                !(replays || shrinks || validates),
                "The --force-render-red argument cannot be used with any other arguments except -o."
            );
            return Ok(());
        }
        ensure!(
            !validates || replays || shrinks,
            "The --replay-validation argument can only be used with one of the --replay or --shrink arguments."
        );
        ensure!(
            self.test.is_empty() || shrinks,
            "Too many positional arguments specified; extra positional arguments are used as the \
             interestingness function, which are only valid with the --shrink option."
        );
        ensure!(
            !shrinks || !self.test.is_empty(),
            "The --shrink option requires an interestingness function."
        );
        ensure!(
            self.fuzz.donors.is_none() || !(replays || shrinks),
            "The --donors argument is not compatible with --replay nor --shrink."
        );
        ensure!(
            !(replays && shrinks),
            "The --replay and --shrink arguments are mutually exclusive."
        );
        ensure!(
            self.fuzz.count.is_none() || !(replays || shrinks),
            "The --count argument is not compatible with --replay nor --shrink."
        );
        Ok(())
    }
}

/// Freeing large values piece by piece, just before the process ends, is a good part of a short run.
fn leave_to_exit<T>(values: T) {
    std::mem::forget(values);
}
