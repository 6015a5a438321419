//! Gives every run its one outcome, and every shader its extent.

use spirv_fuzz_oracle::Verdict;

use super::context::Context;
use super::messages::Suspect;
use crate::records::{Coverage, NOT_REACHED, short_reason};
use crate::{Extent, Outcome, Summary, Tallies, TargetSummary};

/// The rows of a summary that belong to this run's targets.
pub(super) struct Counts {
    rows: Vec<usize>,
    coverage: Vec<Coverage>,
}

impl Counts {
    pub(super) fn new(context: &Context<'_>, summary: &mut Summary) -> Counts {
        let mut counts = Counts { rows: Vec::new(), coverage: Vec::new() };
        for target in &context.targets {
            let position = summary.row_for(&target.spec.name, &target.version);
            let row = &mut summary.targets[position];
            row.tool = target.spec.tool();
            row.build = target.spec.build();
            row.latest = Some(Tallies::default());
            counts.rows.push(position);
            counts.coverage.push(first_coverage(context, row));
        }
        counts
    }

    pub(super) fn row<'a>(&self, summary: &'a mut Summary, target: usize) -> &'a mut TargetSummary {
        &mut summary.targets[self.rows[target]]
    }

    pub(super) fn add(
        &self,
        summary: &mut Summary,
        target: usize,
        is_original: bool,
        outcome: Outcome,
    ) {
        summary.ignored += u64::from(outcome == Outcome::Ignored);
        let row = self.row(summary, target);
        for tallies in [&mut row.outcomes, row.latest.get_or_insert_default()] {
            tallies.of(is_original).add(outcome, 1);
        }
        row.runs = row.outcomes.variants.total();
    }

    /// Says why a run has no verdict.
    pub(super) fn explain(&self, summary: &mut Summary, target: usize, reason: &str) {
        let row = self.row(summary, target);
        for tallies in [&mut row.outcomes, row.latest.get_or_insert_default()] {
            tallies.explain(&short_reason(reason), 1);
        }
    }

    /// Gives a pending run its last outcome. One of an earlier campaign is counted with that
    /// campaign's target, unless a kill lost it from there, and not among the latest.
    pub(super) fn settle(&self, summary: &mut Summary, suspect: &Suspect, outcome: Outcome) {
        summary.ignored += u64::from(outcome == Outcome::Ignored);
        let is_of_this_run = suspect.case.is_some();
        let position = match suspect.record.targets.first().filter(|_| !is_of_this_run) {
            Some(first) => summary.row_for(&first.name, &first.version),
            None => self.rows[suspect.target],
        };
        let row = &mut summary.targets[position];
        for tallies in [Some(&mut row.outcomes), row.latest.as_mut().filter(|_| is_of_this_run)]
            .into_iter()
            .flatten()
        {
            let tally = tallies.of(suspect.record.is_original);
            tally.take(Outcome::Pending);
            tally.add(outcome, 1);
        }
        row.runs = row.outcomes.variants.total();
    }

    pub(super) fn cover(&mut self, target: usize, shader: &str, extent: Extent, reason: &str) {
        self.coverage[target].insert(shader.to_owned(), (extent, short_reason(reason)));
    }

    pub(super) fn cover_by_verdict(&mut self, target: usize, shader: &str, verdict: &Verdict) {
        match verdict {
            Verdict::Checked => self.cover(target, shader, Extent::Checked, ""),
            Verdict::Compiled(reason) => self.cover(target, shader, Extent::Compiled, reason),
            Verdict::Unsupported(reason) | Verdict::Undecided(reason) => {
                self.cover(target, shader, Extent::NeverRan, reason)
            }
            Verdict::Fails(failure) => {
                let is_rejection =
                    failure.signature.symptom == spirv_fuzz_oracle::Symptom::Rejection;
                let extent = if is_rejection { Extent::NeverRan } else { Extent::Failed };
                let mut reason = failure.signature.symptom.to_string();
                if !failure.signature.is_bare {
                    reason += &format!(": {}", failure.signature.text);
                }
                self.cover(target, shader, extent, &reason);
            }
        }
    }

    /// Grouping the shaders takes time, so the summary gets them only when it is saved.
    pub(super) fn write_coverage(&self, summary: &mut Summary) {
        for (&row, coverage) in self.rows.iter().zip(&self.coverage) {
            summary.targets[row].set_coverage(coverage);
        }
    }
}

/// Every file among the shaders, with what earlier runs on this version of the target found.
fn first_coverage(context: &Context<'_>, row: &TargetSummary) -> Coverage {
    let mut earlier = row.coverage();
    let mut coverage = Coverage::new();
    for source in &context.sources {
        let path = source.files.path.display().to_string();
        let entry = earlier.remove(&path).unwrap_or((Extent::NeverRan, NOT_REACHED.to_owned()));
        coverage.insert(path, entry);
    }
    for error in &context.unreadable {
        coverage.insert(
            error.path.display().to_string(),
            (Extent::NeverRan, short_reason(&error.cause)),
        );
    }
    coverage
}
