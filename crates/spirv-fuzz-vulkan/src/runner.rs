//! Gives shaders to a worker, within time limits.

use std::process::ExitStatus;
use std::time::Duration;

use spirv_interp::interface::Setup;
use spirv_ir::Module;

use crate::driver::Session;
use crate::outcome::Phase;
use crate::process::{Process, Silence, ended_by, signal_of, was_interrupted};
use crate::protocol::{Reply, Request, Unreadable};
use crate::{Depth, Device, Error, Options, Outcome, Task, WorkerCommand, canary};

/// The limit on all that does not involve a shader, such as loading the driver.
const PREPARATION_TIMEOUT: Duration = Duration::from_secs(60);
/// The limit on what a worker does without the driver: answering a ping, and dying.
const GRACE: Duration = Duration::from_secs(10);
/// Drivers leak, so a worker is replaced after this many shaders.
const RUNS_PER_WORKER: u32 = 500;

/// The Vulkan devices that a worker sees. There is at least one.
///
/// # Errors
///
/// [`Error::NoDriver`] if there is none, and [`Error::Worker`] or [`Error::Disconnected`] if the worker
/// fails.
pub fn devices(worker: &WorkerCommand) -> Result<Vec<Device>, Error> {
    match start(worker, &Request::List { environment: worker.environment_to_send() })? {
        (_, Reply::Devices(devices)) => Ok(devices),
        _ => Err(out_of_turn()),
    }
}

/// Gives a driver one task in this very process, with no limits, so that a debugger can follow it. A
/// crash of the driver ends the process, and a device that runs nothing goes unnoticed.
///
/// # Errors
///
/// Those of [`Runner::new`] and [`Runner::perform`].
pub fn perform_in_process(
    device: Option<&str>,
    module: &Module,
    setup: &Setup,
    task: &Task,
) -> Result<Outcome, Error> {
    Session::open(device)?.perform(module, setup, task, &|_| {})
}

