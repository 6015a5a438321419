//! What the counts of a finished campaign or merge mean to its user.

use std::collections::BTreeSet;

use crate::{Outcome, Summary, Tallies, TargetSummary};

impl Summary {
    /// Adds the warnings and doubts that follow from the latest counts.
    pub(crate) fn conclude(&mut self) {
        let rows: Vec<(&TargetSummary, &Tallies)> =
            self.targets.iter().filter_map(|row| Some((row, row.latest.as_ref()?))).collect();
        let mut doubts: Vec<String> =
            rows.iter().filter_map(|&(row, latest)| mostly_undecided(row, latest)).collect();
        doubts.extend(untested_builds(&rows));
        let mut warnings: Vec<String> =
            rows.iter().flat_map(|&(row, latest)| undecided_runs(row, latest)).collect();
        warnings.extend(self.general_warnings());
        doubts.retain(|doubt| !self.doubts.contains(doubt));
        self.doubts.extend(doubts);
        self.warnings.extend(warnings);
    }

    fn general_warnings(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        if self.validator.is_none() {
            warnings.push(
                "there was no spirv-val, so only the built-in verifier checked the variants"
                    .to_owned(),
            );
        }
        if !self.own_failures.is_empty() {
            warnings.push(format!(
                "spirv-fuzz itself failed; own-failures/ has {} of its failures",
                self.own_failures.len()
            ));
        }
        for failure in self.unconfirmed.iter().filter(|failure| failure.is_new) {
            let doubt = failure.doubt.as_deref().unwrap_or_default();
            warnings.push(format!(
                "unconfirmed/{}: {} in {} with seed {}: {doubt}",
                failure.name,
                failure.title(),
                failure.tool,
                failure.seed
            ));
        }
        if !self.pending.is_empty() {
            warnings.push(format!(
                "failures that are not yet confirmed wait in pending/: {}. The next run with this folder and their targets takes them up",
                self.pending.len()
            ));
        }
        if self.notes_left_out > 0 {
            warnings.push(format!(
                "{} notes were left out; the counts of shaders are complete",
                self.notes_left_out
            ));
        }
        warnings
    }
}

fn mostly_undecided(row: &TargetSummary, latest: &Tallies) -> Option<String> {
    let Tallies { originals, variants, .. } = latest;
    if 2 * variants.undecided() > variants.total() {
        Some(format!("most runs of '{}' have no verdict: {variants}", row.name))
    } else if 2 * variants.of(Outcome::Rejected) > variants.total() {
        Some(format!("'{}' refuses most of what it is given: {variants}", row.name))
    } else if 2 * originals.undecided() > originals.total() {
        Some(format!("most unmodified shaders have no verdict on '{}': {originals}", row.name))
    } else if originals.of(Outcome::Unconfirmed) + originals.of(Outcome::Pending) > 0 {
        Some(format!(
            "'{}' failed or timed out on an unmodified shader, and that could not be confirmed",
            row.name
        ))
    } else {
        None
    }
}

/// A build counts as tested if any of its targets is: a preset has several, and some may not suit
/// the shaders.
fn untested_builds(rows: &[(&TargetSummary, &Tallies)]) -> Vec<String> {
    let is_tested = |latest: &Tallies| {
        let useless = latest.originals.undecided()
            + latest.originals.of(Outcome::Rejected)
            + latest.originals.of(Outcome::Slow);
        latest.originals.total() > useless
    };
    let is_tried = |latest: &Tallies| latest.originals.total() > 0;
    let tools = |test: &dyn Fn(&Tallies) -> bool| -> BTreeSet<&String> {
        rows.iter().filter(|(_, latest)| test(latest)).map(|(row, _)| &row.build).collect()
    };
    let doubt = |tool: &&String| format!("no shader got a verdict from {tool}");
    tools(&is_tried).difference(&tools(&is_tested)).map(doubt).collect()
}

fn undecided_runs(row: &TargetSummary, latest: &Tallies) -> Vec<String> {
    let total = latest.variants.total() + latest.originals.total();
    let no_verdict = latest.no_verdict.iter().map(|(reason, count)| {
        format!("{count} of {total} runs of '{}' have no verdict: {reason}", row.name)
    });
    let unconfirmed =
        latest.variants.of(Outcome::Unconfirmed) + latest.originals.of(Outcome::Unconfirmed);
    let unconfirmed = (unconfirmed > 0).then(|| format!("failures and time-outs of '{}' that could not be confirmed: {unconfirmed}; see unconfirmed/", row.name));
    no_verdict.chain(unconfirmed).collect()
}
