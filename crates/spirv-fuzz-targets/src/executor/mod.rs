//! Runs a target on a module, step by step, and reports what happened.

mod command;
mod driver;
mod passes;

use std::collections::BTreeMap;
use std::ops::ControlFlow::{self, Break, Continue};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use spirv_fuzz_io::FileError;
use spirv_fuzz_oracle::ledger::{Part, spend};
use spirv_fuzz_oracle::{
    Artifact, Backtrace, Exit, Expectation, Observation, Product, StepRun, Verdict, judge,
};
use spirv_fuzz_vulkan::{Depth, Runner};
use spirv_ir::Module;
use tempfile::TempDir;

use crate::debugger::Detail;
use crate::{Action, Step, TargetError, TargetSpec, Validator, debugger, invalidity, process};
pub(crate) use command::stage_name;
pub use driver::{task_of, worker_command};
pub use passes::{BadPass, share_code};

/// A target that wants more has gone astray, and must not take the machine along.
const MOST_MEMORY: u64 = 6 << 30;

/// One module on one target.
#[derive(Clone, Copy)]
pub struct Job<'a> {
    /// The target.
    pub target: &'a TargetSpec,
    /// What stands for its `{options}`.
    pub options: &'a [String],
    /// The module of the expectation, or a variant of it.
    pub module: &'a Module,
    /// It gives a driver its inputs.
    pub expectation: &'a Expectation,
    /// The rules that the original passes, and that outputs must.
    pub validator: Option<&'a Validator>,
    /// The time that each step gets.
    pub limit: Duration,
    /// The furthest that a driver takes the module.
    pub depth: Depth,
    /// The step whose end is all that matters, if there is one. The run stops there.
    pub last_step: Option<usize>,
}

/// What one thread runs targets with.
pub struct Executor {
    scratch: TempDir,
    /// The worker of each target that has a driver, by the target's name.
    runners: BTreeMap<String, Runner>,
    /// The full backtrace for each build and the frames that its symbol tables give.
    backtraces: BTreeMap<(String, String), Backtrace>,
    deadline: Option<Instant>,
}

/// The file that the next step reads.
struct Input {
    file: Artifact,
    is_source: bool,
    /// It is source code, or was made from some.
    is_translated: bool,
}

/// What one step gave.
struct StepResult {
    exit: Exit,
    log: String,
    file: Option<Artifact>,
    product: Option<Product>,
    depth: Option<Depth>,
}

impl Executor {
    /// No step runs past `deadline`. One that is cut short there looks like a time-out, so the
    /// caller must look at the time before it believes one.
    pub fn new(deadline: Option<Instant>) -> Result<Executor, FileError> {
        let scratch = tempfile::Builder::new().prefix("spirv-fuzz").tempdir();
        let scratch = scratch.map_err(|error| FileError::new(&std::env::temp_dir(), error))?;
        Ok(Executor { scratch, runners: BTreeMap::new(), backtraces: BTreeMap::new(), deadline })
    }

    /// What each of the target's programs says its version is. It fails for a driver that cannot be
    /// used.
    pub fn version(&mut self, target: &TargetSpec) -> Result<String, TargetError> {
        let mut versions: Vec<String> = Vec::new();
        for step in &target.steps {
            match &step.command {
                Action::Driver(driver) => versions.push(self.driver_version(target, driver)?),
                Action::Command(_) if !target.version_command.is_empty() => {}
                Action::Command(words) => versions.push(command::version(target, words)),
            }
        }
        if !target.version_command.is_empty() {
            return command::stated_version(target);
        }
        versions.dedup();
        Ok(versions.join("; "))
    }

    /// Runs the steps until one fails. An error means that a program cannot be started.
    pub fn run(&mut self, job: &Job<'_>) -> Result<Observation, TargetError> {
        self.run_debugging(job, None)
    }

    /// Where a step crashes. `None` if it does not crash again, or is a command and there is no `gdb`.
    pub fn backtrace(&mut self, job: &Job<'_>, step: usize) -> Option<Backtrace> {
        let is_driver = matches!(job.target.steps.get(step)?.command, Action::Driver(_));
        // The place of `gdb` among the words of a launcher cannot be known.
        if is_driver && (!job.target.launcher.is_empty() || !debugger::is_installed()) {
            self.run(job).ok()?;
            return Backtrace::parse(self.runners.get(&job.target.name)?.frames());
        }
        // Most crashes have been seen before, at the very same addresses.
        let key = (job.target.build(), self.frames(job, step, Detail::Symbols)?.text());
        if !self.backtraces.contains_key(&key) {
            let full = self.frames(job, step, Detail::Full)?;
            self.backtraces.insert(key.clone(), full);
        }
        self.backtraces.get(&key).cloned()
    }

    fn frames(&mut self, job: &Job<'_>, step: usize, detail: Detail) -> Option<Backtrace> {
        let seen = self.run_debugging(job, Some((step, detail))).ok()?;
        debugger::backtrace(&seen.steps.get(step)?.log)
    }

