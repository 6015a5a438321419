//! Replaying a sequence.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use spirv_fuzz_proto::Step;
use spirv_fuzz_replay::Replay;
use spirv_fuzz_transformations::Hazards;

use super::{Job, quirks};
use crate::console;

#[derive(clap::Args)]
#[group(id = "replaying")]
#[command(next_help_heading = "Replaying")]
pub(crate) struct Args {
    /// Apply this sequence, binary or JSON, skipping the steps that do not apply
    #[arg(long, value_name = "FILE")]
    pub replay: Option<PathBuf>,
    /// Replay only the first N steps or, if N is negative, all but the last -N
    #[arg(long, value_name = "N", default_value = "0", value_parser = quirks::number, allow_negative_numbers = true)]
    replay_range: u32,
    /// Also skip hazards: steps that SPIRV-Tools applies although they may change behaviour
    #[arg(long)]
    pub strict: bool,
}

impl Args {
    fn steps_in_range(&self, total: usize) -> usize {
        match self.replay_range.cast_signed() {
            first @ 1.. => total.min(first as usize),
            left_out => total.saturating_sub(left_out.unsigned_abs() as usize),
        }
    }
}

pub(super) fn run(args: &super::Args, job: Job, sequence: &Path) -> Result<()> {
    let validation = args.validation.start(args.validation.replay_validation, &job)?;
    let steps = args.facts.read_sequence(sequence, job.inputs_hash)?;
    let total = steps.len();
    let count = args.replay.steps_in_range(steps.len());
    let mut replay = Replay::default();
    replay.strict = args.replay.strict;
    replay.first = Some(count);
    let replayed =
        replay.run_observed(job.original.clone(), &steps, |position, rejection, state| {
            let outcome =
                if rejection.is_none() { validation.check(state.module()) } else { Ok(()) };
            outcome.with_context(|| {
                format!(
                    "{}: Binary became invalid during replay of step {position}, {}",
                    sequence.display(),
                    steps[position].kind()
                )
            })
        })?;

    // Skipping is what --strict is for.
    if !args.replay.strict {
        args.facts.warn_of_misfits(sequence, count - replayed.applied.len());
    }
    if !replayed.hazards.is_empty() {
        let hazards = describe_hazards(&replayed.hazards, &steps);
        console::warn(format!(
            "applied {hazards}, so the result may not behave like the original; --strict skips them"
        ));
    }
    let applied = replayed.applied_steps(steps);
    if !replayed.is_reproducible {
        console::warn(
            "replaying the written sequence will number some ids differently than this replay did",
        );
    }
    if let Some(input) = job.input_in_the_way().filter(|_| applied.len() != total) {
        console::warn(format!(
            "{} is an input, so it is not replaced by the list of applied steps",
            input.display()
        ));
    }
    job.write(replayed.state.module(), &applied)?;
    eprintln!(
        "{}: applied {} of {}",
        job.output.display(),
        applied.len(),
        console::count(count, "transformation")
    );
    super::leave_to_exit((replayed, applied));
    Ok(())
}

/// For example, "3 steps with hazards (2 load, 1 store)".
pub(super) fn describe_hazards(hazards: &[(usize, Hazards)], steps: &[Step]) -> String {
    let kinds = hazards.iter().map(|&(position, _)| steps[position].kind());
    let kinds: Vec<String> =
        console::tally(kinds).iter().map(|(kind, count)| format!("{count} {kind}")).collect();
    format!("{} with hazards ({})", console::count(hazards.len(), "step"), kinds.join(", "))
}
