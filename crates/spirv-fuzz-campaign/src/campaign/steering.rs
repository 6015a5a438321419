//! What the coordinator learns of each target, and how that directs the generator and the variants.

use std::collections::HashMap;

use spirv_fuzz_oracle::Verdict;
use spirv_smith::Features;

use super::coordinator::Coordinator;
use super::messages::{Aim, Makeup, Task};
use super::restraint::Restraint;
use super::tally::Tally;
use crate::cause::Hazard;
use crate::generated::{self, KnownHazard, Probed, Recipe};
use crate::records::short_reason;
use crate::{Finding, Outcome};

/// One seed in this many is not steered.
const UNSTEERED: u32 = 16;
/// A hazard is sharp while one in this many of the shaders that have it fails.
const SHARPNESS: u64 = 5;
/// A known bug is avoided while it has more hits than `FEW_HITS` and one in `NOISE` of a tool's runs.
const FEW_HITS: u64 = 2;
const NOISE: u64 = 100;
/// The same for a bug with no message, where it takes a debugger or the reducer to recognise each hit.
const COSTLY_NOISE: u64 = 500;
/// A finding with more kinds than this does not tell which of them leads to it.
const MOST_AVOIDED_KINDS: usize = 3;
/// The time that a driver takes to generate code grows much faster than the size of a shader.
const SCALE_FOR_DRIVERS: f64 = 1.0 / 3.0;
/// The most failures of one known bug that are reduced only for their hazards.
const MOST_LESSONS: u64 = 24;

#[derive(Default)]
pub(super) struct Steering {
    /// The targets that are still to be probed.
    unprobed: Vec<usize>,
    /// Those and the ones that are being probed.
    unfinished_probes: usize,
    features: HashMap<usize, Features>,
    restraints: HashMap<usize, Restraint>,
    /// By target and hazard.
    records: HashMap<(usize, Hazard), Tally>,
    /// By the name of a finding.
    lessons: HashMap<String, Lessons>,
}

#[derive(Clone, Copy, Default)]
struct Lessons {
    /// The failures that none of the known hazards foretold.
    surprises: u64,
    /// Those of them that were reduced.
    taken: u64,
}

impl Steering {
    pub(super) fn new(probed_targets: usize) -> Steering {
        let unprobed = (0..probed_targets).rev().collect();
        Steering { unprobed, unfinished_probes: probed_targets, ..Steering::default() }
    }

    pub(super) fn is_probing(&self) -> bool {
        self.unfinished_probes > 0
    }

    pub(super) fn next_probe(&mut self) -> Option<Task> {
        self.unprobed.pop().map(|target| Task::Probe { target })
    }

    /// What every target has. One variant goes to them all, so it must not depend on whose turn it is.
    pub(super) fn shared_features(&self) -> Features {
        self.features.values().copied().reduce(Features::intersection).unwrap_or(Features::empty())
    }

    /// Counts a run of a generated shader.
    pub(super) fn count(&mut self, target: usize, makeup: Makeup, has_failed: bool) {
        self.restraints.entry(target).or_default().count(makeup.features, has_failed);
        for hazard in makeup.hazards {
            self.records.entry((target, hazard)).or_default().count(has_failed);
        }
    }

    /// A new hazard counts as one run that failed.
    fn is_sharp(&self, target: usize, hazard: &Hazard) -> bool {
        let record = self.records.get(&(target, hazard.clone())).copied().unwrap_or_default();
        (record.failures + 1) * SHARPNESS > record.runs
    }

    /// Whether a failure of a known bug is to be reduced all the same, as it came about in a way that
    /// the generator does not know to avoid. Every other such failure is, up to a limit.
    pub(super) fn takes_lesson(&mut self, finding: String) -> bool {
        let lessons = self.lessons.entry(finding).or_default();
        lessons.surprises += 1;
        let is_due = lessons.taken < MOST_LESSONS && lessons.surprises > 2 * lessons.taken + 1;
        lessons.taken += u64::from(is_due);
        is_due
    }
}

