//! A step that is a Vulkan driver.

use std::collections::btree_map::Entry;
use std::ffi::OsString;

use spirv_fuzz_oracle::{Exit, Product};
use spirv_fuzz_vulkan::{Error, Options, Outcome, Runner, WORKER_ARGUMENT};
use spirv_interp::interface::Setup;
use spirv_ir::Module;

use super::{Executor, Input, Job, MOST_MEMORY, Ran};
use crate::{TargetError, TargetSpec};

impl Executor {
    pub(super) fn driver_version(
        &mut self,
        target: &TargetSpec,
        device: &Option<String>,
    ) -> Result<String, TargetError> {
        let runner =
            self.runner(target, device).map_err(|error| TargetError::new(&target.name, error))?;
        let device = runner.device();
        Ok(format!("{}, {}, Vulkan {}", device.name, device.driver, device.api_version))
    }

    /// With a `debugger`, the driver gets a worker of its own under that launcher.
    pub(super) fn run_driver(
        &mut self,
        job: &Job<'_>,
        device: &Option<String>,
        debugger: Option<&[String]>,
        input: &Input,
    ) -> Ran {
        let not_run = |exit: Exit| Ran { exit, log: String::new(), file: None, product: None };
        let mut setup = match job.expectation.setup_for_driver() {
            Ok(setup) => setup.clone(),
            Err(reason) => return not_run(Exit::Unsupported(reason.to_owned())),
        };
        let mut attempt = || {
            if input.is_translated {
                setup.entry_point = None;
            }
            let module =
                Module::from_bytes(&input.file.bytes).map_err(|error| error.to_string())?;
            module.verify().map_err(|error| error.to_string())?;
            let ran = match debugger {
                Some(launcher) => open(job.target, device, launcher)
                    .and_then(|mut runner| run(&mut runner, job, &module, &setup)),
                None => self
                    .runner(job.target, device)
                    .and_then(|runner| run(runner, job, &module, &setup)),
            };
            ran.map_err(|error| error.to_string())
        };
        attempt().unwrap_or_else(|reason| not_run(Exit::NotRun(reason)))
    }

    fn runner(
        &mut self,
        target: &TargetSpec,
        device: &Option<String>,
    ) -> Result<&mut Runner, Error> {
        Ok(match self.runners.entry(target.name.clone()) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => entry.insert(open(target, device, &target.launcher)?),
        })
    }
}

fn open(
    target: &TargetSpec,
    device: &Option<String>,
    launcher: &[String],
) -> Result<Runner, Error> {
    let mut options = Options::default();
    options.device = device.clone();
    options.memory_limit = Some(MOST_MEMORY);
    let environment = target.environment().into_iter();
    options.worker.environment =
        environment.map(|(name, value)| (name.into(), value.into())).collect();
    if let [program, arguments @ ..] = launcher {
        let ours = std::env::current_exe().map_err(|error| Error::Worker(error.to_string()))?;
        options.worker.program = Some(program.into());
        options.worker.arguments = arguments
            .iter()
            .map(OsString::from)
            .chain([ours.into(), WORKER_ARGUMENT.into()])
            .collect();
    }
    Runner::new(options)
}

fn run(runner: &mut Runner, job: &Job<'_>, module: &Module, setup: &Setup) -> Result<Ran, Error> {
    runner.set_timeouts(job.limit, job.limit);
    let (exit, product) = match runner.run(module, setup)? {
        Outcome::Finished(outputs) => (Exit::Success, Some(Product::Outputs(outputs))),
        Outcome::Compiled => (
            Exit::Success,
            Some(Product::Nothing("a driver does not give a vertex shader's outputs".to_owned())),
        ),
        Outcome::CompileError(code) => (Exit::Refused(code), None),
        Outcome::Crash { signal: Some(signal), .. } => (Exit::Signal(signal), None),
        Outcome::Crash { code, .. } => (Exit::DriverExited(code.unwrap_or_default()), None),
        Outcome::CompileTimeout => (Exit::TimedOut(job.limit), None),
        Outcome::RunTimeout => (Exit::RanTooLong(job.limit), None),
        Outcome::DeviceLost => (Exit::DeviceLost, None),
        other => (Exit::Unsupported(other.to_string()), None),
    };
    Ok(Ran { exit, log: runner.log().to_owned(), file: None, product })
}
