//! The folder of a campaign, and how failures get into it.

mod bug_report;
mod evidence;
mod junit;
mod markdown;
mod merge;
mod open;
mod passed;
mod pictures;
mod report;
mod reproduce;
mod shelf;
#[cfg(test)]
mod tests;

use std::fs::File;
use std::path::{Path, PathBuf};

use spirv_fuzz_io::FileError;

use crate::{Finding, Outcome, State, Summary, records};
pub(crate) use evidence::{Evidence, OwnFailure};
pub use junit::junit_of_error;
pub use merge::merge;
pub(crate) use open::read_record;
use passed::Passed;
pub(crate) use shelf::{Entry, RECORD, Shelf};

const SUMMARY: &str = "summary.json";
const MOST_OWN_FAILURES: usize = 50;
/// Unconfirmed failures that look alike keep their files up to this many. More are counted as hits.
const MOST_UNCONFIRMED: usize = 10;

pub(crate) struct Folder {
    root: PathBuf,
    pub summary: Summary,
    pub passed: Passed,
    /// The records as they are on disk.
    written: Vec<Finding>,
    /// Why some of its findings could not be read.
    pub damaged: Vec<String>,
    /// Its summary was lost.
    is_rebuilt: bool,
    /// Held while the folder may be written.
    _lock: Option<File>,
}

/// Whether a campaign in `root` wrote `path`.
pub(crate) fn holds(root: &Path, path: &Path) -> bool {
    Shelf::ALL.iter().any(|shelf| path.starts_with(shelf.path(root)))
}

impl Folder {
    fn blank(root: &Path) -> Folder {
        Folder {
            root: root.to_owned(),
            summary: Summary::empty(),
            passed: Passed::default(),
            written: Vec::new(),
            damaged: Vec::new(),
            is_rebuilt: false,
            _lock: None,
        }
    }

    pub(crate) fn path_of(&self, shelf: Shelf, record: &Finding) -> PathBuf {
        shelf.path(&self.root).join(&record.name)
    }

    pub(crate) fn finding_mut(&mut self, name: &str) -> Option<&mut Finding> {
        self.summary.findings.iter_mut().find(|finding| finding.name == name)
    }

    /// Saves all but the reports.
    pub(crate) fn save_summary(&mut self) -> Result<(), FileError> {
        self.save_records()?;
        self.passed.save(&self.root)?;
        spirv_fuzz_io::write_file(&self.root.join(SUMMARY), &records::to_json(&self.summary))
    }

    fn save_records(&mut self) -> Result<(), FileError> {
        let findings = self.summary.findings.iter().map(|record| (Shelf::Findings, record));
        let all = findings
            .chain(self.summary.unconfirmed.iter().map(|record| (Shelf::Unconfirmed, record)));
        for (shelf, record) in all.clone().filter(|(_, record)| !self.written.contains(record)) {
            let folder = self.path_of(shelf, record);
            // The user may have removed it since the campaign began.
            if folder.is_dir() {
                spirv_fuzz_io::write_file(&folder.join(RECORD), &records::to_json(record))?;
            }
        }
        self.written = all.map(|(_, record)| record.clone()).collect();
        Ok(())
    }

    pub(crate) fn save(&mut self) -> Result<(), FileError> {
        self.save_summary()?;
        let page = report::render(self);
        let tests = junit::render(&self.summary);
        spirv_fuzz_io::write_all(&[
            (&self.root.join(report::FILE), page.as_bytes()),
            (&self.root.join(junit::FILE), tests.as_bytes()),
        ])
    }

    /// Notes that the user is about to be told of all that is new, so that the next run is not.
    pub(crate) fn mark_reported(&mut self) -> Result<(), FileError> {
        for record in self.summary.findings.iter_mut().chain(&mut self.summary.unconfirmed) {
            record.is_unreported = false;
        }
        self.save_summary()
    }

