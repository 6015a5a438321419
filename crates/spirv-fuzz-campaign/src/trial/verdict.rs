//! What an exit, a result or an output says about the target that gave it.

use std::process::ExitStatus;
use std::time::Duration;

use spirv_fuzz_io::Validator;
use spirv_interp::interface::Outputs;
use spirv_interp::{Limits, Program, UndefinedKind};
use spirv_ir::Module;

use super::Subject;
use crate::shader::STEPS;
use crate::signature::{Signature, Symptom};

/// How a process ends when the system kills it for its memory, and how a shell around it does.
const KILLED: [&str; 2] = ["signal: 9 (SIGKILL)", "exit status: 137"];
/// What C++, LLVM, Rust, the C library and the sanitizers say when memory or the disk runs out.
const EXHAUSTED: [&str; 6] = [
    "bad_alloc",
    "out of memory",
    "out-of-memory",
    "memory allocation of",
    "cannot allocate memory",
    "no space left on device",
];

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

    pub(super) fn hangs(limit: Duration, log: &str) -> Verdict {
        Verdict::fails(
            Signature::bare(Symptom::Hang, "no end"),
            format!("still running after {limit:.0?}\n{log}"),
        )
    }

    /// Why it does not pass, on one line.
    pub(crate) fn problem(&self) -> Option<String> {
        match self {
            Verdict::Passes(_) => None,
            Verdict::Fails(failure) => {
                Some(format!("{}: {}", failure.signature.symptom, failure.signature.text))
            }
            Verdict::Untestable(reason) => Some(reason.clone()),
        }
    }
}

/// A large variant can use up a machine with no bug in the target.
fn exhaustion(status: &str, log: &str) -> Option<Verdict> {
    let log = log.to_lowercase();
    (KILLED.contains(&status) || EXHAUSTED.iter().any(|words| log.contains(words)))
        .then(|| Verdict::Untestable(format!("killed, or out of memory or space ({status})")))
}

pub(super) fn judge_exit(status: ExitStatus, log: &str) -> Verdict {
    // A shell that wraps the tool reports its signal as 128 and more.
    let is_signal = status.code().is_none_or(|code| !(0..=128).contains(&code) && code != 255);
    let status = status.to_string();
    if is_signal || Signature::of_fatal_message(log).is_some() {
        return judge_crash(&status, log);
    }
    exhaustion(&status, log).unwrap_or_else(|| {
        let signature = Signature::of_error(Symptom::Rejection, log)
            .unwrap_or(Signature::bare(Symptom::Rejection, &status));
        Verdict::fails(signature, format!("{log}{status}\n"))
    })
}

pub(super) fn judge_crash(status: &str, log: &str) -> Verdict {
    let status = status.trim_end_matches(" (core dumped)");
    exhaustion(status, log).unwrap_or_else(|| {
        let signature =
            Signature::of_fatal_message(log).unwrap_or(Signature::bare(Symptom::Crash, status));
        Verdict::fails(signature, format!("{log}{status}\n"))
    })
}

/// A driver did not compile a shader. Its error code says little, but its log may say why.
pub(super) fn judge_refusal(code: &str, log: &str) -> Verdict {
    let log = format!("{log}{code}");
    let signature = match Signature::of_fatal_message(&log) {
        Some(fatal) => Signature { symptom: Symptom::Rejection, ..fatal },
        None if code.starts_with("VK_ERROR_OUT_OF_") => {
            return Verdict::Untestable(code.to_owned());
        }
        None => Signature::bare(Symptom::Rejection, code),
    };
    Verdict::fails(signature, log)
}

/// A result is wrong only if it is neither the interpreter's nor this driver's for the original.
pub(super) fn judge_result(subject: Subject<'_>, actual: Outputs) -> Verdict {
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

/// Why a module is invalid, if it is. Without `spirv-val`, our verifier decides. An error means that
/// the validator gave no verdict.
pub(crate) fn invalidity(
    validator: Option<&Validator>,
    bytes: &[u8],
) -> std::io::Result<Option<String>> {
    let Some(validator) = validator else {
        return Ok(Module::from_bytes(bytes).map_or_else(
            |error| Some(error.to_string()),
            |module| Some(module.verify().err()?.to_string()),
        ));
    };
    Ok(validator.validate(bytes)?.err().map(|invalid| invalid.0))
}

pub(super) fn judge_output(subject: Subject<'_>, bytes: &[u8]) -> Verdict {
    let problem = match bytes {
        [] => Ok(Some("no module was written".to_owned())),
        _ => invalidity(subject.validator, bytes),
    };
    match problem {
        Ok(None) => run_output(subject, bytes),
        Ok(Some(message)) => {
            let signature = Signature::of_error(Symptom::InvalidOutput, &message)
                .unwrap_or(Signature::bare(Symptom::InvalidOutput, "invalid"));
            Verdict::fails(signature, message)
        }
        // Whatever crashes the validator is no verdict on the target.
        Err(error) => Verdict::Untestable(error.to_string()),
    }
}

fn run_output(subject: Subject<'_>, bytes: &[u8]) -> Verdict {
    use UndefinedKind::{Address, Branch, Output, Unreachable};
    let module = Module::from_bytes(bytes).ok().filter(|module| module.verify().is_ok());
    let (Some(module), Some((setup, _))) = (module, subject.shader.expected()) else {
        return Verdict::Passes(None);
    };
    let outcome = Program::new(&module, setup)
        .and_then(|program| program.run(setup, &Limits::default().with_steps(100 * STEPS)));
    match outcome {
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
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::process::ExitStatusExt;

    use super::*;

    #[test]
    fn using_up_the_machine_is_no_failure() {
        let (signal, code) = (ExitStatus::from_raw, |code: i32| ExitStatus::from_raw(code << 8));
        let is_failure = |status, log| matches!(judge_exit(status, log), Verdict::Fails(_));
        for (status, log) in [
            (signal(9), ""),
            (code(128 + 9), "Killed"),
            (signal(6), "memory allocation of 8589934592 bytes failed"),
            (signal(6), "terminate called after throwing an instance of 'std::bad_alloc'"),
            (code(1), "error: Out of memory"),
            (code(1), "cp: error writing 'output.spv': No space left on device"),
        ] {
            assert!(!is_failure(status, log), "{status}: {log}");
        }
        assert!(is_failure(signal(11), "") && is_failure(code(128 + 11), ""));
        assert!(is_failure(code(1), "error: bad memory operand"));
        assert!(matches!(judge_refusal("VK_ERROR_OUT_OF_HOST_MEMORY", ""), Verdict::Untestable(_)));
        assert!(matches!(judge_refusal("VK_ERROR_UNKNOWN", ""), Verdict::Fails(_)));
    }
}