    /// Forgets what a target's driver has seen, so that a failure cannot stem from an earlier module.
    pub fn start_afresh(&mut self, target: &TargetSpec) {
        if let Some(runner) = self.runners.get_mut(&target.name) {
            runner.restart();
        }
    }

    fn run_debugging(
        &mut self,
        job: &Job<'_>,
        debugged: Option<(usize, Detail)>,
    ) -> Result<Observation, TargetError> {
        let file = Artifact { name: "variant.spv".to_owned(), bytes: job.module.to_bytes() };
        let given = Some(file.bytes.clone());
        let mut input = Input { file, is_source: false, is_translated: false };
        let product = Product::Nothing("the target writes no SPIR-V module".to_owned());
        let mut seen =
            Observation { input: given, steps: Vec::new(), artifacts: Vec::new(), product };
        for (position, step) in job.target.steps.iter().enumerate() {
            let detail = debugged.filter(|&(step, _)| step == position).map(|(_, detail)| detail);
            let ran = spend(Part::Target, || self.run_step(job, position, &input, detail))?;
            let has_failed = ran.exit != Exit::Success;
            seen.steps.push(StepRun {
                name: step.name(),
                tool: job.target.tool_of(position),
                reads_source: input.is_source,
                limits: step.limits.clone(),
                depth: ran.depth,
                exit: ran.exit,
                log: ran.log,
            });
            seen.artifacts.extend(ran.file.clone());
            if has_failed || detail.is_some() || job.last_step == Some(position) {
                break;
            }
            seen.product = ran.product.unwrap_or(seen.product);
            let Some(file) = ran.file else { continue };
            let is_source = !step.writes_module();
            input = Input { file, is_source, is_translated: is_source || input.is_translated };
            match inspect(job, step, &input) {
                Continue(product) => seen.product = product,
                Break(last) => return Ok(Observation { product: last, ..seen }),
            }
            if is_unsafe_for_driver(job, position + 1, &seen) {
                break;
            }
        }
        Ok(seen)
    }

    fn run_step(
        &mut self,
        job: &Job<'_>,
        position: usize,
        input: &Input,
        debugged: Option<Detail>,
    ) -> Result<StepResult, TargetError> {
        let wrong = |cause: String| TargetError::new(&job.target.name, cause);
        let mut launcher = job.target.launcher.clone();
        if let Some(detail) = debugged {
            launcher.extend(
                debugger::launcher(self.scratch.path(), detail)
                    .map_err(|error| wrong(error.to_string()))?,
            );
        }
        let limit = process::within(job.limit, self.deadline);
        let job = &Job { limit, ..*job };
        match &job.target.steps[position].command {
            Action::Command(_) => {
                self.run_command(job, position, &launcher, &input.file).map_err(wrong)
            }
            Action::Driver(driver) => {
                self.run_driver(job, driver, debugged.map(|_| &launcher[..]), input).map_err(wrong)
            }
        }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.scratch.path().join(name)
    }
}

/// What a step's file is worth. It breaks if no later step is to read it.
fn inspect(job: &Job<'_>, step: &Step, written: &Input) -> ControlFlow<Product, Product> {
    let bytes = &written.file.bytes;
    if bytes.is_empty() {
        let what = if written.is_source { "nothing was written" } else { "no module was written" };
        return Break(Product::Invalid(what.to_owned()));
    }
    if written.is_source {
        let setup = job.expectation.setup().ok();
        return match step.language().and_then(|language| language.obstacle(job.module, setup)) {
            Some(obstacle) => Break(Product::Nothing(obstacle)),
            None => Continue(Product::Nothing("no step compiles the source back".to_owned())),
        };
    }
    let validator = job.validator.map(|validator| validator.admitting(bytes));
    match invalidity(validator.as_ref(), bytes) {
        Err(error) => return Break(Product::Unvalidated(error.to_string())),
        Ok(Some(message)) => return Break(Product::Invalid(message)),
        Ok(None) => {}
    }
    if let Some(option) =
        job.options.iter().find(|option| job.target.validity_only_options.contains(option))
    {
        return Break(Product::Nothing(format!("{option} may change the result")));
    }
    let has_values = job.expectation.setup().is_ok_and(|setup| !setup.specializations.is_empty());
    if step.specializes && has_values {
        let reason = format!("{} fixes specialization constants at their defaults", step.name());
        return Break(Product::Nothing(reason));
    }
    Continue(if written.is_translated {
        Product::Recompiled(bytes.clone())
    } else {
        Product::Module(bytes.clone())
    })
}

/// Whether the next step would run a module that a compiler has left with undefined behaviour. A
/// crash on that would be no fault of the driver's.
fn is_unsafe_for_driver(job: &Job<'_>, next: usize, so_far: &Observation) -> bool {
    if !job.target.runs_on_driver() || next + 1 != job.target.steps.len() {
        return false;
    }
    match spend(Part::Interpreter, || judge(job.expectation, so_far)) {
        Verdict::Fails(failure) => failure.actual.is_none(),
        Verdict::Undecided(_) => true,
        _ => false,
    }
}
