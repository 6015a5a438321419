//! Tries the findings of a campaign again, on the tools as they are now.

use std::path::{Path, PathBuf};
use std::time::Duration;

use spirv_fuzz_io::FileError;
use spirv_fuzz_targets::{TargetSpec, Validator};

use crate::case::Case;
use crate::clock::{self, Clock, Halt};
use crate::folder::{Folder, RECORD, Shelf, read_record};
use crate::records::Unreadable;
use crate::retry::{Retry, Status};
use crate::trial::{ReadyTarget, Tester, Trial};
use crate::{Error, Finding, Sighting};

/// Which findings to try again, and with what.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Recheck {
    /// The folder of a campaign, or of one of its findings. The commands that it records are run,
    /// so it must be trusted.
    pub folder: PathBuf,
    /// Each of these takes the place of the recorded tool with the same file name.
    pub programs: Vec<PathBuf>,
    /// The validator of outputs; by default the `spirv-val` on `PATH`.
    pub spirv_val: Option<PathBuf>,
    /// The time that a target gets for one module.
    pub timeout: Duration,
}

/// What a recheck has left in the campaign's folder.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Rechecked {
    /// What is damaged there, or why nothing could be recorded.
    pub warnings: Vec<String>,
}

/// The findings to try.
struct Selection {
    /// Each with its folder.
    findings: Vec<(PathBuf, Finding)>,
    /// The folder of the campaign that has them as findings.
    campaign: Option<PathBuf>,
    /// Why some findings could not be read.
    damaged: Vec<String>,
    warnings: Vec<String>,
}

impl Recheck {
    /// With the recorded programs, and the time that a hang must outlast by default.
    pub fn new(folder: PathBuf) -> Recheck {
        Recheck { folder, programs: Vec::new(), spirv_val: None, timeout: Duration::from_secs(40) }
    }

    /// Whether [`Self::folder`] is that of one finding.
    pub fn is_of_one_finding(&self) -> bool {
        self.folder.join(RECORD).exists()
    }

    /// Tries each finding, and shows `report` the outcome. Nothing is written.
    ///
    /// # Errors
    ///
    /// [`Error::File`] if the folder cannot be read, there is no such validator, or a program
    /// replaces nothing. What keeps one finding from being tried is a [`Status::Unknown`].
    pub fn run(&self, report: impl FnMut(&Finding, Status)) -> Result<(), Error> {
        self.try_all(&self.select()?, report).map(drop)
    }

    /// The same, and then records in the campaign's folder which findings are fixed and which have
    /// come back. `report` sees each finding as it was before.
    ///
    /// # Errors
    ///
    /// Those of [`Self::run`]. A folder that is in use or read-only gives a warning.
    pub fn run_and_record(&self, report: impl FnMut(&Finding, Status)) -> Result<Rechecked, Error> {
        let selection = self.select()?;
        let learned = self.try_all(&selection, report)?;
        let mut warnings = selection.warnings;
        if let Some(Err(error)) = selection.campaign.map(|root| record(&root, &learned)) {
            warnings.push(format!("nothing was recorded: {error}"));
        }
        Ok(Rechecked { warnings })
    }

    fn select(&self) -> Result<Selection, FileError> {
        if !self.is_of_one_finding() {
            let folder = Folder::read(&self.folder)?;
            let with_path =
                |finding: &Finding| (folder.path_of(Shelf::Findings, finding), finding.clone());
            return Ok(Selection {
                findings: folder.summary.findings.iter().map(with_path).collect(),
                campaign: Some(self.folder.clone()),
                damaged: folder.damaged,
                warnings: folder.summary.warnings,
            });
        }
        let path =
            self.folder.canonicalize().map_err(|error| FileError::new(&self.folder, error))?;
        let finding = read_record(&path)
            .map_err(|(Unreadable::Damaged(error) | Unreadable::Newer(error))| error)?;
        let root =
            path.ancestors().nth(2).filter(|root| path.starts_with(Shelf::Findings.path(root)));
        let folder = root.and_then(|root| Folder::read(root).ok());
        Ok(Selection {
            campaign: root.filter(|_| folder.is_some()).map(Path::to_owned),
            damaged: Vec::new(),
            findings: vec![(path, finding)],
            warnings: Vec::new(),
        })
    }

