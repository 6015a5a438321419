//! `spirv-fuzz show`: a sequence in readable form.

use std::convert::Infallible;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use spirv_fuzz_proto::Step;
use spirv_fuzz_replay::Replay;
use spirv_fuzz_transformations::State;

use crate::console;
use crate::shader::{FactsArgs, Loaded};

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  spirv-fuzz show shader.spv small.transformations --diff --step 2"
)]
pub(crate) struct Args {
    /// The module that the sequence applies to
    original: PathBuf,
    /// The sequence, binary or JSON
    sequence: PathBuf,
    /// Also show the change as a diff of the assembly
    #[arg(long)]
    diff: bool,
    /// Show only this step, counted from 0
    #[arg(long, value_name = "N")]
    step: Option<usize>,
    /// When to colour the diff
    #[arg(long, value_name = "WHEN", default_value = "auto")]
    color: clap::ColorChoice,
    #[command(flatten)]
    facts: FactsArgs,
}

impl Args {
    pub(crate) fn run(self) -> Result<ExitCode> {
        let Loaded { state: original, inputs_hash, .. } = self.facts.load(&self.original, false)?;
        let steps = self.facts.read_sequence(&self.sequence, inputs_hash)?;
        let shown = self.step.map_or(0..steps.len(), |step| step..step.saturating_add(1));
        ensure!(
            shown.end <= steps.len(),
            "{}: there is no step {}; it has {}",
            self.sequence.display(),
            shown.start,
            console::count(steps.len(), "step")
        );

        let mut replay = Replay::default();
        replay.first = Some(shown.end);
        let mut before: State = original.clone();
        let mut notes = vec![String::new(); shown.end];
        let Ok(replayed) = replay.run_observed(original, &steps, |position, rejection, state| {
            notes[position].extend(rejection.map(|rejection| format!("  [skipped: {rejection}]")));
            if position + 1 == shown.start {
                before = state.clone();
            }
            Ok::<(), Infallible>(())
        });
        self.facts.warn_of_misfits(&self.sequence, shown.end - replayed.applied.len());
        for (position, hazards) in &replayed.hazards {
            notes[*position] = format!("  [hazard: {}]", hazards.reasons().join("; "));
        }

        let lines = shown.map(|position| {
            format!(
                "{position:>5}  {}{}\n",
                spirv_fuzz_replay::describe(&steps[position]),
                notes[position]
            )
        });
        console::print(&lines.collect::<String>())?;
        if self.step.is_none() {
            console::print(&counts(&steps, replayed.applied.len()))?;
        }
        if self.diff {
            console::print(&format!(
                "\n{}",
                self.painted(spirv_fuzz_io::assembly_diff(
                    before.module(),
                    replayed.state.module()
                ))
            ))?;
        }
        Ok(ExitCode::SUCCESS)
    }

    fn painted(&self, diff: String) -> String {
        let paint = |line: &str| match line.chars().next() {
            Some('+') => format!("\x1b[32m{line}\x1b[0m\n"),
            Some('-') => format!("\x1b[31m{line}\x1b[0m\n"),
            Some('@') => format!("\x1b[36m{line}\x1b[0m\n"),
            _ => format!("{line}\n"),
        };
        let is_wanted = self.color == clap::ColorChoice::Always
            || (self.color == clap::ColorChoice::Auto && console::wants_colour());
        if is_wanted { diff.lines().map(paint).collect() } else { diff }
    }
}

fn counts(steps: &[Step], applied: usize) -> String {
    let rows: String = console::tally(steps.iter().map(Step::kind))
        .iter()
        .map(|(kind, count)| format!("{count:>5}  {kind}\n"))
        .collect();
    format!("\n{}, {applied} applied. By kind:\n{rows}", console::count(steps.len(), "step"))
}
