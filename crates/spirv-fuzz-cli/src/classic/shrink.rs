//! Shrinking a sequence, and then perhaps the module.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use spirv_fuzz_io::{FileError, process};
use spirv_fuzz_replay::{Progress, Shrink, ShrinkError};

use super::replay::describe_hazards;
use super::test::Test;
use super::{Job, quirks, reduce};
use crate::console;

#[derive(clap::Args)]
#[group(id = "shrinking")]
#[command(next_help_heading = "Shrinking")]
pub struct Args {
    /// Remove from this sequence all that the test does not need. The best result so far is
    /// always in the output files
    #[arg(long, value_name = "FILE")]
    pub shrink: Option<PathBuf>,
    /// Stop after this many tests [default: no limit]
    #[arg(long, value_name = "N", value_parser = quirks::number, allow_negative_numbers = true)]
    shrinker_step_limit: Option<u32>,
    /// Keep each tested module, as PREFIX0000.spv and so on
    #[arg(long, value_name = "PREFIX")]
    shrinker_temp_file_prefix: Option<OsString>,
    /// Kill a test that takes longer, with all that it started, and count it as not interesting
    #[arg(long, value_name = "TIME", default_value = "10m", value_parser = console::duration)]
    test_timeout: Duration,
    /// For crashes: then reduce the module itself with spirv-reduce, into this file. That module
    /// no longer computes what the original does
    #[arg(long, value_name = "FILE")]
    reduce: Option<PathBuf>,
    /// The reducer for --reduce
    #[arg(long, value_name = "PATH", default_value = "spirv-reduce")]
    spirv_reduce: PathBuf,
}

pub(super) fn run(args: &super::Args, job: &Job, sequence: &Path) -> Result<()> {
    job.require_clear_way()?;
    if let Some(prefix) = &args.shrink.shrinker_temp_file_prefix
        && let Some(file) = job.inputs.iter().find(|file| Test::may_keep_as(prefix, file))
    {
        bail!(FileError::new(
            file,
            "a tested module would overwrite this input; choose another --shrinker-temp-file-prefix"
        ));
    }
    let validation = args.validation.start(args.validation.replay_validation, job)?;
    let steps = spirv_fuzz_io::read_sequence(sequence)?;
    let test = Test::new(
        &args.test,
        args.shrink.test_timeout,
        args.shrink.shrinker_temp_file_prefix.clone(),
    )?;
    process::handle_interrupts();

    let mut shrink = Shrink::default();
    shrink.jobs = args.jobs.map_or(1, usize::from);
    shrink.strict = args.replay.strict;
    shrink.test_limit = args.shrink.shrinker_step_limit.map(|limit| limit as usize);
    let (status, total) = (console::status_line(), steps.len());
    let is_interesting = |module: &spirv_ir::Module| {
        validation.check(module).context("Binary became invalid during replay")?;
        test.is_interesting(&module.to_bytes())
    };
    let report = |progress: Progress<'_>| {
        status.set_message(format!(
            "{} of {total} transformations left after {}",
            progress.steps.len(),
            console::count(progress.tests, "test")
        ));
        // Standard output and pipes can take only the final module.
        let can_replace = job.output != Path::new("-")
            && std::fs::metadata(&job.output).map_or(true, |old| old.is_file());
        if progress.improved && can_replace {
            job.write(progress.module, progress.steps)
        } else {
            Ok(())
        }
    };
    let outcome = shrink.run(&job.original, steps, is_interesting, report);
    drop(status);
    if test.timed_out() > 0 {
        console::warn(format!(
            "{} ran out of time; see --test-timeout",
            console::count(test.timed_out(), "test")
        ));
    }
    let shrunk = match outcome {
        Ok(shrunk) => shrunk,
        Err(ShrinkError::Stopped(error)) => {
            if process::is_interrupted() {
                eprintln!("interrupted; any progress is saved in {}", job.output.display());
            }
            return Err(error);
        }
        Err(_) => bail!(
            "{}: Initial binary is not interesting; stopping. The test must exit with 0 on the whole sequence.",
            sequence.display()
        ),
    };

    job.write(&shrunk.module, &shrunk.steps)?;
    if !shrunk.hazards.is_empty() {
        let hazards = describe_hazards(
            shrunk.hazards.iter().map(|(position, _)| shrunk.steps[*position].kind()),
        );
        console::warn(format!(
            "the result keeps {hazards} from the input, so it may not behave like the original"
        ));
    } else if shrunk.tolerated > 0 {
        console::warn(format!(
            "tolerated {} with hazards in the input; none is left",
            console::count(shrunk.tolerated, "step")
        ));
    }
    if let Some(limit) = shrink.test_limit.filter(|_| !shrunk.is_minimal) {
        console::warn(format!("Shrinking did not complete; step limit {limit} was reached."));
    }
    eprintln!(
        "{}: {} of {total} transformations left after {}",
        job.output.display(),
        shrunk.steps.len(),
        console::count(shrunk.tests, "test")
    );
    args.shrink.reduce.as_ref().map_or(Ok(()), |output| {
        reduce::run(&args.shrink.spirv_reduce, &test, &shrunk.module.to_bytes(), output)
    })
}
