//! What `run` and `compare` share: their inputs, and what runs a shader.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Result, ensure};
use spirv_fuzz_io::FileError;
use spirv_fuzz_oracle::{Expectation, Search};
use spirv_fuzz_vulkan::{Depth, Options, Outcome, PipelineState, Runner, Task, perform_in_process};
use spirv_interp::interface::{Inputs, InputsError, Outputs, Setup};
use spirv_interp::{Error, Limits, Program};
use spirv_ir::Module;

use crate::console;
use crate::launching::LauncherArgs;

/// The exit codes besides 0, and 1 for an error.
pub(crate) const DIFFERENT: u8 = 2;
const FAILED: u8 = 3;
const UNSUPPORTED: u8 = 4;

/// The steps that each of the many runs of a search may take.
const SEARCH_STEPS: u64 = 10_000_000;

/// Why a shader gave no result. Unlike an error, it is an answer about the shader.
pub(crate) struct NoResult {
    pub why: String,
    code: u8,
}

impl NoResult {
    pub(crate) fn failed(why: impl ToString) -> NoResult {
        NoResult { why: why.to_string(), code: FAILED }
    }

    pub(crate) fn unsupported(why: impl ToString) -> NoResult {
        NoResult { why: why.to_string(), code: UNSUPPORTED }
    }

    pub(crate) fn report(&self, shader: &Path) -> ExitCode {
        eprintln!("{}: {}", shader.display(), self.why);
        self.code.into()
    }
}

/// A module that has passed the verifier.
pub(crate) struct Shader<'a> {
    pub path: &'a Path,
    pub module: Module,
}

impl Shader<'_> {
    pub(crate) fn load(path: &Path) -> Result<Shader<'_>> {
        Ok(Shader { path, module: spirv_fuzz_io::read_verified(path)? })
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Inputs")]
pub(crate) struct InputsArgs {
    /// An inputs file. What it does not give is generated [default: search for good inputs]
    #[arg(long, value_name = "FILE")]
    pub inputs: Option<PathBuf>,
    /// The seed of generated inputs, at which a search for good ones starts [default: that of the file, or 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The entry point [default: that of the file, or the first]
    #[arg(long, value_name = "NAME")]
    entry_point: Option<String>,
}

impl InputsArgs {
    fn read(&self) -> Result<Inputs> {
        let mut inputs =
            self.inputs.as_deref().map_or(Ok(Inputs::default()), spirv_fuzz_io::read_inputs)?;
        inputs.seed = self.seed.unwrap_or(inputs.seed);
        inputs.entry_point = self.entry_point.clone().or(inputs.entry_point);
        Ok(inputs)
    }

    /// The entry point and the specializations, which is all that compiling takes.
    pub(crate) fn for_compiling(&self, shader: &Shader<'_>) -> Result<Setup> {
        let blamed = self.inputs.as_deref().unwrap_or(shader.path);
        Ok(self
            .read()?
            .for_compiling(&shader.module)
            .map_err(|error| FileError::new(blamed, error))?)
    }

