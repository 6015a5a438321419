//! What the end of one step says about it.

use crate::observation::{SIGABRT, SIGKILL, signal_name};
use crate::{Exit, Signature, Symptom};

/// What C++, LLVM, Rust, the C library and the sanitizers say when memory or the disk runs out.
const EXHAUSTED: [&str; 6] = [
    "bad_alloc",
    "out of memory",
    "out-of-memory",
    "memory allocation of",
    "cannot allocate memory",
    "no space left on device",
];

pub(super) enum Ending {
    Fine,
    Fails(Signature),
    Unsupported(String),
    /// It says nothing about the target, for this reason.
    Unknown(String),
}

/// `is_defined` tells whether the shader is known to end without undefined behaviour.
pub(super) fn ending(exit: &Exit, log: &str, is_defined: impl Fn() -> bool) -> Ending {
    match exit {
        // A sanitizer may report and carry on. Other words of a crash may be part of the output.
        Exit::Success => Signature::of_sanitizer_report(log).map_or(Ending::Fine, Ending::Fails),
        Exit::Unsupported(reason) => Ending::Unsupported(reason.clone()),
        Exit::NotRun(reason) => Ending::Unknown(reason.clone()),
        Exit::RanTooLong(_) | Exit::DeviceLost if !is_defined() => Ending::Unknown(
            "the driver did not finish a shader that is not known to end".to_owned(),
        ),
        Exit::TimedOut(_) | Exit::RanTooLong(_) => {
            Ending::Fails(Signature::bare(Symptom::Hang, "no end"))
        }
        Exit::Refused(code) => refusal(code, log),
        Exit::Code(_) | Exit::Signal(_) | Exit::DriverExited(_) | Exit::DeviceLost => {
            death(exit, log)
        }
    }
}

/// A driver did not compile a shader. Its error code says little, but its log may say why.
fn refusal(code: &str, log: &str) -> Ending {
    match Signature::of_fatal_message(&format!("{log}{code}")) {
        Some(fatal) => Ending::Fails(Signature { symptom: Symptom::Rejection, ..fatal }),
        None if code.starts_with("VK_ERROR_OUT_OF_") => Ending::Unknown(code.to_owned()),
        None => Ending::Fails(Signature::bare(Symptom::Rejection, code)),
    }
}

/// A large variant can use up a machine with no bug in the target. But only the message that the
/// target dies with can say so: an earlier line may be about anything.
fn death(exit: &Exit, log: &str) -> Ending {
    let exhausted = || Ending::Unknown(format!("killed, or out of memory or space ({exit})"));
    if let Some(fatal) = Signature::of_fatal_message(log) {
        return if speaks_of_exhaustion(&fatal.title) { exhausted() } else { Ending::Fails(fatal) };
    }
    let ends_exhausted = speaks_of_exhaustion(last_words(log));
    match (exit.signal(), exit) {
        (Some(SIGKILL), _) => exhausted(),
        (Some(SIGABRT) | None, _) if ends_exhausted => exhausted(),
        (Some(signal), _) => Ending::Fails(of_signal(signal, exit)),
        // These come from the shell or wrapper that should have started the tool.
        (None, Exit::Code(126 | 127)) => {
            Ending::Unknown(format!("it could not be started: {}", last_words(log)))
        }
        (None, Exit::Code(0..=255)) => {
            let bare = Signature::bare(Symptom::Rejection, &exit.to_string());
            Ending::Fails(Signature::of_error(Symptom::Rejection, log).unwrap_or(bare))
        }
        (None, _) => Ending::Fails(Signature::bare(Symptom::Crash, &exit.to_string())),
    }
}

/// It is the same whether the signal was seen or a shell reported it.
fn of_signal(signal: i32, exit: &Exit) -> Signature {
    let bare = Signature::bare(Symptom::Crash, &Exit::Signal(signal).to_string());
    let title = signal_name(signal).map_or(bare.title.clone(), str::to_owned);
    Signature { title, former: exit.to_string(), ..bare }
}

/// The last line of the tool itself. A shell adds one about the signal.
fn last_words(log: &str) -> &str {
    let is_own = |line: &&str| !line.trim().is_empty() && !line.contains("Aborted");
    log.lines().rfind(is_own).unwrap_or_default()
}

fn speaks_of_exhaustion(message: &str) -> bool {
    let message = message.to_lowercase();
    EXHAUSTED.iter().any(|words| message.contains(words))
}
