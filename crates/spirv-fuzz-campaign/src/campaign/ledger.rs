//! What the threads of a campaign have found and spent, and the decisions that depend on it.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::time::Duration;

use crate::folder::Folder;
use crate::signature::{Key, Signature};
use crate::{Campaign, Summary, Symptom, Target, TargetSummary};

/// Time-outs may take one part in this many of a target's time.
const TIMEOUT_SHARE: u32 = 3;
/// A target this far ahead of the one that has had the least time waits for it.
const LEAD: Duration = Duration::from_secs(5);
/// A bare failure is shrunk this many times before the kinds found so far are ruled out first. A
/// later case with fewer kinds tells bugs apart better.
const FREE_SHRINKS: usize = 3;

#[derive(Clone, Copy, Default)]
struct Spent {
    all: Duration,
    on_timeouts: Duration,
    /// The number of targets that share its tool's time.
    sharers: u32,
}

pub(super) struct Ledger {
    pub folder: Folder,
    /// The seconds of earlier runs in the same folder.
    earlier: f64,
    /// For each target of this run, its row in the summary and its time.
    targets: Vec<(usize, Spent)>,
    shrinks: HashMap<Key, usize>,
    /// The kinds of every case shrunk in this run, duplicates included.
    shrunk_kinds: HashMap<Key, BTreeSet<String>>,
    /// The failures that a thread is working on.
    pub in_progress: HashSet<Key>,
    /// The failures that have once not repeated.
    pub flaky: HashSet<Key>,
}

impl Ledger {
    pub(super) fn new(mut folder: Folder, settings: &Campaign, versions: Vec<String>) -> Ledger {
        // A start that failed, as with a mistyped target, is nothing to continue.
        if folder.summary.variants == 0 {
            folder.summary.targets.clear();
            folder.summary.notes.clear();
        }
        let sharers = |target: &Target| {
            settings.targets.iter().filter(|other| other.tool() == target.tool()).count() as u32
        };
        let row = |(target, version): (&Target, String)| {
            (
                folder.summary.row_for(&target.to_string(), &version),
                Spent { sharers: sharers(target), ..Spent::default() },
            )
        };
        let targets = settings.targets.iter().zip(versions).map(row).collect();
        Ledger {
            earlier: folder.summary.seconds,
            folder,
            targets,
            shrinks: HashMap::new(),
            shrunk_kinds: HashMap::new(),
            in_progress: HashSet::new(),
            flaky: HashSet::new(),
        }
    }

    pub(super) fn summary_at(&mut self, elapsed: Duration) -> &Summary {
        self.folder.summary.seconds = self.earlier + elapsed.as_secs_f64();
        &self.folder.summary
    }

    pub(super) fn row(&mut self, target: usize) -> &mut TargetSummary {
        &mut self.folder.summary.targets[self.targets[target].0]
    }

    pub(super) fn note(&mut self, note: &str) {
        tracing::info!("{note}");
        self.folder.summary.note(note);
    }

    pub(super) fn charge(&mut self, target: usize, time: Duration, is_timeout: bool) {
        let spent = &mut self.targets[target].1;
        spent.all += time;
        spent.on_timeouts += if is_timeout { time } else { Duration::ZERO };
    }

    /// Of the targets that can take a variant, those whose turn it is. Each tool gets an equal share of
    /// the time, so a slow one sees fewer variants and does not starve the others.
    pub(super) fn due(&self, able: &[usize]) -> Vec<usize> {
        let used = |target: usize| self.targets[target].1.all * self.targets[target].1.sharers;
        let least = able.iter().map(|&target| used(target)).min().unwrap_or_default();
        able.iter().copied().filter(|&target| used(target) <= least + LEAD).collect()
    }

    /// Whether a target can afford to follow up a time-out.
    pub(super) fn affords_timeouts(&self, target: usize) -> bool {
        let spent = self.targets[target].1;
        spent.on_timeouts * TIMEOUT_SHARE <= spent.all
    }

    /// The kinds to rule out before a failure is shrunk. Each call counts as one shrink.
    pub(super) fn known_kinds(&mut self, key: &Key, signature: &Signature) -> BTreeSet<String> {
        let shrinks = self.shrinks.entry(key.clone()).or_default();
        *shrinks += 1;
        let is_free = *shrinks <= FREE_SHRINKS && signature.symptom != Symptom::Hang;
        if is_free || !signature.is_bare {
            return BTreeSet::new();
        }
        let found = self.folder.alike(key).flat_map(|finding| &finding.kinds);
        found.chain(self.shrunk_kinds.get(key).into_iter().flatten()).cloned().collect()
    }

    pub(super) fn rule_out(&mut self, key: &Key, shrunk: &[spirv_fuzz_proto::Step]) {
        let kinds = crate::telling_kinds(shrunk).into_iter().map(|kind| kind.name().to_owned());
        self.shrunk_kinds.entry(key.clone()).or_default().extend(kinds);
    }
}
