//! The folder of a campaign.
//!
//! A finding's folder is made under another name and then renamed, and it alone records the
//! finding, so a campaign that is killed at any moment leaves a folder that can be continued.

mod evidence;
mod markdown;
mod merge;
mod pictures;
mod records;
mod report;

use std::collections::BTreeSet;
use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use spirv_fuzz_io::FileError;

use crate::investigate::Case;
use crate::signature::Key;
use crate::{Shader, deduplicate};
pub(crate) use evidence::Evidence;
pub use merge::merge;
pub use records::{Finding, Summary, TargetSummary};

const FINDINGS: &str = "findings";
/// Findings that a better one replaced. They are kept, as a user may have filed one already.
const DUPLICATES: &str = "duplicates";
const OWN_FAILURES: &str = "own-failures";
const SUMMARY: &str = "summary.json";
const RECORD: &str = "finding.json";
const LOCK: &str = ".lock";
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
    /// Held while the folder may be written.
    _lock: Option<File>,
}

/// Whether a campaign in `root` wrote `path`.
pub(crate) fn holds(root: &Path, path: &Path) -> bool {
    [FINDINGS, DUPLICATES, OWN_FAILURES].iter().any(|part| path.starts_with(root.join(part)))
}

impl Folder {
    /// Reads a campaign's folder, which may be in use.
    pub(crate) fn read(root: &Path) -> Result<Folder, FileError> {
        if root.is_dir() && !root.join(SUMMARY).exists() {
            let cause = format!("it has no {SUMMARY}; name the folder that was a campaign's --out");
            return Err(FileError::new(root, cause));
        }
        let mut summary: Summary = records::read(&root.join(SUMMARY))?;
        let counted = std::mem::take(&mut summary.findings);
        for name in visible_names(&root.join(FINDINGS))? {
            let record = root.join(FINDINGS).join(&name).join(RECORD);
            if record.exists() {
                let found: Finding = records::read(&record)?;
                // A record is written once, and the summary counts on.
                let hits =
                    counted.iter().find(|old| old.name == name).map_or(found.hits, |old| old.hits);
                summary.findings.push(Finding { name, hits, is_new: false, ..found });
            }
        }
        summary.findings.sort_by(|a, b| a.seconds.total_cmp(&b.seconds).then(a.name.cmp(&b.name)));
        Ok(Folder { root: root.to_owned(), summary, _lock: None })
    }

    /// Takes a campaign's folder for writing, or starts one.
    pub(crate) fn open(root: &Path) -> Result<Folder, FileError> {
        let has_campaign = || root.join(SUMMARY).exists();
        let other = [FINDINGS, report::FILE].map(|name| root.join(name));
        if let Some(other) = other.iter().find(|path| path.exists() && !has_campaign()) {
            let advice = "it is in the way, and not part of a campaign; choose another folder";
            return Err(FileError::new(other, advice));
        }
        make_folder(root)?;
        let _lock = Some(lock(root)?);
        if has_campaign() {
            return Ok(Folder { _lock, ..Folder::read(root)? });
        }
        let summary = Summary { version: records::VERSION, ..Summary::default() };
        let folder = Folder { root: root.to_owned(), summary, _lock };
        folder.save_summary()?;
        make_folder(&root.join(FINDINGS)).map(|()| folder)
    }

    pub(crate) fn path_of(&self, finding: &Finding) -> PathBuf {
        self.root.join(FINDINGS).join(&finding.name)
    }

    pub(crate) fn save_summary(&self) -> Result<(), FileError> {
        spirv_fuzz_io::write_file(&self.root.join(SUMMARY), &records::to_json(&self.summary))
    }

    pub(crate) fn save(&self) -> Result<(), FileError> {
        self.save_summary()?;
        spirv_fuzz_io::write_file(&self.root.join(report::FILE), report::render(self).as_bytes())
    }

    pub(crate) fn alike(&self, key: &Key) -> impl Iterator<Item = &Finding> {
        self.summary.findings.iter().filter(move |finding| finding.key() == *key)
    }

