//! A step that is a Vulkan driver.

use std::collections::btree_map::Entry;
use std::ffi::OsString;
use std::path::Path;
use std::time::{Duration, Instant};

use spirv_fuzz_oracle::{Exit, Product};
use spirv_fuzz_vulkan::{Depth, Error, Options, Outcome, Runner, Task, WorkerCommand};
use spirv_interp::interface::Setup;
use spirv_ir::Module;

use super::{Executor, Input, Job, MOST_MEMORY, StepResult};
use crate::action::pipeline_state;
use crate::{Action, Driver, TargetError, TargetSpec, process};

/// A board may need this long to start again.
const RECONNECT_PATIENCE: Duration = Duration::from_secs(600);
const RECONNECT_PAUSE: Duration = Duration::from_millis(500);
/// A module is given up when the connection has been lost this often in the midst of it.
const MOST_LOSSES: usize = 3;
/// The exit code by which `ssh` and `adb` tell of a failure of their own.
const LAUNCHER_FAILED: i32 = 255;

/// The task that takes a module so far, with the pipeline states among some options.
pub fn task_of(depth: Depth, options: &[String]) -> Task {
    Task::new(depth, options.iter().filter_map(|option| pipeline_state(option)).collect())
}

/// How to start the worker of a driver. `program` is `spirv-fuzz` where the launcher leads.
pub fn worker_command(
    launcher: &[String],
    program: Option<&Path>,
    environment: impl IntoIterator<Item = (String, String)>,
) -> WorkerCommand {
    let mut worker = WorkerCommand::default();
    worker.environment =
        environment.into_iter().map(|(name, value)| (name.into(), value.into())).collect();
    worker.launcher = launcher.iter().map(OsString::from).collect();
    if let Some(program) = program {
        worker.program = Some(program.to_owned());
        worker.arguments = vec!["worker".into()];
    }
    worker
}

/// A module on its way to a driver.
struct DriverJob<'a> {
    job: &'a Job<'a>,
    driver: &'a Driver,
    module: Module,
    setup: Setup,
}

impl Executor {
    pub(super) fn driver_version(
        &mut self,
        target: &TargetSpec,
        driver: &Driver,
    ) -> Result<String, TargetError> {
        let runner =
            self.runner(target, driver).map_err(|error| TargetError::new(&target.name, error))?;
        let device = runner.device();
        Ok(format!("{}, {}, Vulkan {}", device.name, device.driver, device.api_version))
    }

    /// Has a target only compile if its device runs nothing. Gives a warning of what that, or
    /// compiling alone on a software driver, leaves untested.
    pub fn fit_to_device(
        &mut self,
        target: &mut TargetSpec,
    ) -> Result<Option<String>, TargetError> {
        let Some(driver) = target.driver().cloned() else { return Ok(None) };
        let failed = |error: Error| TargetError::new(&target.name, error);
        let runner = self.runner(target, &driver).map_err(failed)?;
        if !driver.runs {
            let late = "generates most of its code only when a shader is first used, so the target vulkan tests far more of it";
            return Ok(runner
                .device()
                .is_software
                .then(|| format!("the driver of '{}' {late}", target.name)));
        }
        if runner.runs_shaders().map_err(failed)? {
            return Ok(None);
        }
        if let Some(last) = target.steps.last_mut() {
            last.command = Action::Driver(Driver { runs: false, ..driver });
        }
        Ok(Some(format!(
            "the device of '{}' runs nothing, so shaders are only compiled",
            target.name
        )))
    }

    /// With a `debugger`, the driver gets a worker of its own under that launcher. An error means that
    /// the worker cannot be reached any more.
    pub(super) fn run_driver(
        &mut self,
        job: &Job<'_>,
        driver: &Driver,
        debugger: Option<&[String]>,
        input: &Input,
    ) -> Result<StepResult, String> {
        let shader = match DriverJob::new(job, driver, input) {
            Ok(shader) => shader,
            Err(exit) => return Ok(stopped(exit)),
        };
        let Some(launcher) = debugger else { return self.run_until_answered(&shader) };
        let mut runner = open(job.target, driver, launcher).map_err(|error| error.to_string())?;
        // A debugger ends the worker when it has printed the frames.
        Ok(shader
            .run(&mut runner)
            .unwrap_or_else(|error| StepResult { log: runner.log().to_owned(), ..not_run(&error) }))
    }

