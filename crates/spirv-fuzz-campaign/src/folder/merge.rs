//! Brings what other campaigns have found into a folder.

use std::path::{Path, PathBuf};

use spirv_fuzz_io::FileError;

use super::shelf::{Entry, Shelf, read_files};
use super::{Folder, OwnFailure};
use crate::{Error, Finding, State, Summary, TargetSummary};

/// Joins the folders of several campaigns, such as the shards of one, into `out`, without
/// duplicates. The findings that `out` did not have yet count as new, and so do those that it had as
/// fixed. A source that is damaged or empty is skipped with a warning.
///
/// # Errors
///
/// [`Error::File`] if no source is a campaign's folder, or `out` is in use or cannot be written.
pub fn merge(sources: &[PathBuf], out: &Path) -> Result<Summary, Error> {
    if let Some(same) = sources.iter().find(|source| spirv_fuzz_io::is_same_file(source, out)) {
        return Err(FileError::new(same, "a folder cannot be merged into itself").into());
    }
    let mut readable = Vec::new();
    let mut skipped = Vec::new();
    for source in sources {
        match Folder::read(source) {
            Ok(folder) => readable.push(folder),
            Err(error) => skipped.push(error),
        }
    }
    if readable.is_empty() && !skipped.is_empty() {
        return Err(skipped.remove(0).into());
    }
    let mut merged = Folder::open(out)?;
    merged.summary.warnings.extend(skipped.iter().map(|error| format!("skipped {error}")));
    merged.add_findings(&readable)?;
    readable.iter().try_for_each(|source| merged.add_the_rest(source))?;
    merged.summary.findings.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
    let has_runs = |row: &TargetSummary| {
        row.runs + row.outcomes.originals.total() + row.outcomes.variants.total() > 0
    };
    if !merged.summary.targets.iter().any(has_runs) && merged.summary.doubts.is_empty() {
        merged.summary.doubts.push("none of the campaigns has tried any shader".to_owned());
    }
    merged.summary.conclude();
    merged.save()?;
    merged.mark_reported()?;
    Ok(merged.summary)
}

impl Folder {
    /// Makes the findings of an earlier campaign known here, and which shaders passed there.
    pub(crate) fn add_baseline(&mut self, baseline: &Folder) -> Result<(), FileError> {
        self.summary.warnings.extend(baseline.summary.warnings.iter().cloned());
        self.passed.add(&baseline.passed);
        if self.summary.variants == 0 && self.summary.pending.is_empty() {
            self.add_pending_of(baseline)?;
        }
        for finding in &baseline.summary.findings {
            if self.summary.findings.iter().any(|own| own.is_same_bug(finding)) {
                continue;
            }
            let Some(mut entry) = self.fetch(baseline, Shelf::Findings, finding) else { continue };
            // One that a killed run saved is still new, as nobody was told of it.
            entry.record.is_inherited = !entry.record.is_new;
            entry.record.hits = 0;
            entry.record.seconds = 0.0;
            self.admit(entry)?;
        }
        Ok(())
    }

    /// A failure of another folder. One whose files cannot be read is skipped with a warning.
    fn fetch(&mut self, source: &Folder, shelf: Shelf, record: &Finding) -> Option<Entry> {
        let files = read_files(&source.path_of(shelf, record));
        let files =
            files.map_err(|error| self.summary.warnings.push(format!("skipped {error}"))).ok()?;
        Some(Entry { record: record.clone(), files })
    }

    fn add_findings(&mut self, sources: &[Folder]) -> Result<(), FileError> {
        let mut findings: Vec<(&Folder, &Finding)> = Vec::new();
        for source in sources {
            findings.extend(source.summary.findings.iter().map(|finding| (source, finding)));
        }
        // The shortest case of a bug comes first, and so is the one kept.
        findings.sort_by_key(|(_, finding)| {
            (finding.is_unfinished, finding.kinds.len(), finding.steps)
        });
        for (source, finding) in findings {
            let Some(mut entry) = self.fetch(source, Shelf::Findings, finding) else { continue };
            entry.record.set_new(finding.state != State::Fixed && !finding.is_inherited);
            self.admit(entry)?;
        }
        Ok(())
    }

    fn add_pending_of(&mut self, source: &Folder) -> Result<(), FileError> {
        for record in &source.summary.pending {
            if let Some(entry) = self.fetch(source, Shelf::Pending, record) {
                self.add_pending(entry)?;
            }
        }
        Ok(())
    }

    fn add_the_rest(&mut self, source: &Folder) -> Result<(), FileError> {
        self.add_pending_of(source)?;
        for record in &source.summary.unconfirmed {
            if let Some(mut entry) = self.fetch(source, Shelf::Unconfirmed, record) {
                entry.record.set_new(true);
                self.add_unconfirmed(entry)?;
            }
        }
        self.add_own_failures(source)?;
        self.passed.add(&source.passed);
        add_counts(&mut self.summary, &source.summary);
        Ok(())
    }

    /// The list may name failures whose folders are elsewhere, as the merges of version 1 did.
    fn add_own_failures(&mut self, source: &Folder) -> Result<(), FileError> {
        for line in &source.summary.own_failures {
            let (name, what) = line.split_once(": ").unwrap_or((line, ""));
            let is_there = Shelf::OwnFailures.names(&source.root)?.iter().any(|own| own == name);
            match read_files(&Shelf::OwnFailures.path(&source.root).join(name)) {
                Ok(files) if is_there => self.add_own_failure(&OwnFailure {
                    name: name.to_owned(),
                    what: what.to_owned(),
                    files,
                })?,
                _ => self.summary.own_failures.push(format!("{}: {line}", source.root.display())),
            }
        }
        Ok(())
    }
}

fn add_counts(total: &mut Summary, part: &Summary) {
    total.seconds = total.seconds.max(part.seconds);
    total.next_seed = total.next_seed.max(part.next_seed);
    total.add_time_of(part);
    total.variants += part.variants;
    total.ignored += part.ignored;
    total.validator = total.validator.take().or(part.validator.clone());
    for row in &part.targets {
        let position = total.row_for(&row.name, &row.version);
        total.targets[position].add(row);
    }
    part.notes.iter().for_each(|note| total.note(note));
    total.notes_left_out += part.notes_left_out;
    total.doubts.extend(part.doubts.iter().cloned());
    total.warnings.extend(part.warnings.iter().cloned());
}
