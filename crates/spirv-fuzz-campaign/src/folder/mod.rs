//! The folder of a campaign.
//!
//! A finding's folder is made under another name and then renamed, and it alone records the
//! finding, so a campaign that is killed at any moment leaves a folder that can be continued.

mod evidence;
mod records;
mod report;

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use spirv_fuzz_io::FileError;

use crate::investigate::Case;
use crate::signature::Signature;
use crate::{Error, Shader, deduplicate};
pub(crate) use evidence::Evidence;
pub use records::{Finding, Summary, TargetSummary};

const FINDINGS: &str = "findings";
/// Findings that a better one replaced. They are kept, as a user may have filed one already.
const DUPLICATES: &str = "duplicates";
const OWN_FAILURES: &str = "own-failures";
const SUMMARY: &str = "summary.json";
const RECORD: &str = "finding.json";
const MOST_OWN_FAILURES: usize = 50;

type Files = Vec<(&'static str, Vec<u8>)>;

/// A bug in spirv-fuzz.
pub(crate) struct OwnFailure<'a> {
    pub shader: &'a Shader,
    pub seed: u32,
    pub what: String,
    pub case: Option<&'a Case>,
}

pub(crate) struct Folder {
    root: PathBuf,
    pub summary: Summary,
}

/// Whether a campaign in `root` wrote `path`.
pub(crate) fn holds(root: &Path, path: &Path) -> bool {
    [FINDINGS, DUPLICATES, OWN_FAILURES].iter().any(|part| path.starts_with(root.join(part)))
}

impl Folder {
    /// Reads a campaign's folder.
    pub fn read(root: &Path) -> Result<Folder, FileError> {
        let mut summary: Summary = records::read(&root.join(SUMMARY))?;
        let counted = std::mem::take(&mut summary.findings);
        for entry in fs::read_dir(root.join(FINDINGS)).into_iter().flatten().flatten() {
            let (name, record) =
                (entry.file_name().to_string_lossy().into_owned(), entry.path().join(RECORD));
            if record.exists() && !name.starts_with('.') {
                let found: Finding = records::read(&record)?;
                let hits =
                    counted.iter().find(|old| old.name == name).map_or(found.hits, |old| old.hits);
                summary.findings.push(Finding { name, hits, is_new: false, ..found });
            }
        }
        summary.findings.sort_by(|a, b| a.seconds.total_cmp(&b.seconds).then(a.name.cmp(&b.name)));
        Ok(Folder { root: root.to_owned(), summary })
    }

    /// Reads a campaign's folder, or starts one.
    pub fn open(root: &Path) -> Result<Folder, FileError> {
        if root.join(SUMMARY).exists() {
            return Folder::read(root);
        }
        if let Some(other) =
            [FINDINGS, report::FILE].iter().map(|name| root.join(name)).find(|path| path.exists())
        {
            return Err(FileError::new(
                &other,
                "it is in the way, and not part of a campaign; choose another folder",
            ));
        }
        make_folder(root)?;
        let folder = Folder {
            root: root.to_owned(),
            summary: Summary { version: records::VERSION, ..Summary::default() },
        };
        folder.save_summary()?;
        make_folder(&root.join(FINDINGS)).map(|()| folder)
    }

    pub fn path_of(&self, finding: &Finding) -> PathBuf {
        self.root.join(FINDINGS).join(&finding.name)
    }

    pub fn save_summary(&self) -> Result<(), FileError> {
        spirv_fuzz_io::write_file(&self.root.join(SUMMARY), &records::to_json(&self.summary))
    }

    pub fn save(&self) -> Result<(), FileError> {
        self.save_summary()?;
        spirv_fuzz_io::write_file(&self.root.join(report::FILE), report::render(self).as_bytes())
    }

    /// The findings of a tool that have a signature.
    pub fn alike(&self, tool: &str, signature: &Signature) -> impl Iterator<Item = &Finding> {
        let key = (tool.to_owned(), signature.symptom, signature.text.clone());
        self.summary.findings.iter().filter(move |finding| key_of(finding) == key)
    }

    /// Counts one more hit for the first of [`Self::alike`] that `fits`. False if there is none.
    pub fn count_again(
        &mut self,
        tool: &str,
        signature: &Signature,
        fits: impl Fn(&Finding) -> bool,
    ) -> bool {
        let name = self
            .alike(tool, signature)
            .find(|finding| fits(finding))
            .map(|finding| finding.name.clone());
        self.summary
            .findings
            .iter_mut()
            .find(|finding| Some(&finding.name) == name.as_ref())
            .map(|finding| finding.hits += 1)
            .is_some()
    }

    pub fn add(&mut self, evidence: &Evidence<'_>, ignore: &[String]) -> Result<(), FileError> {
        let finding = evidence.finding();
        if ignore.iter().any(|known| finding.title().contains(known)) {
            self.summary.ignored += 1;
            return Ok(());
        }
        let validator = self.summary.validator.clone();
        self.admit(finding, |finding, folder| {
            write_files(folder, evidence.files(finding, validator.as_deref()))
        })?;
        self.save()
    }

