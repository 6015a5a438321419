//! Joins the folders of several campaigns.

use std::fs;
use std::path::{Path, PathBuf};

use spirv_fuzz_io::FileError;

use super::{Finding, Folder, Summary};
use crate::Error;

/// Joins the folders of several campaigns, such as the shards of one, into `out`, without
/// duplicates. The findings that `out` did not have yet count as new.
///
/// # Errors
///
/// [`Error::File`] if a source is not a campaign's folder, or `out` is in use or cannot be written.
pub fn merge(sources: &[PathBuf], out: &Path) -> Result<Summary, Error> {
    if let Some(same) = sources.iter().find(|source| spirv_fuzz_io::is_same_file(source, out)) {
        return Err(FileError::new(same, "a folder cannot be merged into itself").into());
    }
    let sources = sources
        .iter()
        .map(|source| Folder::read(source))
        .collect::<Result<Vec<Folder>, FileError>>()?;
    let mut merged = Folder::open(out)?;
    // The shortest case of a bug comes first, and so is the one kept.
    let mut findings: Vec<(&Folder, &Finding)> = sources
        .iter()
        .flat_map(|source| source.summary.findings.iter().map(move |finding| (source, finding)))
        .collect();
    findings.sort_by_key(|(_, finding)| (finding.kinds.len(), finding.steps));
    for (source, finding) in findings {
        merged.admit(Finding { is_new: true, ..finding.clone() }, |_, folder| {
            copy_files(&source.path_of(finding), folder)
        })?;
    }
    sources.iter().for_each(|source| add_counts(&mut merged.summary, source));
    merged.save()?;
    Ok(merged.summary)
}

fn add_counts(total: &mut Summary, source: &Folder) {
    let part = &source.summary;
    (total.seconds, total.next_seed) =
        (total.seconds.max(part.seconds), total.next_seed.max(part.next_seed));
    (total.variants, total.ignored) =
        (total.variants + part.variants, total.ignored + part.ignored);
    total.validator = total.validator.take().or(part.validator.clone());
    for row in &part.targets {
        let position = total.row_for(&row.name, &row.version);
        let sum = &mut total.targets[position];
        (sum.runs, sum.failures) = (sum.runs + row.runs, sum.failures + row.failures);
        (sum.timeouts, sum.flaky) = (sum.timeouts + row.timeouts, sum.flaky + row.flaky);
    }
    total.own_failures.extend(
        part.own_failures.iter().map(|failure| format!("{}: {failure}", source.root.display())),
    );
    part.notes.iter().for_each(|note| total.note(note));
}

fn copy_files(from: &Path, to: &Path) -> Result<(), FileError> {
    let entries = fs::read_dir(from).map_err(|error| FileError::new(from, error))?;
    let mut files = entries.flatten().filter(|entry| entry.path().is_file());
    files.try_for_each(|entry| {
        fs::copy(entry.path(), to.join(entry.file_name()))
            .map(drop)
            .map_err(|error| FileError::new(&entry.path(), error))
    })
}
