//! Runs one module on one target, and says whether and how that fails.

use std::collections::BTreeMap;
use std::process::{Command, ExitStatus};
use std::time::Duration;

use spirv_fuzz_io::{FileError, Validator, process};
use spirv_fuzz_vulkan::{Outcome, Runner};
use spirv_interp::interface::Outputs;
use spirv_interp::{Limits, Program, UndefinedKind};
use spirv_ir::Module;
use tempfile::TempDir;

use crate::backtrace::Backtrace;
use crate::clock::{Clock, Halt};
use crate::shader::STEPS;
use crate::signature::{Signature, Symptom};
use crate::targets::{INPUT, OUTPUT};
use crate::{Behaviour, Error, Shader, Target};

/// A driver that wants more has gone astray, and must not take the machine along.
const DRIVER_MEMORY: u64 = 6 << 30;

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

#[derive(Clone)]
pub(crate) struct Failure {
    pub signature: Signature,
    pub log: String,
    /// For a wrong result.
    pub actual: Option<Outputs>,
    /// The module that the target wrote.
    pub output: Option<Vec<u8>>,
}

pub(crate) enum Verdict {
    /// With the result, if a driver gave one.
    Passes(Option<Outputs>),
    Fails(Box<Failure>),
    /// The target cannot say, for this reason.
    Untestable(String),
}

impl Verdict {
    fn fails(signature: Signature, log: impl Into<String>) -> Verdict {
        Verdict::Fails(Box::new(Failure { signature, log: log.into(), actual: None, output: None }))
    }

    fn wrong_result(log: String, actual: Option<Outputs>) -> Verdict {
        Verdict::Fails(Box::new(Failure {
            signature: Signature::bare(Symptom::WrongResult, "wrong result"),
            log,
            actual,
            output: None,
        }))
    }

    fn hangs(limit: Duration, log: &str) -> Verdict {
        Verdict::fails(
            Signature::bare(Symptom::Hang, "no end"),
            format!("still running after {limit:.0?}\n{log}"),
        )
    }

    /// Why it does not pass, on one line.
    pub fn problem(&self) -> Option<String> {
        match self {
            Verdict::Passes(_) => None,
            Verdict::Fails(failure) => {
                Some(format!("{}: {}", failure.signature.symptom, failure.signature.text))
            }
            Verdict::Untestable(reason) => Some(reason.clone()),
        }
    }
}

/// What one thread runs targets with.
pub(crate) struct Bench {
    scratch: TempDir,
    runners: BTreeMap<Option<String>, Runner>,
    pub clock: Clock,
}

impl Bench {
    pub fn new(clock: Clock) -> Result<Bench, Error> {
        let scratch = tempfile::Builder::new()
            .prefix("spirv-fuzz")
            .tempdir()
            .map_err(|error| FileError::new(&std::env::temp_dir(), error))?;
        Ok(Bench { scratch, runners: BTreeMap::new(), clock })
    }

    /// The first line of what the target says its version is.
    pub fn version(&mut self, target: &Target) -> Result<String, Error> {
        match target {
            Target::Command(words) => Ok(program_version(words[0].as_ref())),
            Target::Vulkan(device) => {
                let device = self
                    .runner(device)
                    .map_err(|error| Error::target(&target.to_string(), error))?
                    .device();
                Ok(format!("{}, {}, Vulkan {}", device.name, device.driver, device.api_version))
            }
        }
    }