    /// A lost connection says nothing about a module, so that is tried again.
    fn run_until_answered(&mut self, shader: &DriverJob<'_>) -> Result<StepResult, String> {
        let mut losses = 0;
        let mut last_contact = Instant::now();
        loop {
            let error = match self
                .runner(shader.job.target, shader.driver)
                .and_then(|runner| shader.run(runner))
            {
                Ok(ran) => return Ok(ran),
                Err(error) => error,
            };
            let Error::Disconnected { was_working, .. } = error else { return Ok(not_run(&error)) };
            if was_working {
                losses += 1;
                last_contact = Instant::now();
            }
            if losses == MOST_LOSSES {
                return Ok(always_lost(error));
            }
            if process::is_interrupted()
                || process::within(RECONNECT_PAUSE, self.deadline).is_zero()
            {
                return Ok(not_run(&error));
            }
            if last_contact.elapsed() > RECONNECT_PATIENCE {
                return Err(error.to_string());
            }
            std::thread::sleep(RECONNECT_PAUSE);
        }
    }

    fn runner(&mut self, target: &TargetSpec, driver: &Driver) -> Result<&mut Runner, Error> {
        Ok(match self.runners.entry(target.name.clone()) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => entry.insert(open(target, driver, &target.launcher)?),
        })
    }
}

fn open(target: &TargetSpec, driver: &Driver, launcher: &[String]) -> Result<Runner, Error> {
    let mut options = Options::default();
    options.device = driver.device.clone();
    options.memory_limit = Some(MOST_MEMORY);
    options.worker = worker_command(launcher, target.worker.as_deref(), target.environment());
    Runner::new(options)
}

fn stopped(exit: Exit) -> StepResult {
    StepResult { exit, log: String::new(), file: None, product: None, depth: None }
}

fn not_run(error: &Error) -> StepResult {
    stopped(Exit::NotRun(error.to_string()))
}

/// A launcher that exits in good order each time has lost its command, and not its connection. `gdb`
/// does so after a crash.
fn always_lost(error: Error) -> StepResult {
    match error {
        Error::Disconnected { code: Some(code), what, .. } if code != LAUNCHER_FAILED => {
            StepResult { log: what, ..stopped(Exit::DriverExited(code)) }
        }
        other => not_run(&other),
    }
}

impl<'a> DriverJob<'a> {
    fn new(job: &'a Job<'a>, driver: &'a Driver, input: &Input) -> Result<DriverJob<'a>, Exit> {
        if job.validator.is_some_and(|validator| !validator.is_for_vulkan()) {
            return Err(Exit::Unsupported("it is valid SPIR-V, but not for Vulkan".to_owned()));
        }
        let module = Module::from_bytes(&input.file.bytes)
            .map_err(|error| Exit::NotRun(error.to_string()))?;
        module.verify().map_err(|error| Exit::NotRun(error.to_string()))?;
        let mut setup = job.expectation.setup().cloned().unwrap_or_default();
        if input.is_translated {
            setup.entry_point = None;
        }
        Ok(DriverJob { job, driver, module, setup })
    }

    /// How far the driver may take it, and why no further.
    fn furthest(&self) -> (Depth, String) {
        let expectation = self.job.expectation;
        let (depth, reason) = if !self.driver.runs || self.job.depth == Depth::Compile {
            (Depth::Compile, "the target only compiles")
        } else if let Err(reason) = expectation.setup() {
            (Depth::Compile, reason)
        } else if let Some(obstacle) = expectation.obstacle_to_running() {
            (Depth::Submit, obstacle)
        } else {
            (self.job.depth, "the shader was not to be run")
        };
        (depth, reason.to_owned())
    }

    /// What the driver cannot run, it compiles.
    fn run(&self, runner: &mut Runner) -> Result<StepResult, Error> {
        let limit = self.job.limit;
        runner.set_timeouts(limit, limit);
        let mut perform =
            |depth| runner.perform(&self.module, &self.setup, &task_of(depth, self.job.options));
        let (mut depth, mut why_not_run) = self.furthest();
        let mut outcome = perform(depth)?;
        if let (Outcome::Unsupported(reason), true) = (&outcome, depth > Depth::Compile) {
            depth = Depth::Compile;
            why_not_run = format!("it cannot be run: {reason}");
            outcome = perform(depth)?;
        }
        let (exit, product) = match outcome {
            Outcome::Finished(outputs) => (Exit::Success, Some(Product::Outputs(outputs))),
            Outcome::Compiled => (Exit::Success, Some(Product::Nothing(why_not_run))),
            Outcome::CompileError(code) => (Exit::Refused(code), None),
            Outcome::Crash { signal: Some(signal), .. } => (Exit::Signal(signal), None),
            Outcome::Crash { code, .. } => (Exit::DriverExited(code.unwrap_or_default()), None),
            Outcome::CompileTimeout => (Exit::TimedOut(limit), None),
            Outcome::RunTimeout => (Exit::RanTooLong(limit), None),
            Outcome::DeviceLost => (Exit::DeviceLost, None),
            other => (Exit::Unsupported(other.to_string()), None),
        };
        Ok(StepResult {
            exit,
            log: runner.log().to_owned(),
            file: None,
            product,
            depth: Some(depth),
        })
    }
}
