//! What a target did with a module, with no opinion on it.

use std::fmt;
use std::time::Duration;

use spirv_fuzz_vulkan::Depth;
use spirv_interp::interface::Outputs;

/// One run of a target.
#[derive(Clone, Debug)]
pub struct Observation {
    /// The module that the target was given, if that is known.
    pub input: Option<Vec<u8>>,
    /// The steps that ran. Only the last can have failed.
    pub steps: Vec<StepRun>,
    /// The files that they wrote.
    pub artifacts: Vec<Artifact>,
    /// What the last step gave, if it succeeded.
    pub product: Product,
}

/// One step of a run.
#[derive(Clone, Debug)]
pub struct StepRun {
    /// The step's name.
    pub name: String,
    /// The program or driver behind it.
    pub tool: String,
    /// It read source code that an earlier step wrote, so a rejection speaks against that step.
    pub reads_source: bool,
    /// Parts of the messages by which it says that a module is beyond it or its language.
    pub limits: Vec<String>,
    /// For a driver, how far it was to take the module.
    pub depth: Option<Depth>,
    /// How it ended.
    pub exit: Exit,
    /// The end of what it printed.
    pub log: String,
}

/// A file that a step wrote.
#[derive(Clone, Debug)]
pub struct Artifact {
    /// Its name, such as `step1.glsl`.
    pub name: String,
    /// Its contents.
    pub bytes: Vec<u8>,
}

/// How a step ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Exit {
    /// It exited with 0, or the driver did what was asked.
    Success,
    /// It exited with another code.
    Code(i32),
    /// A signal ended it.
    Signal(i32),
    /// The driver exited with this code in the midst of its work.
    DriverExited(i32),
    /// It was still compiling after this time.
    TimedOut(Duration),
    /// The driver was still running the shader after this time.
    RanTooLong(Duration),
    /// The driver did not create the pipeline, and gave this error code.
    Refused(String),
    /// The driver reported a lost device.
    DeviceLost,
    /// It cannot be given the module, for this reason.
    Unsupported(String),
    /// It could not be given the module this time, for this reason.
    NotRun(String),
}

/// What a run leaves to be judged.
#[derive(Clone, Debug)]
pub enum Product {
    /// Nothing that has a result, for this reason.
    Nothing(String),
    /// A module that the validator rejects with this message.
    Invalid(String),
    /// A module on which the validator gave no verdict, for this reason.
    Unvalidated(String),
    /// A valid module.
    Module(Vec<u8>),
    /// A valid module that was compiled from source code, and so may have another interface.
    Recompiled(Vec<u8>),
    /// What a driver computed.
    Outputs(Outputs),
}

pub(crate) const SIGABRT: i32 = 6;
pub(crate) const SIGKILL: i32 = 9;

/// The name of a signal that can end a compiler, by its number on Linux.
pub(crate) fn signal_name(signal: i32) -> Option<&'static str> {
    const NAMES: [&str; 15] = [
        "SIGHUP", "SIGINT", "SIGQUIT", "SIGILL", "SIGTRAP", "SIGABRT", "SIGBUS", "SIGFPE",
        "SIGKILL", "SIGUSR1", "SIGSEGV", "SIGUSR2", "SIGPIPE", "SIGALRM", "SIGTERM",
    ];
    NAMES.get(usize::try_from(signal).ok()?.checked_sub(1)?).copied()
}

impl Exit {
    /// The signal that ended the step. A shell that wraps the tool reports it as 128 and more.
    pub(crate) fn signal(&self) -> Option<i32> {
        match *self {
            Exit::Signal(signal) => Some(signal),
            Exit::Code(code @ 129..=192) | Exit::DriverExited(code @ 129..=192) => Some(code - 128),
            _ => None,
        }
    }
}

impl fmt::Display for Exit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Exit::Success => f.write_str("exit status: 0"),
            Exit::Code(code) | Exit::DriverExited(code) => write!(f, "exit status: {code}"),
            Exit::Signal(signal) => match signal_name(*signal) {
                Some(name) => write!(f, "signal: {signal} ({name})"),
                None => write!(f, "signal: {signal}"),
            },
            Exit::TimedOut(limit) | Exit::RanTooLong(limit) => {
                write!(f, "still running after {limit:.0?}")
            }
            Exit::Refused(text) | Exit::Unsupported(text) | Exit::NotRun(text) => f.write_str(text),
            Exit::DeviceLost => f.write_str("device lost"),
        }
    }
}