    /// Counts one more hit for the first of [`Self::alike`] that `fits`. False if there is none.
    pub(crate) fn count_again(&mut self, key: &Key, fits: impl Fn(&Finding) -> bool) -> bool {
        let mut findings = self.summary.findings.iter_mut();
        let found = findings.find(|finding| finding.key() == *key && fits(finding));
        found.map(|finding| finding.hits += 1).is_some()
    }

    pub(crate) fn add(
        &mut self,
        evidence: &Evidence<'_>,
        ignore: &[String],
    ) -> Result<(), FileError> {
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
        let key = finding.key();
        let (mut rivals, mut kept): (Vec<Finding>, Vec<Finding>) =
            self.summary.findings.iter().cloned().partition(|old| old.key() == key);
        let newcomer = rivals.len();
        rivals.push(finding);
        let marks: Vec<BTreeSet<&String>> = rivals.iter().map(Finding::marks).collect();
        let mut retired = Vec::new();
        for group in deduplicate(&marks) {
            let mut best = rivals[group.representative].clone();
            for &position in &group.set_aside {
                let other = &rivals[position];
                best.hits += other.hits;
                best.seconds = best.seconds.min(other.seconds);
                // A better case of an old bug is no news.
                best.is_new &= other.is_new;
                retired.extend((position != newcomer).then_some(other));
            }
            if group.representative == newcomer {
                best.name = self.free_name(FINDINGS, &best.name);
                self.publish(FINDINGS, &best.name, |folder| {
                    fill(&best, folder)?;
                    write_files(folder, vec![(RECORD, records::to_json(&best))])
                })?;
            }
            kept.push(best);
        }
        retired.into_iter().try_for_each(|old| self.retire(old))?;
        kept.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
        self.summary.findings = kept;
        Ok(())
    }

    fn retire(&self, finding: &Finding) -> Result<(), FileError> {
        make_folder(&self.root.join(DUPLICATES))?;
        let place = self.root.join(DUPLICATES).join(self.free_name(DUPLICATES, &finding.name));
        match fs::rename(self.path_of(finding), &place) {
            // The user may have moved it since the campaign began.
            Err(error) if error.kind() != ErrorKind::NotFound => Err(FileError::new(&place, error)),
            _ => Ok(()),
        }
    }

    pub(crate) fn add_own_failure(&mut self, failure: OwnFailure<'_>) -> Result<(), FileError> {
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
        let numbered = (2..).map(|number| format!("{wanted}-{number}"));
        let mut names = std::iter::once(wanted.to_owned()).chain(numbered);
        names.find(|name| !self.root.join(part).join(name).exists()).expect("the names never end")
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
        // Some file systems cannot, and the finding is better kept than lost.
        let _ = sync_files(&unfinished);
        fs::rename(&unfinished, &place).map_err(|error| FileError::new(&place, error))
    }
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

/// The entries of a folder that may be missing, without hidden ones.
fn visible_names(folder: &Path) -> Result<Vec<String>, FileError> {
    let names = fs::read_dir(folder).and_then(|entries| {
        let names = entries.map(|entry| Ok(entry?.file_name().to_string_lossy().into_owned()));
        names.collect::<io::Result<Vec<String>>>()
    });
    match names {
        Ok(names) => Ok(names.into_iter().filter(|name| !name.starts_with('.')).collect()),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(Vec::new()),
        Err(error) => Err(FileError::new(folder, format!("cannot list it: {error}"))),
    }
}

/// After a power cut, a folder can have its new name while its files are still empty.
fn sync_files(folder: &Path) -> io::Result<()> {
    fs::read_dir(folder)?
        .try_for_each(|entry| File::options().append(true).open(entry?.path())?.sync_all())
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

#[cfg(test)]
mod tests {
    use super::*;

    /// A folder as the first release wrote it. Every later one must open it, so never edit these.
    const SUMMARY_1: &str = r#"{"version": 1, "seconds": 9.5, "variants": 40, "next_seed": 40,
        "validator": null, "findings": [], "ignored": 0, "own_failures": [], "notes": ["skipped"],
        "targets": [{"name": "cc '{}'", "version": "1.0", "runs": 40, "failures": 2, "timeouts": 0, "flaky": 0}]}"#;
    const FINDING_1: &str = r#"{"version": 1, "name": "cc-crash-split_block",
        "target": {"command": ["cc", "{}"]}, "target_version": "1.0", "symptom": "crash",
        "signature": "signal: 11 (SIGSEGV)", "grouped_by_kinds": true,
        "kinds": ["split_block", "add_load"], "fingerprint": null, "shader": "a.spv", "seed": 3, "steps": 2,
        "unshrunk_steps": 80, "is_minimal": true, "seconds": 1.5, "hits": 1, "is_new": true}"#;

