//! How a runner starts its worker, and what limits it sets.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

use crate::protocol::Environment;
use crate::worker::{WORKER_ARGUMENT, is_worker};

/// A cached shader would skip the compiler under test, and a fuzzer would fill the disk.
const NO_CACHES: [(&str, &str); 2] =
    [("MESA_SHADER_CACHE_DISABLE", "true"), ("__GL_SHADER_DISK_CACHE", "0")];

/// How to start a worker: a program that calls [`crate::serve_if_worker`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct WorkerCommand {
    /// The program; the current executable if `None`.
    pub program: Option<PathBuf>,
    /// Its arguments; [`WORKER_ARGUMENT`] by default.
    pub arguments: Vec<OsString>,
    /// Variables to set, such as `VK_ICD_FILENAMES` to choose a driver.
    pub environment: Vec<(OsString, OsString)>,
    /// The words of a command that starts the program, such as `ssh board` or `valgrind`. It must pass
    /// the standard streams on unchanged.
    pub launcher: Vec<OsString>,
}

impl Default for WorkerCommand {
    fn default() -> Self {
        WorkerCommand {
            program: None,
            arguments: vec![WORKER_ARGUMENT.into()],
            environment: Vec::new(),
            launcher: Vec::new(),
        }
    }
}

impl WorkerCommand {
    pub(crate) fn command(&self) -> std::io::Result<Command> {
        let words = [&self.launcher[..], &[self.program()?.into()], &self.arguments].concat();
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).envs(NO_CACHES).envs(self.environment.iter().cloned());
        Ok(command)
    }

    /// The variables that the worker must set itself, as a launcher may not pass them on.
    pub(crate) fn environment_to_send(&self) -> Environment {
        if self.launcher.is_empty() {
            return Environment::new();
        }
        let text = |text: &OsString| text.to_string_lossy().into_owned();
        let fixed = NO_CACHES.into_iter().map(|(name, value)| (name.to_owned(), value.to_owned()));
        let given = self.environment.iter().map(|(name, value)| (text(name), text(value)));
        fixed.chain(given).collect()
    }

    fn program(&self) -> std::io::Result<PathBuf> {
        match &self.program {
            Some(program) => Ok(program.clone()),
            // Otherwise each copy of such a program would start another.
            None if is_worker() => Err(std::io::Error::other("main must call serve_if_worker")),
            // This still works when the executable is rebuilt during a long run.
            None if cfg!(target_os = "linux") && self.launcher.is_empty() => {
                Ok("/proc/self/exe".into())
            }
            None => std::env::current_exe(),
        }
    }
}

/// How a [`Runner`](crate::Runner) works.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The index of a device, or part of its name or of its driver's; the first if `None`.
    pub device: Option<String>,
    /// The limit on creating the pipeline and on the code generation that some drivers put off
    /// until it is first used.
    pub compile_timeout: Duration,
    /// The limit on the dispatch or draw.
    pub run_timeout: Duration,
    /// The most bytes that the worker may allocate, on Unix. Running out gives an
    /// [`Error::Worker`](crate::Error::Worker) while the inputs are set up, and later a compile error or a crash.
    pub memory_limit: Option<u64>,
    /// How to start the worker.
    pub worker: WorkerCommand,
}

impl Default for Options {
    fn default() -> Self {
        Options {
            device: None,
            compile_timeout: Duration::from_secs(60),
            run_timeout: Duration::from_secs(10),
            memory_limit: None,
            worker: WorkerCommand::default(),
        }
    }
}