    /// Adds a finding unless it is a duplicate. Those that it makes duplicates of are moved away.
    fn admit(
        &mut self,
        finding: Finding,
        fill: impl Fn(&Finding, &Path) -> Result<(), FileError>,
    ) -> Result<(), FileError> {
        let key = key_of(&finding);
        let (mut rivals, others): (Vec<Finding>, Vec<Finding>) =
            self.summary.findings.iter().cloned().partition(|old| key_of(old) == key);
        let newcomer = rivals.len();
        rivals.push(finding);
        let sets: Vec<BTreeSet<&String>> = rivals
            .iter()
            .map(|rival| {
                rival
                    .kinds
                    .iter()
                    .chain(&rival.fingerprint)
                    .filter(|_| rival.grouped_by_kinds)
                    .collect()
            })
            .collect();
        let mut kept = others;
        let mut retired = Vec::new();
        for group in deduplicate(&sets) {
            let mut best = rivals[group.representative].clone();
            for &position in &group.set_aside {
                let other = &rivals[position];
                (best.hits, best.seconds, best.is_new) = (
                    best.hits + other.hits,
                    best.seconds.min(other.seconds),
                    best.is_new && (other.is_new || position == newcomer),
                );
                retired.extend((position != newcomer).then_some(other));
            }
            if group.representative == newcomer {
                best.name = self.free_name(FINDINGS, &best.name);
                self.publish(FINDINGS, &best.name, |folder| {
                    fill(&best, folder)
                        .and_then(|()| write_files(folder, vec![(RECORD, records::to_json(&best))]))
                })?;
            }
            kept.push(best);
        }
        for old in retired {
            make_folder(&self.root.join(DUPLICATES))?;
            let place = self.root.join(DUPLICATES).join(self.free_name(DUPLICATES, &old.name));
            fs::rename(self.path_of(old), &place).map_err(|error| FileError::new(&place, error))?;
        }
        kept.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
        self.summary.findings = kept;
        Ok(())
    }

    pub fn add_own_failure(&mut self, failure: OwnFailure<'_>) -> Result<(), FileError> {
        if self.summary.own_failures.len() >= MOST_OWN_FAILURES {
            return Ok(());
        }
        let name = self.free_name(OWN_FAILURES, &format!("seed-{}", failure.seed));
        let mut files = evidence::original_files(failure.shader);
        files.extend(failure.case.into_iter().flat_map(evidence::variant_files));
        files.push((
            "log.txt",
            format!("{}, seed {}\n{}\n", failure.shader.path.display(), failure.seed, failure.what)
                .into_bytes(),
        ));
        self.publish(OWN_FAILURES, &name, |folder| write_files(folder, files))?;
        self.summary
            .own_failures
            .push(format!("{name}: {}", failure.what.lines().next().unwrap_or_default()));
        Ok(())
    }

    fn free_name(&self, part: &str, wanted: &str) -> String {
        let names =
            [wanted.to_owned()].into_iter().chain((2..).map(|number| format!("{wanted}-{number}")));
        { names }
            .find(|name| !self.root.join(part).join(name).exists())
            .expect("the names never end")
    }

    fn publish(
        &self,
        part: &str,
        name: &str,
        fill: impl FnOnce(&Path) -> Result<(), FileError>,
    ) -> Result<(), FileError> {
        let (unfinished, place) =
            (self.root.join(part).join(".unfinished"), self.root.join(part).join(name));
        // There is one only if an earlier run was killed here.
        let _ = fs::remove_dir_all(&unfinished);
        make_folder(&unfinished)?;
        fill(&unfinished)?;
        fs::rename(&unfinished, &place).map_err(|error| FileError::new(&place, error))
    }
}

fn key_of(finding: &Finding) -> (String, crate::Symptom, String) {
    (finding.target.tool(), finding.symptom, finding.signature.clone())
}

fn make_folder(path: &Path) -> Result<(), FileError> {
    fs::create_dir_all(path)
        .map_err(|error| FileError::new(path, format!("cannot make the folder: {error}")))
}

fn write_files(folder: &Path, files: Files) -> Result<(), FileError> {
    for (name, contents) in files {
        let path = folder.join(name);
        spirv_fuzz_io::write_file(&path, &contents)?;
        #[cfg(unix)]
        if name.ends_with(".sh") {
            let permissions = std::os::unix::fs::PermissionsExt::from_mode(0o755);
            fs::set_permissions(&path, permissions)
                .map_err(|error| FileError::new(&path, error))?;
        }
    }
    Ok(())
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

/// Joins the folders of several campaigns, such as the shards of one, into `out`, without
/// duplicates. The findings that `out` did not have yet count as new.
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
    let fresh: Vec<String> =
        part.notes.iter().filter(|note| !total.notes.contains(note)).cloned().collect();
    total.notes.extend(fresh);
}
