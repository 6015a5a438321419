//! The record of a whole campaign.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use spirv_fuzz_oracle::ledger::Spent;

use super::{Finding, TargetSummary, VERSION};

/// These keep the summary within what can be read back, whatever the corpus.
const MOST_NOTES: usize = 5000;
const LONGEST_NOTE: usize = 1000;

/// A whole campaign, as `summary.json` records it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Summary {
    /// The version of the format.
    pub version: u32,
    /// How long it has run; for merged shards, the longest.
    pub seconds: f64,
    /// The seconds of all threads that went into trying shaders, by what took them: `target`,
    /// `validator`, `interpreter`, `generator` and `other`.
    pub seconds_searching: BTreeMap<String, f64>,
    /// The same for confirming, shrinking and reducing failures, where `reducer` takes the rest.
    pub seconds_following_up: BTreeMap<String, f64>,
    /// The variants made.
    pub variants: u64,
    /// Where a continued campaign starts.
    pub next_seed: u32,
    /// The version of the `spirv-val` that judged validity, if there was one.
    pub validator: Option<String>,
    /// The targets.
    pub targets: Vec<TargetSummary>,
    /// The distinct bugs, in the order found.
    pub findings: Vec<Finding>,
    /// The failures with a known signature.
    pub ignored: u64,
    /// Failures of spirv-fuzz itself, each with its folder under `own-failures/`.
    pub own_failures: Vec<String>,
    /// The shaders and failures that were skipped or not checked in full, and why.
    pub notes: Vec<String>,
    /// How many more notes there would be, were there no limit on their number.
    pub notes_left_out: u64,
    /// The failures under `unconfirmed/`: they did not repeat, or are time-outs.
    pub unconfirmed: Vec<Finding>,
    /// The failures under `pending/`, which the next run takes up.
    pub pending: Vec<Finding>,
    /// What the user should know about the latest campaign or merge.
    pub warnings: Vec<String>,
    /// Why it proves little if the latest campaign or merge found nothing. A gate should fail on
    /// any of these.
    pub doubts: Vec<String>,
    /// What a running campaign is doing.
    #[serde(skip)]
    pub activity: Activity,
}

/// What a running campaign is doing.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Activity {
    /// How long this run has lasted.
    pub elapsed: Duration,
    /// The time that it has left, if it has a limit.
    pub left: Option<Duration>,
    /// The variants that it has made.
    pub variants: u64,
    /// The time since its last new finding, if it has one.
    pub since_new: Option<Duration>,
    /// The failures that are being confirmed and shrunk.
    pub shrinking: Vec<String>,
}

impl Summary {
    pub(crate) fn empty() -> Summary {
        Summary { version: VERSION, ..Summary::default() }
    }

    /// Whether the latest campaign or merge found a bug that was not known, or one that is back.
    pub fn has_news(&self) -> bool {
        self.findings.iter().any(|finding| finding.is_new)
    }

    pub(crate) fn spend(&mut self, spent: &Spent, is_follow_up: bool) {
        let seconds =
            if is_follow_up { &mut self.seconds_following_up } else { &mut self.seconds_searching };
        for (part, time) in spent {
            *seconds.entry(format!("{part:?}").to_lowercase()).or_default() += time.as_secs_f64();
        }
    }

    /// Adds the time of another campaign's threads.
    pub(crate) fn add_time_of(&mut self, other: &Summary) {
        for (own, theirs) in [
            (&mut self.seconds_searching, &other.seconds_searching),
            (&mut self.seconds_following_up, &other.seconds_following_up),
        ] {
            for (part, seconds) in theirs {
                *own.entry(part.clone()).or_default() += seconds;
            }
        }
    }

    pub(crate) fn note(&mut self, note: &str) {
        let note = match note.char_indices().nth(LONGEST_NOTE) {
            Some((end, _)) => format!("{} [cut here]", &note[..end]),
            None => note.to_owned(),
        };
        if self.notes.contains(&note) {
            return;
        }
        if self.notes.len() < MOST_NOTES {
            self.notes.push(note);
        } else {
            self.notes_left_out += 1;
        }
    }

    /// The position of a target's row, which is added if it is missing.
    pub(crate) fn row_for(&mut self, name: &str, version: &str) -> usize {
        let known = self.targets.iter().position(|row| row.name == name && row.version == version);
        known.unwrap_or_else(|| {
            self.targets.push(TargetSummary {
                name: name.to_owned(),
                version: version.to_owned(),
                ..TargetSummary::default()
            });
            self.targets.len() - 1
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn notes_that_are_cut_or_left_out_say_so() {
        let mut summary = Summary::empty();
        summary.note(&"x".repeat(2 * LONGEST_NOTE));
        (0..MOST_NOTES + 2).for_each(|number| summary.note(&number.to_string()));
        assert!(summary.notes[0].ends_with("[cut here]"));
        assert_eq!((summary.notes.len(), summary.notes_left_out), (MOST_NOTES, 3));
    }
}
