//! Runs one module on one target, and says whether and how that fails.

mod backtrace;
mod verdict;
mod version;

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use spirv_fuzz_io::process::{self, Quota};
use spirv_fuzz_io::{FileError, Validator};
use spirv_fuzz_vulkan::{Outcome, Runner};
use spirv_interp::interface::Outputs;
use spirv_ir::Module;
use tempfile::TempDir;

use crate::clock::{Clock, Halt};
use crate::targets::{INPUT, OUTPUT};
use crate::{Behaviour, Error, Shader, Target};
pub(crate) use backtrace::Backtrace;
pub(crate) use verdict::{Failure, Verdict, invalidity};
use verdict::{judge_crash, judge_exit, judge_output, judge_refusal, judge_result};
pub(crate) use version::program_version;

/// A target that wants more has gone astray, and must not take the machine along.
const MOST_MEMORY: u64 = 6 << 30;
const MOST_OUTPUT: u64 = 256 << 20;

/// A shader on a target.
#[derive(Clone, Copy)]
pub(crate) struct Subject<'a> {
    pub shader: &'a Shader,
    pub target: &'a Target,
    /// The rules that the original passes, and that variants and outputs must.
    pub validator: Option<&'a Validator>,
    /// What the original gives on this driver.
    pub on_driver: Option<&'a Outputs>,
}

/// What one thread runs targets with.
pub(crate) struct Bench {
    scratch: TempDir,
    runners: BTreeMap<Option<String>, Runner>,
    pub clock: Clock,
}

impl Bench {
    pub(crate) fn new(clock: Clock) -> Result<Bench, Error> {
        let scratch = tempfile::Builder::new()
            .prefix("spirv-fuzz")
            .tempdir()
            .map_err(|error| FileError::new(&std::env::temp_dir(), error))?;
        Ok(Bench { scratch, runners: BTreeMap::new(), clock })
    }

    /// What the target says its version is. It fails for a target that cannot be used.
    pub(crate) fn version(&mut self, target: &Target) -> Result<String, Error> {
        match target {
            Target::Command(words) => Ok(program_version(program_of(words)?.as_ref())),
            Target::Vulkan(device) => {
                let device = self
                    .runner(device)
                    .map_err(|error| Error::target(&target.to_string(), error))?
                    .device();
                Ok(format!("{}, {}, Vulkan {}", device.name, device.driver, device.api_version))
            }
        }
    }

    pub(crate) fn run(
        &mut self,
        subject: Subject<'_>,
        module: &Module,
        limit: Duration,
    ) -> Result<Verdict, Halt> {
        let allowed = self.clock.limit(limit)?;
        let verdict = match subject.target {
            Target::Command(words) => self.run_command(subject, words, module, allowed)?,
            Target::Vulkan(device) => self.run_driver(subject, device, module, allowed),
        };
        // The end of the campaign may have cut it short.
        self.clock.go_on().map(|()| verdict)
    }

    /// Forgets what a driver has seen, so that a failure cannot stem from an earlier module.
    pub(crate) fn start_afresh(&mut self) {
        self.runners.values_mut().for_each(Runner::restart);
    }

    /// Where a command crashes on a module.
    pub(crate) fn backtrace(
        &self,
        target: &Target,
        module: &Module,
        limit: Duration,
    ) -> Option<Backtrace> {
        let Target::Command(words) = target else { return None };
        Backtrace::of(
            program_of(words).ok()?,
            self.arguments(words, module).ok()?,
            self.clock.limit(limit).ok()?,
        )
    }

    /// Writes the module, and gives the words after the program with the paths filled in.
    fn arguments(
        &self,
        words: &[String],
        module: &Module,
    ) -> Result<impl Iterator<Item = String>, FileError> {
        let [input, output] =
            ["variant.spv", "output.spv"].map(|name| self.scratch.path().join(name));
        std::fs::write(&input, module.to_bytes()).map_err(|error| FileError::new(&input, error))?;
        Ok(words.iter().skip(1).map(move |word| {
            word.replace(OUTPUT, &output.to_string_lossy()).replace(INPUT, &input.to_string_lossy())
        }))
    }

