//! Reads a campaign's folder, as any release or any accident has left it.

use std::fs::{self, File, TryLockError};
use std::path::Path;

use spirv_fuzz_io::FileError;

use super::passed::Passed;
use super::shelf::{RECORD, Shelf, make_folder};
use super::{Folder, SUMMARY, report};
use crate::records::{self, Unreadable};
use crate::{Finding, Summary, TargetSummary};

const LOCK: &str = ".lock";
const BROKEN_SUMMARY: &str = "summary.broken.json";

impl Folder {
    /// Reads a campaign's folder, which may be in use. What is damaged becomes a warning.
    pub(crate) fn read(root: &Path) -> Result<Folder, FileError> {
        if !is_campaign(root)? {
            let cause = if root.is_dir() {
                format!("it has no {SUMMARY}; name the folder that was a campaign's --out")
            } else {
                "there is no such folder".to_owned()
            };
            return Err(FileError::new(root, cause));
        }
        let mut folder = Folder::blank(root);
        let mut warnings = Vec::new();
        match records::read::<Summary>(&root.join(SUMMARY)) {
            Ok(summary) => folder.summary = Summary { version: records::VERSION, ..summary },
            Err(Unreadable::Newer(error)) => return Err(error),
            Err(Unreadable::Damaged(error)) => {
                warnings.push(format!(
                    "{error}; it was rebuilt from the findings, and its counts are lost"
                ));
                folder.is_rebuilt = true;
            }
        }
        let summary = &mut folder.summary;
        summary.targets.iter_mut().for_each(TargetSummary::migrate);
        summary.findings =
            read_shelf(root, Shelf::Findings, &summary.findings, &mut folder.damaged)?;
        warnings.extend(folder.damaged.iter().cloned());
        for finding in &mut summary.findings {
            finding.had_validator.get_or_insert(summary.validator.is_some());
        }
        summary.unconfirmed =
            read_shelf(root, Shelf::Unconfirmed, &summary.unconfirmed, &mut warnings)?;
        summary.pending = read_shelf(root, Shelf::Pending, &[], &mut warnings)?;
        folder.passed = Passed::read(root, &mut warnings)?;
        folder.written = summary.findings.iter().chain(&summary.unconfirmed).cloned().collect();
        summary.warnings = warnings;
        if folder.is_rebuilt {
            folder.rebuild()?;
        }
        Ok(folder)
    }

    /// What the failures still tell of a summary that is lost.
    fn rebuild(&mut self) -> Result<(), FileError> {
        let summary = &mut self.summary;
        for record in summary.findings.iter().chain(&summary.unconfirmed).chain(&summary.pending) {
            summary.next_seed = summary.next_seed.max(record.seed.saturating_add(1));
            summary.seconds = summary.seconds.max(record.seconds);
        }
        summary.own_failures = Shelf::OwnFailures.names(&self.root)?;
        Ok(())
    }

    /// Takes a campaign's folder for writing, and leaves its counts as they are.
    pub(crate) fn take(root: &Path) -> Result<Folder, FileError> {
        let _lock = Some(lock(root)?);
        let folder = Folder { _lock, ..Folder::read(root)? };
        if folder.is_rebuilt {
            // It may be missing, and someone may yet mend it by hand.
            let _ = fs::copy(root.join(SUMMARY), root.join(BROKEN_SUMMARY));
        }
        Ok(folder)
    }

    /// Takes a campaign's folder for a new run or merge, or starts one.
    pub(crate) fn open(root: &Path) -> Result<Folder, FileError> {
        if is_campaign(root)? {
            let mut folder = Folder::take(root)?;
            folder.summary.doubts.clear();
            folder.summary.targets.iter_mut().for_each(|row| row.latest = None);
            return Ok(folder);
        }
        let ours = [Shelf::Findings.path(root), root.join(report::FILE), root.join(SUMMARY)];
        if let Some(other) = ours.iter().find(|path| path.exists()) {
            let advice = "it is in the way, and not part of a campaign; choose another folder";
            return Err(FileError::new(other, advice));
        }
        make_folder(root)?;
        let mut folder = Folder { _lock: Some(lock(root)?), ..Folder::blank(root) };
        folder.save_summary()?;
        make_folder(&Shelf::Findings.path(root)).map(|()| folder)
    }
}

/// Another program may have a `summary.json` too, so a broken one needs more signs of a campaign.
fn is_campaign(root: &Path) -> Result<bool, FileError> {
    if !matches!(records::read::<Summary>(&root.join(SUMMARY)), Err(Unreadable::Damaged(_))) {
        return Ok(true);
    }
    if !root.is_dir() {
        return Ok(false);
    }
    let has_record = |name: &String| Shelf::Findings.path(root).join(name).join(RECORD).exists();
    let is_ours = root.join(LOCK).exists() && Shelf::Findings.path(root).exists();
    Ok(is_ours || Shelf::Findings.names(root)?.iter().any(has_record))
}

/// Reads the record in a failure's folder.
pub(crate) fn read_record(folder: &Path) -> Result<Finding, Unreadable> {
    let mut record: Finding = records::read(&folder.join(RECORD))?;
    record.migrate();
    record.name = folder.file_name().unwrap_or_default().to_string_lossy().into_owned();
    record.is_new = record.is_unreported;
    Ok(record)
}

/// `counted` is what the summary has, which is saved more often than the records are.
fn read_shelf(
    root: &Path,
    shelf: Shelf,
    counted: &[Finding],
    warnings: &mut Vec<String>,
) -> Result<Vec<Finding>, FileError> {
    let mut found = Vec::new();
    let folders = shelf.names(root)?.into_iter().map(|name| shelf.path(root).join(name));
    for folder in folders.filter(|folder| folder.is_dir()) {
        match read_record(&folder) {
            Ok(mut record) => {
                let later = counted.iter().find(|old| old.name == record.name);
                record.hits = record.hits.max(later.map_or(0, |old| old.hits));
                found.push(record);
            }
            Err(Unreadable::Newer(error)) => return Err(error),
            Err(Unreadable::Damaged(error)) => warnings.push(format!("skipped {error}")),
        }
    }
    found.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
    Ok(found)
}

/// Two writers would mix the files of their findings, and overwrite each other's summary. The system
/// lets go of the lock however its holder ends.
fn lock(root: &Path) -> Result<File, FileError> {
    let path = root.join(LOCK);
    let file = File::options().create(true).append(true).open(&path);
    let file = file.map_err(|error| FileError::new(&path, format!("cannot write it: {error}")))?;
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => Err(FileError::new(
            root,
            "another campaign or merge is writing to it; choose another folder",
        )),
        // Some network file systems have no locks.
        Ok(()) | Err(TryLockError::Error(_)) => Ok(file),
    }
}
