//! Shrinking a sequence, and then perhaps the module.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use spirv_fuzz_io::{FileError, is_same_place, is_stream, sequence_paths};
use spirv_fuzz_proto::Step;
use spirv_fuzz_replay::{Progress, Replay, Shrink, ShrinkError, Shrunk};
use spirv_fuzz_targets::{Validator, process};
use spirv_interp::interface::Inputs;
use spirv_ir::Module;
use spirv_reducer::{Case, Reducer};

use super::replay::describe_hazards;
use super::{Job, quirks, spirv_reduce};
use crate::console;
use crate::interestingness::Test;
use crate::reducing::{Saver, ScriptTest};

#[derive(clap::Args)]
#[group(id = "shrinking")]
#[command(next_help_heading = "Shrinking")]
pub(crate) struct Args {
    /// Remove from this sequence all that the test does not need. The best result so far is
    /// always in the output files
    #[arg(long, value_name = "FILE")]
    pub shrink: Option<PathBuf>,
    /// Stop after this many tests beyond the first [default: no limit]
    #[arg(long, value_name = "N", value_parser = quirks::number, allow_negative_numbers = true)]
    shrinker_step_limit: Option<u32>,
    /// Keep each tested module, as PREFIX0000.spv and so on
    #[arg(long, value_name = "PREFIX")]
    shrinker_temp_file_prefix: Option<OsString>,
    /// Kill a test that takes longer, with all that it started, and count it as not interesting
    #[arg(long, value_name = "TIME", default_value = "10m", value_parser = console::duration)]
    test_timeout: Duration,
    /// For crashes: then reduce the module itself, into this file. That module
    /// no longer computes what the original does
    #[arg(long, value_name = "FILE")]
    pub reduce: Option<PathBuf>,
    /// Use this spirv-reduce for --reduce [default: the built-in reducer]
    #[arg(long, value_name = "PATH")]
    spirv_reduce: Option<PathBuf>,
}

pub(super) fn run(args: &super::Args, job: &Job, sequence: &Path) -> Result<()> {
    let prefix = &args.shrink.shrinker_temp_file_prefix;
    job.require_clear_way()?;
    if let Some(prefix) = prefix
        && let Some(file) = job.inputs.iter().find(|file| Test::may_keep_as(prefix, file))
    {
        bail!(FileError::new(
            file,
            "a tested module would overwrite this input; choose another --shrinker-temp-file-prefix"
        ));
    }
    if let Some(reduced) = args.shrink.reduce.as_ref().filter(|path| !is_stream(path)) {
        let is_reduced = |path: &PathBuf| is_same_place(path, reduced);
        ensure!(
            !sequence_paths(&job.output).iter().chain([&job.output]).any(is_reduced),
            FileError::new(reduced, "two outputs would go to this file")
        );
    }
    let validation = args.validation.start(args.validation.replay_validation, job)?;
    let steps = args.facts.read_sequence(sequence, job.inputs_hash)?;
    let total = steps.len();
    let applied = Replay::default().run(job.original.clone(), &steps).applied.len();
    args.facts.warn_of_misfits(sequence, total - applied);
    let test = Test::new(&args.test, args.shrink.test_timeout, prefix.clone())?;
    process::handle_interrupts();

    let mut shrink = Shrink::default();
    shrink.jobs = args.jobs.map_or(1, usize::from);
    shrink.strict = args.replay.strict;
    shrink.test_limit = args.shrink.shrinker_step_limit.map(|limit| limit as usize);
    let outcome = search(&shrink, job, steps, |module| {
        validation.check(module).context("Binary became invalid during replay")?;
        test.is_interesting(&module.to_bytes(), None)
    });
    test.warn_of_time_outs("--test-timeout");
    let shrunk = outcome.map_err(|error| explain(error, job, sequence, &test))?;

    job.write(&shrunk.module, &shrunk.steps)?;
    warn_of_hazards(&shrunk);
    if shrunk.steps.is_empty() && total > 0 {
        console::warn("the test accepts the original too; it must exit with 0 only on the bug");
    }
    if let Some(limit) = shrink.test_limit.filter(|_| !shrunk.is_minimal) {
        console::warn(format!("Shrinking did not complete; step limit {limit} was reached."));
    }
    eprintln!("{}: {}", job.output.display(), summary(&shrunk.steps, total, shrunk.tests));
    let Some(output) = &args.shrink.reduce else { return Ok(()) };
    match &args.shrink.spirv_reduce {
        Some(program) => spirv_reduce::run(program, &test, &shrunk.module.to_bytes(), output),
        None => reduce(shrunk.module, &test, shrink.jobs, output),
    }
}

/// The test knows nothing of inputs, so those that guide the reducer are not saved.
fn reduce(module: Module, test: &Test, jobs: usize, output: &Path) -> Result<()> {
    let setup = Inputs::default().resolve(&module).ok();
    let mut reducer = Reducer::default();
    reducer.jobs = jobs;
    let script = ScriptTest::new(test, &reducer, Validator::find(None), &module)?;
    let outcome = script.reduce(Case::new(module, setup), &mut Saver::new(output, None));
    test.warn_of_time_outs("--test-timeout");
    outcome
}

/// Shrinks with a status line, and saves each new best result at once.
fn search(
    shrink: &Shrink,
    job: &Job,
    steps: Vec<Step>,
    is_interesting: impl Fn(&Module) -> Result<bool> + Sync,
) -> Result<Shrunk, ShrinkError<anyhow::Error>> {
    let status = console::status_line();
    let total = steps.len();
    shrink.run(&job.original, steps, is_interesting, |progress: Progress<'_>| {
        status.set_message(summary(progress.steps, total, progress.tests));
        // A stream can take only the final module.
        if progress.improved && !is_stream(&job.output) {
            job.write(progress.module, progress.steps)?;
        }
        Ok(())
    })
}

fn summary(left: &[Step], total: usize, tests: usize) -> String {
    format!(
        "{} of {total} transformations left after {}",
        left.len(),
        console::count(tests, "test")
    )
}

fn explain(
    error: ShrinkError<anyhow::Error>,
    job: &Job,
    sequence: &Path,
    test: &Test,
) -> anyhow::Error {
    let ShrinkError::Stopped(cause) = error else {
        return anyhow!(
            "{}: Initial binary is not interesting; stopping. The test must exit with 0 on the whole sequence{}.",
            sequence.display(),
            test.last_ending().map(|ending| format!(", and {ending}")).unwrap_or_default()
        );
    };
    if process::is_interrupted() {
        eprintln!("interrupted; any progress is saved in {}", job.output.display());
    }
    cause
}

fn warn_of_hazards(shrunk: &Shrunk) {
    if !shrunk.hazards.is_empty() {
        let hazards = describe_hazards(&shrunk.hazards, &shrunk.steps);
        console::warn(format!(
            "the result keeps {hazards} from the input, so it may not behave like the original"
        ));
    } else if shrunk.tolerated > 0 {
        let steps = console::count(shrunk.tolerated, "step");
        console::warn(format!("tolerated {steps} with hazards in the input; none is left"));
    }
}