    fn run_command(
        &self,
        subject: Subject<'_>,
        words: &[String],
        module: &Module,
        limit: Duration,
    ) -> Result<Verdict, Halt> {
        let output = self.scratch.path().join("output.spv");
        // There is none unless an earlier command wrote one.
        let _ = std::fs::remove_file(&output);
        let finished = process::run_logged(
            Command::new(program_of(words)?).args(self.arguments(words, module)?),
            Some(limit),
            Some(Quota { memory: MOST_MEMORY, output: MOST_OUTPUT, file: &output }),
        );
        let finished = finished.map_err(|error| {
            Error::target(&subject.target.to_string(), format!("cannot run it: {error}"))
        })?;
        let log = finished.log.replace(&format!("{}/", self.scratch.path().display()), "");
        match finished.status {
            None => Ok(Verdict::hangs(limit, &log)),
            Some(status) if !status.success() => Ok(judge_exit(status, &log)),
            Some(_) if !subject.target.mentions(OUTPUT) => Ok(Verdict::Passes(None)),
            Some(_) => {
                let bytes = std::fs::read(&output).unwrap_or_default();
                let mut verdict = judge_output(subject, &bytes);
                if let Verdict::Fails(failure) = &mut verdict {
                    failure.output = Some(bytes);
                }
                Ok(verdict)
            }
        }
    }

    fn runner(&mut self, device: &Option<String>) -> Result<&mut Runner, spirv_fuzz_vulkan::Error> {
        Ok(match self.runners.entry(device.clone()) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                let mut options = spirv_fuzz_vulkan::Options::default();
                (options.device, options.memory_limit) = (device.clone(), Some(MOST_MEMORY));
                entry.insert(Runner::new(options)?)
            }
        })
    }

    fn run_driver(
        &mut self,
        subject: Subject<'_>,
        device: &Option<String>,
        module: &Module,
        limit: Duration,
    ) -> Verdict {
        let shader = subject.shader;
        // A driver may do anything with undefined behaviour, even crash.
        let setup = match (shader.behaviour(), &shader.setup) {
            (Behaviour::Undefined(reason), _) | (_, Err(reason)) => {
                return Verdict::Untestable(reason.clone());
            }
            (_, Ok(setup)) => setup,
        };
        let outcome = self.runner(device).and_then(|runner| {
            runner.set_timeouts(limit, limit);
            Ok((runner.run(module, setup)?, runner.log().to_owned()))
        });
        let is_known_to_end = matches!(shader.behaviour(), Behaviour::Defined { .. });
        match outcome {
            Ok((Outcome::Finished(actual), _)) => judge_result(subject, actual),
            Ok((Outcome::Compiled, _)) => Verdict::Passes(None),
            Ok((Outcome::CompileError(code), log)) => judge_refusal(&code, &log),
            Ok((Outcome::Crash { status, log, .. }, _)) => judge_crash(&status, &log),
            Ok((Outcome::CompileTimeout, log)) => Verdict::hangs(limit, &log),
            Ok((Outcome::RunTimeout, log)) if is_known_to_end => Verdict::hangs(limit, &log),
            Ok((Outcome::DeviceLost, log)) if is_known_to_end => judge_crash("device lost", &log),
            Ok((other, _)) => Verdict::Untestable(other.to_string()),
            Err(error) => Verdict::Untestable(error.to_string()),
        }
    }
}

/// A library's user, or an edited record, can give a command with no words.
fn program_of(words: &[String]) -> Result<&str, Error> {
    words.first().map(String::as_str).ok_or_else(|| Error::target("", "it is empty"))
}

/// The validator at `path`, which must exist, or else the one on `PATH` if there is one.
pub(crate) fn find_validator(path: Option<&Path>) -> Result<Option<Validator>, FileError> {
    match (Validator::find(path), path) {
        (None, Some(path)) => Err(FileError::new(path, "there is no such program")),
        (found, _) => Ok(found),
    }
}