/// Runs one shader at a time on one device. Give each thread its own.
pub struct Runner {
    options: Options,
    device: Device,
    process: Option<Process>,
    runs: u32,
    log: String,
    frames: String,
    runs_shaders: Option<bool>,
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
        Ok(Runner {
            options,
            device,
            process: Some(process),
            runs: 0,
            log: String::new(),
            frames: String::new(),
            runs_shaders: None,
        })
    }

    /// The device that shaders run on.
    pub fn device(&self) -> &Device {
        &self.device
    }

    /// Changes the time limits, as to confirm a time-out with a longer one.
    pub fn set_timeouts(&mut self, compile: Duration, run: Duration) {
        self.options.compile_timeout = compile;
        self.options.run_timeout = run;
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

    /// Where the driver crashed in the last run, as far as the worker could tell: a line for each
    /// frame, with its offset in its library.
    pub fn frames(&self) -> &str {
        &self.frames
    }

    /// Whether the device runs shaders, and does not just compile them. The first call tries one.
    ///
    /// # Errors
    ///
    /// Those of [`Runner::new`].
    pub fn runs_shaders(&mut self) -> Result<bool, Error> {
        if let Some(known) = self.runs_shaders {
            return Ok(known);
        }
        self.process = Some(self.take_process()?);
        let (module, setup) = canary::case();
        let limits = Limits { compile: PREPARATION_TIMEOUT, run: GRACE };
        let has_run = match self.ask(&module, &setup, &Task::default(), limits) {
            Err(lost @ Error::Disconnected { .. }) => return Err(lost),
            result => result.is_ok_and(|outcome| canary::has_run(&outcome)),
        };
        Ok(*self.runs_shaders.insert(has_run))
    }

    /// [`Runner::perform`] with the default task.
    ///
    /// # Errors
    ///
    /// As that has.
    pub fn run(&mut self, module: &Module, setup: &Setup) -> Result<Outcome, Error> {
        self.perform(module, setup, &Task::default())
    }

    /// Compiles or runs a module that has passed [`Module::verify`].
    ///
    /// The setup may hold more than the module uses. Only the buffers and images that the module
    /// uses come back.
    ///
    /// # Errors
    ///
    /// [`Error::Setup`] if the setup lacks something, and [`Error::Worker`] or [`Error::Disconnected`]
    /// for a failure that says nothing about the shader. The runner stays usable after each.
    pub fn perform(
        &mut self,
        module: &Module,
        setup: &Setup,
        task: &Task,
    ) -> Result<Outcome, Error> {
        if task.depth != Depth::Compile && !self.runs_shaders()? {
            self.log.clear();
            return Ok(Outcome::Unsupported("the device compiles shaders, but runs none".into()));
        }
        let limits =
            Limits { compile: self.options.compile_timeout, run: self.options.run_timeout };
        self.ask(module, setup, task, limits)
    }

    fn ask(
        &mut self,
        module: &Module,
        setup: &Setup,
        task: &Task,
        limits: Limits,
    ) -> Result<Outcome, Error> {
        use Outcome::{Compiled, Finished, Unsupported};
        self.log.clear();
        self.frames.clear();
        let mut process = self.take_process()?;
        process.send(&Request::Perform {
            words: module.to_words(),
            setup: Box::new(setup.clone()),
            task: task.clone(),
        });
        let result = self.follow(&mut process, limits);
        self.log += &process.log.take();
        self.runs += 1;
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

    fn follow(&mut self, process: &mut Process, limits: Limits) -> Result<Outcome, Error> {
        let mut phase = None;
        loop {
            let limit = match phase {
                None => PREPARATION_TIMEOUT,
                Some(Phase::Compile) => limits.compile,
                Some(Phase::Run) => limits.run,
            };
            match (process.receive(limit), phase) {
                (Ok(Reply::Entered(next)), _) => phase = Some(next),
                (Ok(Reply::Ended(outcome)), _) => return Ok(outcome),
                (Ok(Reply::Failed(error)), _) => return Err(error),
                (Ok(Reply::Dying(signal)), Some(_)) => {
                    self.frames = last_words(process);
                    return Ok(self.crash(process, ended_by(signal)));
                }
                (Ok(other), _) => return Err(unexpected(process, other)),
                (Err(silence), Some(phase)) => return self.explain(process, silence, phase),
                (Err(silence), None) => return Err(self.lost(process, silence, false)),
            }
        }
    }

    /// What it means that a worker fell silent in the midst of a shader.
    fn explain(
        &mut self,
        process: &mut Process,
        silence: Silence,
        phase: Phase,
    ) -> Result<Outcome, Error> {
        let is_direct = self.options.worker.launcher.is_empty();
        match silence {
            Silence::TimedOut if is_direct || is_connected(process) => Ok(match phase {
                Phase::Compile => Outcome::CompileTimeout,
                Phase::Run => Outcome::RunTimeout,
            }),
            Silence::Exited(status)
                if is_fault(status) || (is_direct && !was_interrupted(status)) =>
            {
                Ok(self.crash(process, status))
            }
            _ => Err(self.lost(process, silence, true)),
        }
    }

    fn crash(&mut self, process: &Process, status: ExitStatus) -> Outcome {
        self.log = process.log.take();
        Outcome::Crash {
            status: status.to_string(),
            signal: signal_of(status),
            code: status.code(),
            log: self.log.clone(),
        }
    }

    fn lost(&mut self, process: &Process, silence: Silence, was_working: bool) -> Error {
        self.log = process.log.take();
        lost(&self.options.worker, silence, was_working, &self.log)
    }
}

#[derive(Clone, Copy)]
struct Limits {
    compile: Duration,
    run: Duration,
}

/// A stack overflow leaves a worker no room to speak of its signal. A launcher that is replaced by its
/// command still shows it.
fn is_fault(status: ExitStatus) -> bool {
    signal_of(status).is_some_and(|signal| [libc::SIGSEGV, libc::SIGABRT].contains(&signal))
}

/// Waits for the end of a worker that has got a signal, and gives its frames.
fn last_words(process: &mut Process) -> String {
    let mut frames = String::new();
    while let Ok(reply) = process.receive(GRACE) {
        if let Reply::Frames(text) = reply {
            frames = text;
        }
    }
    frames
}

/// Tells a driver that hangs from a connection that does.
fn is_connected(process: &mut Process) -> bool {
    process.send(&Request::Ping);
    process.receive(GRACE).is_ok()
}

fn open(options: &Options) -> Result<(Process, Device), Error> {
    let request = Request::Open {
        environment: options.worker.environment_to_send(),
        device: options.device.clone(),
        memory_limit: options.memory_limit,
    };
    match start(&options.worker, &request)? {
        (process, Reply::Opened(device)) => {
            // What the loader says as it starts is not about any shader.
            process.log.take();
            Ok((process, device))
        }
        (process, other) => Err(unexpected(&process, other)),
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
        Err(silence) => Err(lost(worker, silence, false, &process.log.take())),
    }
}

fn lost(worker: &WorkerCommand, silence: Silence, was_working: bool, log: &str) -> Error {
    let (what, code) = match &silence {
        Silence::TimedOut => ("it did not answer".into(), None),
        Silence::Exited(status) => (format!("it ended ({status})"), status.code()),
        Silence::Garbled(why) => (why.to_string(), None),
    };
    let what = format!("{what}\n{log}").trim_end().into();
    if worker.launcher.is_empty() || matches!(silence, Silence::Garbled(Unreadable::Version(_))) {
        return Error::Worker(what);
    }
    Error::Disconnected { what, was_working, code }
}

fn unexpected(process: &Process, reply: Reply) -> Error {
    let Reply::Dying(signal) = reply else { return out_of_turn() };
    let what = format!("it ended ({})\n{}", ended_by(signal), process.log.take());
    Error::Worker(what.trim_end().into())
}

fn out_of_turn() -> Error {
    Error::Worker("it answered out of turn".into())
}