impl Coordinator<'_> {
    /// `None` if the probes came to no end.
    pub(super) fn take_probes(&mut self, target: usize, probed: Option<Probed>) {
        self.steering.unfinished_probes -= 1;
        let features = probed.as_ref().and_then(|probed| probed.features);
        self.steering.features.insert(target, features.unwrap_or(Features::empty()));
        if !self.context.settings.generates {
            probed.iter().for_each(|probed| self.note_failed_probes(target, probed));
            return;
        }
        if features.is_none() {
            self.schedule.stop_generating_for(target);
        }
        let Some(probed) = probed else { return };
        let name = &self.context.targets[target].spec.name;
        for (feature, reason) in &probed.missing {
            let reason = short_reason(reason);
            self.note(&format!("shaders for '{name}' are generated without {feature}: {reason}"));
        }
        if features.is_none() {
            self.refuse(generated::NAME, target, &probed.plainest);
            self.counts.cover_by_verdict(target, generated::NAME, &probed.plainest);
        }
        let outcome = match probed.plainest {
            _ if features.is_none() => Outcome::Rejected,
            Verdict::Checked => Outcome::Checked,
            // It is counted as the failure of a generated shader.
            Verdict::Fails(_) => return,
            _ => Outcome::Compiled,
        };
        self.counts.add(&mut self.folder.summary, target, true, outcome);
    }

    /// The user has asked for no generated shaders, so these are not followed up.
    fn note_failed_probes(&mut self, target: usize, probed: &Probed) {
        let name = &self.context.targets[target].spec.name;
        for problem in probed.failures.iter().filter_map(|(_, verdict)| verdict.problem()) {
            self.note(&format!(
                "'{name}' fails on a shader that probes for a feature, which --generate would \
                 follow up: {problem}"
            ));
        }
    }

    /// The known bugs that a target may have.
    fn open_findings(&self, target: usize) -> impl Iterator<Item = &Finding> {
        let spec = &self.context.targets[target].spec;
        let tool = spec.tool();
        let findings = self.folder.summary.findings.iter().chain(self.follow_ups.unreported());
        findings.filter(move |finding| finding.may_be_in(spec, &tool) && !finding.is_fixed_in(spec))
    }

    /// A bug that keeps coming up hides others, and each time it must be told from them. So the kinds that
    /// lead to it are left out until it has become rare. With a fixed number of variants, runs should
    /// repeat, and each target sees all of every variant.
    pub(super) fn aim(&self, target: usize, seed: u32) -> Aim {
        if self.context.settings.count.is_some() || !is_steered(seed) {
            return Aim { target, avoided_kinds: Vec::new() };
        }
        let tool = self.context.targets[target].spec.tool();
        let rows = self.folder.summary.targets.iter().filter(|row| row.tool == tool);
        let runs: u64 = rows.map(|row| row.runs).sum();
        let is_noisy = |finding: &&Finding| {
            let noise = if finding.is_bare() { COSTLY_NOISE } else { NOISE };
            finding.hits > FEW_HITS + runs / noise
                && finding.telling_kinds().len() <= MOST_AVOIDED_KINDS
        };
        let kinds = self.open_findings(target).filter(is_noisy).flat_map(Finding::telling_kinds);
        Aim { target, avoided_kinds: kinds.cloned().collect() }
    }

    pub(super) fn recipe(&self, target: usize, seed: u32) -> Recipe {
        let spec = &self.context.targets[target].spec;
        let open = self.open_findings(target);
        let known = |finding: &Finding, hazard: &Hazard| KnownHazard {
            hazard: hazard.clone(),
            finding: finding.name.clone(),
            symptom: finding.symptom,
            is_sharp: self.steering.is_sharp(target, hazard),
        };
        let hazards =
            open.flat_map(|finding| finding.hazards.iter().map(move |hazard| (finding, hazard)));
        let features = self.steering.features.get(&target).copied().unwrap_or(Features::empty());
        let restraint = self.steering.restraints.get(&target).filter(|_| is_steered(seed));
        let usual_scale = if spec.runs_on_driver() { SCALE_FOR_DRIVERS } else { 1.0 };
        Recipe {
            target,
            scale: usual_scale * restraint.map_or(1.0, Restraint::scale),
            features: features - restraint.map_or(Features::empty(), Restraint::avoided_features),
            hazards: hazards.map(|(finding, hazard)| known(finding, hazard)).collect(),
            is_steered: is_steered(seed),
        }
    }
}

fn is_steered(seed: u32) -> bool {
    !super::mixed(seed).is_multiple_of(UNSTEERED as usize)
}
