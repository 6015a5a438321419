//! Tries the findings of a campaign again, on the tools as they are now.

use std::path::{Path, PathBuf};
use std::time::Duration;

use spirv_fuzz_io::{FileError, Validator};
use spirv_ir::Module;

use crate::clock::{Clock, Halt};
use crate::folder::Folder;
use crate::trial::{Bench, Subject, Verdict, find_validator};
use crate::{Error, Finding, Shader, Symptom};

/// What has become of a finding.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// The variant passes.
    Fixed,
    /// It fails as before.
    Remains,
    /// It fails in this other way.
    Changed(String),
    /// It cannot be tried, for this reason.
    Unknown(String),
}

/// Which findings to try again, and with what.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Recheck {
    /// The folder of a campaign. The commands that it records are run, so it must be trusted.
    pub folder: PathBuf,
    /// Each of these takes the place of the recorded tool with the same file name.
    pub programs: Vec<PathBuf>,
    /// The validator of outputs; by default the `spirv-val` on `PATH`.
    pub spirv_val: Option<PathBuf>,
    /// The time that a target gets for one module.
    pub timeout: Duration,
}

impl Recheck {
    /// With the recorded programs, and the time that a hang must outlast by default.
    pub fn new(folder: PathBuf) -> Recheck {
        Recheck { folder, programs: Vec::new(), spirv_val: None, timeout: Duration::from_secs(40) }
    }

    /// Tries each finding, and shows `report` the outcome. Nothing is written.
    ///
    /// # Errors
    ///
    /// [`Error::File`] if the folder cannot be read or there is no such validator. What keeps one
    /// finding from being tried is a [`Status::Unknown`].
    pub fn run(&self, mut report: impl FnMut(&Finding, Status)) -> Result<(), Error> {
        let folder = Folder::read(&self.folder)?;
        let validator = find_validator(self.spirv_val.as_deref())?;
        let mut bench = Bench::new(Clock::start(None))?;
        for finding in &folder.summary.findings {
            match self.check(&mut bench, &folder, finding, validator.as_ref()) {
                Ok(status) => report(finding, status),
                Err(Halt::Error(error)) => report(finding, Status::Unknown(error.to_string())),
                Err(Halt::Over) => break,
            }
        }
        Ok(())
    }

    fn check(
        &self,
        bench: &mut Bench,
        folder: &Folder,
        finding: &Finding,
        validator: Option<&Validator>,
    ) -> Result<Status, Halt> {
        let (files, target) =
            (folder.path_of(finding), finding.target.with_program(&self.programs));
        let shader = Shader::load(&files.join("original.spv"), None)?;
        let variant = read_variant(&files.join("variant.spv"))?;
        let validator =
            validator.and_then(|validator| validator.strictest_for(shader.module()).ok()?.ok());
        // Without what judged the failure, anything would pass.
        let missing_judge = match finding.symptom {
            Symptom::WrongResult if shader.expected().is_none() => {
                Some("the interpreter gives no stable result for the original")
            }
            Symptom::InvalidOutput if validator.is_none() && folder.summary.validator.is_some() => {
                Some("there is no spirv-val that accepts the original")
            }
            _ => None,
        };
        if let Some(reason) = missing_judge {
            return Ok(Status::Unknown(reason.to_owned()));
        }
        let subject = Subject {
            shader: &shader,
            target: &target,
            validator: validator.as_ref(),
            on_driver: None,
        };
        bench.start_afresh();
        if let Some(problem) = bench.run(subject, shader.module(), self.timeout)?.problem() {
            return Ok(Status::Unknown(format!("the original does not pass: {problem}")));
        }
        bench.start_afresh();
        Ok(match bench.run(subject, &variant, self.timeout)? {
            Verdict::Passes(_) => Status::Fixed,
            Verdict::Fails(failure) if failure.signature.key(&target) == finding.key() => {
                Status::Remains
            }
            Verdict::Untestable(reason) => Status::Unknown(reason),
            other => Status::Changed(other.problem().unwrap_or_default()),
        })
    }
}

/// It is not normalized as an original is: the target must get the very bytes that it failed on.
fn read_variant(path: &Path) -> Result<Module, FileError> {
    let module = spirv_fuzz_io::read_module(path)?;
    module.verify().map_err(|error| FileError::new(path, error))?;
    Ok(module)
}