    pub(crate) fn resolve(
        &self,
        shader: &Shader<'_>,
        steps: u64,
    ) -> Result<Result<Expectation, NoResult>> {
        let inputs = self.read()?;
        let blamed = self.inputs.as_deref().unwrap_or(shader.path);
        let module = &shader.module;
        let expectation = match self.inputs {
            Some(_) => crate::shader::resolve(&inputs, blamed, module)
                .map(|setup| Expectation::new(module.clone(), Ok(setup), inputs.tolerance)),
            None => {
                Search { module, base: inputs, facts: &[], steps: steps.min(SEARCH_STEPS) }.best()
            }
        };
        match expectation {
            Ok(expectation) => Ok(Ok(expectation.with_steps(steps))),
            Err(error @ InputsError::Unsupported(_)) => Ok(Err(NoResult::unsupported(error))),
            Err(error) => Err(FileError::new(blamed, error).into()),
        }
    }
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum On {
    Interpreter,
    Vulkan,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Back end")]
pub(crate) struct BackendArgs {
    /// What runs the shader [default: interpreter, or vulkan with --device]
    #[arg(long, value_name = "BACK_END")]
    on: Option<On>,
    /// The Vulkan device: its number in `spirv-fuzz devices`, or part of its name [default: 0]
    #[arg(long, value_name = "DEVICE")]
    device: Option<String>,
    /// The time that the driver may take to compile a shader
    #[arg(long, value_name = "TIME", default_value = "60s", value_parser = console::duration)]
    compile_timeout: Duration,
    /// The time that the driver may take to run a shader
    #[arg(long, value_name = "TIME", default_value = "10s", value_parser = console::duration)]
    run_timeout: Duration,
    /// State of the driver's pipeline: robust-access, robust-access-2, small-subgroups, large-subgroups
    /// or no-optimization. Repeat it for more
    #[arg(long, value_name = "STATE")]
    state: Vec<PipelineState>,
    #[command(flatten)]
    launcher: LauncherArgs,
    /// Load the driver into this process, with no time limits, for a debugger
    #[arg(long, conflicts_with_all = ["launcher", "env"])]
    in_process: bool,
    /// The steps that the interpreter may take, over all invocations
    #[arg(long, value_name = "N", default_value_t = Limits::default().steps)]
    pub max_steps: u64,
}

impl BackendArgs {
    fn interpreter(&self) -> Interpreter {
        Interpreter { limits: Limits::default().with_steps(self.max_steps) }
    }

    /// Anything less than a run is for a driver.
    pub(crate) fn start(&self, depth: Depth) -> Result<Backend> {
        let has_driver_option = self.device.is_some()
            || !self.state.is_empty()
            || self.launcher.is_given()
            || self.in_process;
        if self.on != Some(On::Vulkan) && !has_driver_option && depth == Depth::Run {
            return Ok(Backend::Interpreter(self.interpreter()));
        }
        ensure!(
            self.on != Some(On::Interpreter),
            "{} a Vulkan device, and --on names the interpreter",
            if self.device.is_some() { "--device chooses" } else { "an option is for" }
        );
        let task = Task::new(depth, self.state.clone());
        if self.in_process {
            return Ok(Backend::InProcess(self.device.clone(), task));
        }
        let mut options = Options::default();
        options.device = self.device.clone();
        options.compile_timeout = self.compile_timeout;
        options.run_timeout = self.run_timeout;
        options.worker = self.launcher.command();
        let runner = Runner::new(options)?;
        eprintln!("device {}", runner.device());
        Ok(Backend::Vulkan(Box::new(runner), task))
    }
}

pub(crate) struct Interpreter {
    limits: Limits,
}

impl Interpreter {
    pub(crate) fn run(&self, shader: &Shader<'_>, setup: &Setup) -> Result<Outputs, Error> {
        Program::new(&shader.module, setup)?.run(setup, &self.limits)
    }
}

pub(crate) enum Backend {
    Interpreter(Interpreter),
    Vulkan(Box<Runner>, Task),
    /// With the choice of a device.
    InProcess(Option<String>, Task),
}

impl Backend {
    /// The outputs; `None` if the shader was only to be compiled.
    pub(crate) fn run(
        &mut self,
        shader: &Shader<'_>,
        setup: &Setup,
    ) -> Result<Result<Option<Outputs>, NoResult>> {
        Ok(match self {
            Backend::Interpreter(interpreter) => match interpreter.run(shader, setup) {
                Ok(outputs) => Ok(Some(outputs)),
                Err(error @ Error::Setup(_)) => {
                    return Err(FileError::new(shader.path, error).into());
                }
                Err(error @ Error::Unsupported { .. }) => Err(NoResult::unsupported(error)),
                Err(error) => Err(NoResult::failed(error)),
            },
            Backend::Vulkan(runner, task) => {
                let outcome = runner.perform(&shader.module, setup, task);
                eprint!("{}{}", runner.log(), runner.frames());
                result_of(outcome.map_err(|error| FileError::new(shader.path, error))?)
            }
            Backend::InProcess(device, task) => {
                let outcome = perform_in_process(device.as_deref(), &shader.module, setup, task);
                result_of(outcome.map_err(|error| FileError::new(shader.path, error))?)
            }
        })
    }

    pub(crate) fn is_driver(&self) -> bool {
        !matches!(self, Backend::Interpreter(_))
    }
}

fn result_of(outcome: Outcome) -> Result<Option<Outputs>, NoResult> {
    match outcome {
        Outcome::Finished(outputs) => Ok(Some(outputs)),
        Outcome::Compiled => Ok(None),
        Outcome::Unsupported(_) => Err(NoResult::unsupported(outcome)),
        _ => Err(NoResult::failed(outcome)),
    }
}