    pub fn run(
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
    pub fn start_afresh(&mut self) {
        self.runners.values_mut().for_each(Runner::restart);
    }

    /// Where a command crashes on a module.
    pub fn backtrace(
        &self,
        target: &Target,
        module: &Module,
        limit: Duration,
    ) -> Option<Backtrace> {
        let Target::Command(words) = target else { return None };
        Backtrace::of(&words[0], self.arguments(words, module).ok()?, self.clock.limit(limit).ok()?)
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
        Ok(words[1..].iter().map(move |word| {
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
            Command::new(&words[0]).args(self.arguments(words, module)?),
            Some(limit),
            true,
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
                let mut verdict = judge_output(subject, &bytes)?;
                if let Verdict::Fails(failure) = &mut verdict {
                    failure.output = Some(bytes);
                }
                Ok(verdict)
            }
        }
    }

    fn runner(&mut self, device: &Option<String>) -> Result<&mut Runner, spirv_fuzz_vulkan::Error> {
        use std::collections::btree_map::Entry;
        Ok(match self.runners.entry(device.clone()) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                let mut options = spirv_fuzz_vulkan::Options::default();
                (options.device, options.memory_limit) = (device.clone(), Some(DRIVER_MEMORY));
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
            Ok((Outcome::CompileError(message), log)) => {
                let log = format!("{log}{message}");
                let signature = Signature::of_fatal_message(&log)
                    .map(|fatal| Signature { symptom: Symptom::Rejection, ..fatal });
                Verdict::fails(
                    signature.unwrap_or(Signature::bare(Symptom::Rejection, &message)),
                    log,
                )
            }
            Ok((Outcome::Crash { status, log }, _)) => judge_crash(&status, &log),
            Ok((Outcome::CompileTimeout, log)) => Verdict::hangs(limit, &log),
            Ok((Outcome::RunTimeout, log)) if is_known_to_end => Verdict::hangs(limit, &log),
            Ok((Outcome::DeviceLost, log)) if is_known_to_end => judge_crash("device lost", &log),
            Ok((other, _)) => Verdict::Untestable(other.to_string()),
            Err(error) => Verdict::Untestable(error.to_string()),
        }
    }
}

pub(crate) fn program_version(program: &std::path::Path) -> String {
    let ask = |flag: &str| {
        let finished = process::run_logged(
            Command::new(program).arg(flag),
            Some(Duration::from_secs(2)),
            true,
        )
        .ok()?;
        let line =
            finished.log.lines().next().filter(|line| {
                finished.succeeded() && line.contains(|c: char| c.is_ascii_digit())
            })?;
        Some(line.trim().chars().take(200).collect())
    };
    ask("--version")
        .or_else(|| ask("--revision"))
        .or_else(|| package_version(program))
        .unwrap_or_else(|| "unknown".to_owned())
}

/// The Debian package that installed a program, for those that do not tell their version.
fn package_version(program: &std::path::Path) -> Option<String> {
    let query = |flag: &str, subject: &std::ffi::OsStr| {
        let finished = process::run_logged(
            Command::new("dpkg-query").arg(flag).arg(subject),
            Some(Duration::from_secs(2)),
            true,
        )
        .ok()?;
        finished.succeeded().then_some(finished.log)
    };
    let owner = query("--search", which::which(program).ok()?.as_os_str())?;
    Some(query("--show", owner.split(':').next()?.as_ref())?.trim().replace('\t', " "))
}

fn judge_exit(status: ExitStatus, log: &str) -> Verdict {
    // A shell that wraps the tool reports its signal as 128 and more.
    if status.code().is_none_or(|code| !(0..=128).contains(&code) && code != 255)
        || Signature::of_fatal_message(log).is_some()
    {
        return judge_crash(&status.to_string(), log);
    }
    let signature = Signature::of_error(Symptom::Rejection, log)
        .unwrap_or(Signature::bare(Symptom::Rejection, &status.to_string()));
    Verdict::fails(signature, format!("{log}{status}\n"))
}

fn judge_crash(status: &str, log: &str) -> Verdict {
    let status = status.trim_end_matches(" (core dumped)");
    // That is how the system ends a process when memory runs out, which a large variant can cause.
    if status.contains("SIGKILL") || log.contains("bad_alloc") || log.contains("out of memory") {
        return Verdict::Untestable(format!("killed or out of memory ({status})"));
    }
    Verdict::fails(
        Signature::of_fatal_message(log).unwrap_or(Signature::bare(Symptom::Crash, status)),
        format!("{log}{status}\n"),
    )
}

/// A result is wrong only if it is neither the interpreter's nor this driver's for the original.
fn judge_result(subject: Subject<'_>, actual: Outputs) -> Verdict {
    let shader = subject.shader;
    let from_interpreter =
        shader.expected().and_then(|(_, expected)| shader.difference(expected, &actual));
    let difference = from_interpreter.and_then(|found| {
        subject.on_driver.map_or(Some(found), |expected| shader.difference(expected, &actual))
    });
    match difference {
        Some(difference) => Verdict::wrong_result(
            format!("The original against the variant:\n{difference}"),
            Some(actual),
        ),
        None => Verdict::Passes(Some(actual)),
    }
}

/// Why a module is invalid, if it is. Without `spirv-val`, our verifier decides.
pub(crate) fn invalidity(
    validator: Option<&Validator>,
    bytes: &[u8],
) -> Result<Option<String>, Halt> {
    let Some(validator) = validator else {
        return Ok(Module::from_bytes(bytes).map_or_else(
            |error| Some(error.to_string()),
            |module| Some(module.verify().err()?.to_string()),
        ));
    };
    let verdict =
        validator.validate(bytes).map_err(|error| FileError::new(validator.program(), error));
    Ok(verdict?.err().map(|invalid| invalid.0))
}

fn judge_output(subject: Subject<'_>, bytes: &[u8]) -> Result<Verdict, Halt> {
    let problem = match invalidity(subject.validator, bytes) {
        _ if bytes.is_empty() => Some("no module was written".to_owned()),
        // Whatever crashes the validator is no verdict on the target.
        Err(Halt::Error(error)) => return Ok(Verdict::Untestable(error.to_string())),
        other => other?,
    };
    if let Some(message) = problem {
        let signature = Signature::of_error(Symptom::InvalidOutput, &message)
            .unwrap_or(Signature::bare(Symptom::InvalidOutput, "invalid"));
        return Ok(Verdict::fails(signature, message));
    }
    let module = Module::from_bytes(bytes).ok().filter(|module| module.verify().is_ok());
    let (Some(module), Some((setup, _))) = (module, subject.shader.expected()) else {
        return Ok(Verdict::Passes(None));
    };
    let outcome = Program::new(&module, setup)
        .and_then(|program| program.run(setup, &Limits::default().with_steps(100 * STEPS)));
    use UndefinedKind::{Address, Branch, Output, Unreachable};
    Ok(match outcome {
        Ok(actual) => judge_result(subject, actual),
        // Other kinds can stem from an operation that was hoisted and whose result is not used.
        Err(error)
            if matches!(error.undefined_kind(), Some(Address | Branch | Output | Unreachable))
                || matches!(error, spirv_interp::Error::OutOfSteps { .. }) =>
        {
            Verdict::wrong_result(
                format!("The variant is well defined, but in the output: {error}\n"),
                None,
            )
        }
        Err(error) => Verdict::Untestable(error.to_string()),
    })
}