    /// Gives the sightings of each finding, by its name.
    fn try_all(
        &self,
        selection: &Selection,
        mut report: impl FnMut(&Finding, Status),
    ) -> Result<Vec<(String, Vec<Sighting>)>, Error> {
        self.check_programs(selection)?;
        let clock = Clock::start(None);
        let mut checker = Checker {
            recheck: self,
            tester: Tester::new(&clock)?,
            validator: Validator::require(self.spirv_val.as_deref())?,
        };
        let mut learned = Vec::new();
        for (path, finding) in &selection.findings {
            match checker.check(path, finding) {
                Ok((status, sightings)) => {
                    report(finding, status);
                    learned.push((finding.name.clone(), sightings));
                }
                Err(Halt::Error(error)) => report(finding, Status::Unknown(error.to_string())),
                Err(Halt::Over) => break,
            }
        }
        match selection.damaged.first() {
            Some(damage) => {
                Err(Error::Other(format!("not every finding could be tried: {damage}")))
            }
            None => Ok(learned),
        }
    }

    /// Otherwise the old program would be taken for the new one.
    fn check_programs(&self, selection: &Selection) -> Result<(), FileError> {
        let sightings = selection.findings.iter().flat_map(|(_, finding)| &finding.targets);
        let specs: Vec<&TargetSpec> = sightings
            .filter(|sighting| sighting.is_concerned())
            .map(|sighting| &sighting.spec)
            .collect();
        let is_unused =
            |program: &&PathBuf| !specs.iter().any(|&spec| spec.clone().replace_program(program));
        match self.programs.iter().find(is_unused) {
            Some(program) if !specs.is_empty() => Err(FileError::new(
                program,
                "it replaces nothing: no finding has a tool with this file name",
            )),
            _ => Ok(()),
        }
    }
}

fn record(root: &Path, learned: &[(String, Vec<Sighting>)]) -> Result<(), FileError> {
    let mut folder = Folder::take(root)?;
    for (name, sightings) in learned {
        if let Some(finding) = folder.finding_mut(name) {
            finding.observe(sightings, Some(clock::now()));
        }
    }
    folder.save()
}

struct Checker<'a> {
    recheck: &'a Recheck,
    tester: Tester<'a>,
    validator: Option<Validator>,
}

impl Checker<'_> {
    /// Tries every target that has or had the bug. It is fixed only if all of them pass.
    fn check(&mut self, path: &Path, finding: &Finding) -> Result<(Status, Vec<Sighting>), Halt> {
        let case = Case::load(path, finding)?;
        // Without a validator that accepts the original, the built-in verifier judges outputs.
        let _ = case.original.validate(self.validator.as_ref());
        let mut statuses = Vec::new();
        let mut sightings = Vec::new();
        for old in finding.targets.iter().filter(|sighting| sighting.is_concerned()) {
            let target = self.ready(&old.spec, finding)?;
            let status = self.status(&case, &target, old)?;
            sightings.push(Sighting::of_spec(old.spec.clone(), &target.version, status.standing()));
            statuses.push(status);
        }
        let worst = statuses.into_iter().rev().max_by_key(Status::severity);
        Ok((worst.unwrap_or(Status::Unknown("it names no target".to_owned())), sightings))
    }

    fn ready(&mut self, spec: &TargetSpec, finding: &Finding) -> Result<ReadyTarget, Halt> {
        let mut spec = spec.clone();
        // One of several builds must not speak for the others.
        let is_recorded = |program: &&PathBuf| {
            let runs_it = |old: &Sighting| {
                let mut replaced = old.spec.clone();
                replaced.replace_program(program) && replaced == old.spec
            };
            finding.targets.iter().filter(|old| old.is_concerned()).any(runs_it)
        };
        for program in self.recheck.programs.iter().filter(|program| !is_recorded(program)) {
            spec.replace_program(program);
        }
        let version = self.tester.executor.version(&spec)?;
        Ok(ReadyTarget { spec, version, limit: self.recheck.timeout })
    }

    fn status(
        &mut self,
        case: &Case,
        target: &ReadyTarget,
        old: &Sighting,
    ) -> Result<Status, Halt> {
        let retry = Retry {
            hang_limit: target.limit,
            ..Retry::new(case, target, Some(old.standing), true)
        };
        let status = retry.status(&mut self.tester)?;
        let has_passing_original = !case.is_original && !case.is_generated;
        if matches!(status, Status::Changed(_)) && has_passing_original {
            let control = self.tester.run_afresh(Trial::of_original(&case.original, target))?;
            if let Some(problem) = control.problem() {
                return Ok(Status::Unknown(format!("the original does not pass: {problem}")));
            }
        }
        Ok(status)
    }
}