    fn first_release() -> tempfile::TempDir {
        let root = tempfile::tempdir().unwrap();
        fs::write(root.path().join(SUMMARY), SUMMARY_1).unwrap();
        let on_driver = FINDING_1
            .replace(r#"{"command": ["cc", "{}"]}"#, r#"{"vulkan": null}"#)
            .replace(r#""crash""#, r#""wrong-result""#);
        for (name, record) in [("cc", FINDING_1), ("driver", &on_driver), (".unfinished", "{")] {
            let folder = root.path().join(FINDINGS).join(name);
            fs::create_dir_all(&folder).unwrap();
            fs::write(folder.join(RECORD), record).unwrap();
        }
        root
    }

    #[test]
    fn a_folder_of_the_first_release_opens() {
        let root = first_release();
        let Summary { findings, next_seed, targets, .. } =
            Folder::open(root.path()).unwrap().summary;
        let tools: Vec<String> = findings.iter().map(|finding| finding.target.tool()).collect();
        assert_eq!((tools.join(" ").as_str(), next_seed, targets[0].runs), ("cc vulkan", 40, 40));
        assert_eq!(findings[0].title(), "signal: 11 (SIGSEGV) after split_block, add_load");
    }

    #[test]
    fn a_folder_of_a_later_release_is_refused_and_left_alone() {
        let (root, later) = (first_release(), SUMMARY_1.replacen(": 1,", ": 2,", 1));
        fs::write(root.path().join(SUMMARY), &later).unwrap();
        assert!(Folder::open(root.path()).err().unwrap().cause.contains("needs a newer"));
        assert_eq!(fs::read_to_string(root.path().join(SUMMARY)).unwrap(), later);
    }

    #[test]
    fn findings_that_cannot_be_listed_are_not_taken_for_none() {
        let root = first_release();
        fs::remove_dir_all(root.path().join(FINDINGS)).unwrap();
        fs::write(root.path().join(FINDINGS), "").unwrap();
        assert!(Folder::read(root.path()).err().unwrap().cause.contains("cannot list it"));
    }

    #[test]
    fn a_folder_has_one_writer_at_a_time() {
        let root = first_release();
        let writer = Folder::open(root.path()).unwrap();
        assert!(Folder::open(root.path()).err().unwrap().cause.contains("another campaign"));
        assert_eq!(Folder::read(root.path()).unwrap().summary, writer.summary);
    }

    #[test]
    fn a_case_with_fewer_kinds_replaces_an_old_one_and_is_no_news() {
        for is_moved_away in [false, true] {
            let root = first_release();
            let mut folder = Folder::open(root.path()).unwrap();
            let old = folder.summary.findings[0].clone();
            if is_moved_away {
                fs::remove_dir_all(folder.path_of(&old)).unwrap();
            }
            let kinds = vec!["add_load".to_owned()];
            let better = Finding { name: "better".into(), kinds, is_new: true, ..old };
            folder.admit(better, |_, _| Ok(())).unwrap();
            let kept = Folder::read(root.path()).unwrap().summary.findings;
            assert_eq!((kept.len(), kept[0].name.as_str(), kept[0].hits), (2, "better", 2));
            assert!(folder.summary.findings.iter().all(|finding| !finding.is_new));
            assert_eq!(root.path().join("duplicates/cc").exists(), !is_moved_away);
        }
    }
}