    /// Adds a finding, unless it is a duplicate. The better of two cases is the one kept.
    pub(crate) fn admit(&mut self, mut entry: Entry) -> Result<Outcome, FileError> {
        let twins = self.summary.findings.iter_mut().filter(|old| old.is_same_bug(&entry.record));
        // A bug that is still there explains a failure better than one that is fixed.
        let Some(old) = twins.min_by_key(|old| old.state == State::Fixed) else {
            let record = self.store(Shelf::Findings, entry)?;
            self.summary.findings.push(record);
            return Ok(Outcome::Found);
        };
        let has_regressed = old.absorb(&entry.record);
        // The old case passed, so it cannot show a regression.
        if has_regressed || (entry.record.state != State::Fixed && entry.record.is_better_than(old))
        {
            entry.record.succeed(old);
            *old = Shelf::Findings.store(&self.root, entry)?;
        }
        Ok(if has_regressed { Outcome::Found } else { Outcome::Known })
    }

    /// Puts a shrunk case in the place of the unfinished one that it was made from. Only now may it
    /// turn out to be a duplicate.
    pub(crate) fn finish(&mut self, name: &str, mut entry: Entry) -> Result<(), FileError> {
        let findings = &mut self.summary.findings;
        let Some(position) = findings.iter().position(|old| old.name == name) else {
            return Ok(());
        };
        let old = findings.remove(position);
        entry.record.succeed(&old);
        if findings.iter().any(|other| other.is_same_bug(&entry.record)) {
            self.admit(entry)?;
            return Shelf::Findings.retire(&self.root, name);
        }
        findings.insert(position, Shelf::Findings.store(&self.root, entry)?);
        Ok(())
    }

    fn store(&self, shelf: Shelf, mut entry: Entry) -> Result<Finding, FileError> {
        entry.record.name = shelf.free_name(&self.root, &entry.record.name);
        shelf.store(&self.root, entry)
    }

    /// Puts a failure on disk before any work on it starts, and gives its record.
    pub(crate) fn add_pending(&mut self, mut entry: Entry) -> Result<Finding, FileError> {
        entry.record.name = with_seed(&entry.record);
        let record = self.store(Shelf::Pending, entry)?;
        self.summary.pending.push(record.clone());
        Ok(record)
    }

    pub(crate) fn remove_pending(&mut self, name: &str) -> Result<(), FileError> {
        self.summary.pending.retain(|record| record.name != name);
        Shelf::Pending.remove(&self.root, name)
    }

    /// Keeps a pending failure as unconfirmed, for this reason.
    pub(crate) fn keep_unconfirmed(
        &mut self,
        pending: &Finding,
        doubt: &str,
    ) -> Result<(), FileError> {
        let files = shelf::read_files(&self.path_of(Shelf::Pending, pending))?;
        let mut record = pending.clone();
        record.doubt = Some(doubt.to_owned());
        record.set_new(true);
        self.add_unconfirmed(Entry { record, files })
    }

    fn add_unconfirmed(&mut self, entry: Entry) -> Result<(), FileError> {
        let is_alike =
            |old: &&mut Finding| old.doubt == entry.record.doubt && old.resembles(&entry.record);
        if let Some(last) =
            self.summary.unconfirmed.iter_mut().filter(is_alike).nth(MOST_UNCONFIRMED - 1)
        {
            last.hits += entry.record.hits;
            return Ok(());
        }
        let record = self.store(Shelf::Unconfirmed, entry)?;
        self.summary.unconfirmed.push(record);
        Ok(())
    }

    pub(crate) fn add_own_failure(&mut self, failure: &OwnFailure) -> Result<(), FileError> {
        if self.summary.own_failures.len() >= MOST_OWN_FAILURES {
            self.summary.note(&format!(
                "only the first {MOST_OWN_FAILURES} failures of spirv-fuzz itself are kept"
            ));
            return Ok(());
        }
        let name = Shelf::OwnFailures.free_name(&self.root, &failure.name);
        Shelf::OwnFailures.store_files(&self.root, &name, &failure.files)?;
        self.summary
            .own_failures
            .push(format!("{name}: {}", failure.what.lines().next().unwrap_or_default()));
        Ok(())
    }
}

fn with_seed(record: &Finding) -> String {
    let seed = format!("-seed-{}", record.seed);
    if record.name.contains(&seed) { record.name.clone() } else { record.name.clone() + &seed }
}
