//! Runs shaders through a worker, within time limits.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use spirv_interp::interface::Setup;
use spirv_ir::Module;

use crate::outcome::Phase;
use crate::process::{Process, Silence, signal_of, was_interrupted};
use crate::protocol::{Reply, Request};
use crate::worker::is_worker;
use crate::{Device, Error, Outcome, WORKER_ARGUMENT};

/// The limit on all that does not involve a shader, such as loading the driver.
const PREPARATION_TIMEOUT: Duration = Duration::from_secs(60);
/// Drivers leak, so a worker is replaced after this many shaders.
const RUNS_PER_WORKER: u32 = 500;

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
}

impl Default for WorkerCommand {
    fn default() -> Self {
        WorkerCommand {
            program: None,
            arguments: vec![WORKER_ARGUMENT.into()],
            environment: Vec::new(),
        }
    }
}

impl WorkerCommand {
    pub(crate) fn program(&self) -> std::io::Result<PathBuf> {
        match &self.program {
            Some(program) => Ok(program.clone()),
            // Otherwise each copy of such a program would start another.
            None if is_worker() => Err(std::io::Error::other("main must call serve_if_worker")),
            // This still works when the executable is rebuilt during a long run.
            None if cfg!(target_os = "linux") => Ok("/proc/self/exe".into()),
            None => std::env::current_exe(),
        }
    }
}

/// How a [`Runner`] works.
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
    /// [`Error::Worker`] while the inputs are set up, and later a compile error or a crash.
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

/// The Vulkan devices of this machine. There is at least one.
///
/// # Errors
///
/// [`Error::NoDriver`] if there is none, and [`Error::Worker`] if the worker fails.
pub fn devices(worker: &WorkerCommand) -> Result<Vec<Device>, Error> {
    match start(worker, &Request::List)? {
        (_, Reply::Devices(devices)) => Ok(devices),
        _ => Err(out_of_turn()),
    }
}

/// Runs one shader at a time on one device. Give each thread its own.
pub struct Runner {
    options: Options,
    device: Device,
    process: Option<Process>,
    runs: u32,
    log: String,
}

impl std::fmt::Debug for Runner {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Runner").field("device", &self.device).finish_non_exhaustive()
    }
}

impl Runner {
    /// Starts a worker and opens the device.
    ///
    /// # Errors
    ///
    /// [`Error::NoSuchDevice`], or those of [`devices`].
    pub fn new(options: Options) -> Result<Runner, Error> {
        let (process, device) = open(&options)?;
        Ok(Runner { options, device, process: Some(process), runs: 0, log: String::new() })
    }

    /// The device that shaders run on.
    pub fn device(&self) -> &Device {
        &self.device
    }

    /// Changes the time limits, as to confirm a time-out with a longer one.
    pub fn set_timeouts(&mut self, compile: Duration, run: Duration) {
        (self.options.compile_timeout, self.options.run_timeout) = (compile, run);
    }

    /// Stops the worker, so that the next shader meets a driver with no history.
    pub fn restart(&mut self) {
        self.process = None;
    }

    /// The process id of the worker, while there is one.
    pub fn worker_id(&self) -> Option<u32> {
        self.process.as_ref().map(Process::id)
    }

    /// The end of what the driver and its layers printed during the last run.
    pub fn log(&self) -> &str {
        &self.log
    }

    /// Runs a module that has passed [`Module::verify`].
    ///
    /// The setup may hold more than the module uses. Only the buffers and images that the module
    /// uses come back.
    ///
    /// # Errors
    ///
    /// [`Error::Setup`] if the setup lacks something, and [`Error::Worker`] for a failure that says
    /// nothing about the shader. The runner stays usable after either.
    pub fn run(&mut self, module: &Module, setup: &Setup) -> Result<Outcome, Error> {
        self.log.clear();
        let mut process = self.take_process()?;
        process.send(&Request::Run { words: module.to_words(), setup: Box::new(setup.clone()) });
        let result = self.follow(&mut process);
        self.log += &process.log.take();
        self.runs += 1;
        use Outcome::{Compiled, Finished, Unsupported};
        let is_sound =
            matches!(result, Ok(Finished(_) | Compiled | Unsupported(_)) | Err(Error::Setup(_)));
        self.process = (is_sound && self.runs < RUNS_PER_WORKER).then_some(process);
        result
    }

    fn take_process(&mut self) -> Result<Process, Error> {
        if let Some(mut process) = self.process.take()
            && process.is_alive()
        {
            return Ok(process);
        }
        self.runs = 0;
        Ok(open(&self.options)?.0)
    }

    fn follow(&mut self, process: &mut Process) -> Result<Outcome, Error> {
        let mut phase = None;
        loop {
            let limit = match phase {
                None => PREPARATION_TIMEOUT,
                Some(Phase::Compile) => self.options.compile_timeout,
                Some(Phase::Run) => self.options.run_timeout,
            };
            match (process.receive(limit), phase) {
                (Ok(Reply::Entered(next)), _) => phase = Some(next),
                (Ok(Reply::Ended(outcome)), _) => return Ok(outcome),
                (Ok(Reply::Failed(error)), _) => return Err(error),
                (Ok(_), _) => return Err(out_of_turn()),
                (Err(Silence::TimedOut), Some(Phase::Compile)) => {
                    return Ok(Outcome::CompileTimeout);
                }
                (Err(Silence::TimedOut), Some(Phase::Run)) => return Ok(Outcome::RunTimeout),
                (Err(Silence::Exited(status)), Some(_)) if !was_interrupted(status) => {
                    self.log = process.log.take();
                    return Ok(Outcome::Crash {
                        status: status.to_string(),
                        signal: signal_of(status),
                        code: status.code(),
                        log: self.log.clone(),
                    });
                }
                (Err(silence), _) => return Err(lost(process, silence)),
            }
        }
    }
}

fn open(options: &Options) -> Result<(Process, Device), Error> {
    let request =
        Request::Open { device: options.device.clone(), memory_limit: options.memory_limit };
    match start(&options.worker, &request)? {
        (process, Reply::Opened(device)) => {
            // What the loader says as it starts is not about any shader.
            process.log.take();
            Ok((process, device))
        }
        _ => Err(out_of_turn()),
    }
}

fn start(worker: &WorkerCommand, request: &Request) -> Result<(Process, Reply), Error> {
    let started = Process::start(worker);
    let mut process =
        started.map_err(|error| Error::Worker(format!("it could not be started: {error}")))?;
    process.send(request);
    match process.receive(PREPARATION_TIMEOUT) {
        Ok(Reply::Failed(error)) => Err(error),
        Ok(reply) => Ok((process, reply)),
        Err(silence) => Err(lost(&process, silence)),
    }
}

fn lost(process: &Process, silence: Silence) -> Error {
    let what = match silence {
        Silence::TimedOut => "it did not answer".into(),
        Silence::Exited(status) => format!("it ended ({status})"),
        Silence::Garbled => "its answer could not be read".into(),
    };
    Error::Worker(format!("{what}\n{}", process.log.take()).trim_end().into())
}

fn out_of_turn() -> Error {
    Error::Worker("it answered out of turn".into())
}
