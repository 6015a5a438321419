//! Tries the findings of a campaign again, on the tools as they are now.

use std::path::Path;
use std::time::Duration;

use spirv_fuzz_io::Validator;

use crate::clock::{Clock, Halt};
use crate::folder::Folder;
use crate::trial::{Bench, Subject, Verdict};
use crate::{Error, Finding, Shader, Target};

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

/// Runs each finding's recorded command again, and shows `report` the outcome. A path in
/// `programs` takes the place of the recorded program with the same file name. Nothing is written.
pub fn recheck(
    folder: &Path,
    programs: &[std::path::PathBuf],
    spirv_val: Option<&Path>,
    timeout: Duration,
    mut report: impl FnMut(&Finding, Status),
) -> Result<(), Error> {
    let folder = Folder::read(folder)?;
    let (mut bench, validator) = (Bench::new(Clock::start(None))?, Validator::find(spirv_val));
    for finding in &folder.summary.findings {
        let mut target = finding.target.clone();
        if let Target::Command(words) = &mut target {
            let program = words
                .first_mut()
                .ok_or_else(|| Error::target(&finding.name, "its command is empty"))?;
            if let Some(newer) =
                programs.iter().find(|newer| newer.file_name() == Path::new(program).file_name())
            {
                *program = newer.to_string_lossy().into_owned();
            }
        }
        match check(
            &mut bench,
            &folder.path_of(finding),
            finding,
            &target,
            validator.as_ref(),
            timeout,
        ) {
            Ok(status) => report(finding, status),
            Err(Halt::Error(error)) => report(finding, Status::Unknown(error.to_string())),
            Err(Halt::Over) => break,
        }
    }
    Ok(())
}

fn check(
    bench: &mut Bench,
    folder: &Path,
    finding: &Finding,
    target: &Target,
    validator: Option<&Validator>,
    timeout: Duration,
) -> Result<Status, Halt> {
    let shader = Shader::load(&folder.join("original.spv"), None)?;
    let variant = spirv_fuzz_io::load_shader(&folder.join("variant.spv"), None)?.0;
    let validator =
        validator.and_then(|validator| validator.strictest_for(shader.module()).ok()?.ok());
    let subject =
        Subject { shader: &shader, target, validator: validator.as_ref(), on_driver: None };
    if let Some(problem) = bench.run(subject, shader.module(), timeout)?.problem() {
        return Ok(Status::Unknown(format!("the original does not pass: {problem}")));
    }
    Ok(match bench.run(subject, variant.module(), timeout)? {
        Verdict::Passes(_) => Status::Fixed,
        Verdict::Fails(failure)
            if (failure.signature.symptom, &failure.signature.text)
                == (finding.symptom, &finding.signature) =>
        {
            Status::Remains
        }
        Verdict::Untestable(reason) => Status::Unknown(reason),
        other => Status::Changed(other.problem().unwrap_or_default()),
    })
}
