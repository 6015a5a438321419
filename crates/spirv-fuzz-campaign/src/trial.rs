//! Runs one module on one target, and has it judged.

use std::time::Duration;

use spirv_fuzz_oracle::ledger::{Part, spend};
use spirv_fuzz_oracle::{Backtrace, Failure, Observation, Symptom, Verdict, judge};
use spirv_fuzz_targets::{Executor, Job, TargetSpec, Validator};
use spirv_fuzz_vulkan::Depth;
use spirv_ir::Module;

use crate::Error;
use crate::case::Case;
use crate::clock::{Clock, Halt};
use crate::original::Original;

/// A time-out is a hang only if it also outlasts a limit this many times as long.
pub(crate) const HANG_FACTOR: u32 = 10;
/// Each test of a hang costs a whole limit, so shrinking and reducing use a shorter one and fewer tests.
pub(crate) const HANG_TESTS: usize = 60;
pub(crate) const HANG_DIVISOR: u32 = 4;
/// `gdb` reads symbols for this long, at most.
const DEBUGGER_PATIENCE: Duration = Duration::from_secs(60);

/// A target with what was found out about it at the start.
#[derive(Clone)]
pub(crate) struct ReadyTarget {
    pub spec: TargetSpec,
    pub version: String,
    /// The time that it gets for one module.
    pub limit: Duration,
}

impl ReadyTarget {
    /// Takes from a target what its programs lack, with a warning for each loss.
    pub(crate) fn new(
        mut spec: TargetSpec,
        executor: &mut Executor,
        timeout: Duration,
        warnings: &mut Vec<String>,
    ) -> Result<ReadyTarget, Error> {
        if let Some(program) = spec.drop_missing_steps() {
            warnings.push(format!("there is no {program}, so '{}' ends before that step and no result of it is checked", spec.name));
        }
        let version = executor.version(&spec)?;
        warnings.extend(executor.fit_to_device(&mut spec)?);
        let unknown = executor.drop_unknown_options(&mut spec)?;
        if !unknown.is_empty() {
            warnings.push(format!(
                "'{}' does not take these options, so they are not tried: {}",
                spec.name,
                unknown.join(", ")
            ));
        }
        Ok(ReadyTarget { limit: spec.limit(timeout), spec, version })
    }
}

/// A module on a target.
#[derive(Clone, Copy)]
pub(crate) struct Trial<'a> {
    pub target: &'a ReadyTarget,
    pub original: &'a Original,
    pub module: &'a Module,
    pub options: &'a [String],
    pub limit: Duration,
    /// The furthest that a driver takes it.
    pub depth: Depth,
}

impl<'a> Trial<'a> {
    /// The unmodified shader, with no options.
    pub(crate) fn of_original(original: &'a Original, target: &'a ReadyTarget) -> Trial<'a> {
        Trial {
            target,
            original,
            module: original.shader.module(),
            options: &[],
            limit: target.limit,
            depth: Depth::Run,
        }
    }

    pub(crate) fn of_case(case: &'a Case, target: &'a ReadyTarget) -> Trial<'a> {
        Trial {
            module: &case.module,
            options: &case.options,
            ..Trial::of_original(&case.original, target)
        }
    }

    pub(crate) fn within(self, limit: Duration) -> Trial<'a> {
        Trial { limit, ..self }
    }

    fn job(self) -> Job<'a> {
        Job {
            target: &self.target.spec,
            options: self.options,
            module: self.module,
            expectation: &self.original.shader.expectation,
            validator: self.original.validator(),
            limit: self.limit,
            depth: self.depth,
            last_step: None,
        }
    }
}

/// What one thread runs trials with.
pub(crate) struct Tester<'a> {
    pub executor: Executor,
    pub clock: &'a Clock,
}

impl Tester<'_> {
    pub(crate) fn new(clock: &Clock) -> Result<Tester<'_>, Error> {
        Ok(Tester { executor: Executor::new(clock.deadline())?, clock })
    }

    pub(crate) fn run(&mut self, trial: Trial<'_>) -> Result<Verdict, Halt> {
        self.run_job(&trial.job())
    }

    fn run_job(&mut self, job: &Job<'_>) -> Result<Verdict, Halt> {
        let seen = self.observe(job)?;
        Ok(spend(Part::Interpreter, || judge(job.expectation, &seen)))
    }

    fn observe(&mut self, job: &Job<'_>) -> Result<Observation, Halt> {
        self.clock.go_on()?;
        let seen = self.executor.run(job)?;
        // The end of the campaign may have cut it short.
        self.clock.go_on()?;
        Ok(seen)
    }

    /// The failure of a smaller module, if it is like that of the case. Most such modules pass, so only
    /// as much is done as it takes to see that.
    pub(crate) fn fails_like(
        &mut self,
        case: &Case,
        trial: Trial<'_>,
    ) -> Result<Option<Box<Failure>>, Halt> {
        let mut job = trial.job();
        match case.symptom() {
            Symptom::WrongResult => job.validator = None,
            Symptom::InvalidOutput => {}
            _ => job.last_step = Some(case.failure.step),
        }
        if case.is_hang() {
            job.limit /= HANG_DIVISOR;
        }
        let failure = self.run_job(&job)?.failure().filter(|failure| case.is_like(failure));
        let unused_validator = trial.original.validator().filter(|_| job.validator.is_none());
        Ok(failure.filter(|failure| {
            unused_validator.is_none_or(|validator| has_valid_outputs(failure, validator))
        }))
    }

    /// Runs a module on a driver that has seen no other module.
    pub(crate) fn run_afresh(&mut self, trial: Trial<'_>) -> Result<Verdict, Halt> {
        Ok(self.run_afresh_to_depth(trial)?.0)
    }

    /// The same, with how far a driver has taken the module.
    pub(crate) fn run_afresh_to_depth(
        &mut self,
        trial: Trial<'_>,
    ) -> Result<(Verdict, Option<Depth>), Halt> {
        self.executor.start_afresh(&trial.target.spec);
        let job = trial.job();
        let seen = self.observe(&job)?;
        let reached = seen.steps.last().and_then(|step| step.depth);
        Ok((spend(Part::Interpreter, || judge(job.expectation, &seen)), reached))
    }

    /// [`Self::fails_like`] takes whatever is slow for a hang. This proves it, unless the case is none.
    pub(crate) fn still_hangs(&mut self, case: &Case, trial: Trial<'_>) -> Result<bool, Halt> {
        if !case.is_hang() {
            return Ok(true);
        }
        let failure = self.run(trial.within(trial.limit * HANG_FACTOR))?.failure();
        Ok(failure.is_some_and(|failure| case.is_like(&failure)))
    }

    /// Finds where a case goes wrong: the frames of a crash, how far a driver must go, and the pass of
    /// an optimizer.
    pub(crate) fn locate(&mut self, case: &mut Case, target: &ReadyTarget) -> Result<(), Halt> {
        case.depth = self.least_depth(case, target)?;
        if case.symptom() == Symptom::Crash {
            let trial =
                Trial { depth: case.depth.unwrap_or_default(), ..Trial::of_case(case, target) };
            case.backtrace = self.backtrace(trial, case.failure.step)?;
        }
        self.find_pass(case, target)
    }

    /// A software driver generates code and runs it in one submission, so only trying less can tell
    /// which of the two fails.
    fn least_depth(&mut self, case: &Case, target: &ReadyTarget) -> Result<Option<Depth>, Halt> {
        let seen = case.failure.depth;
        if case.symptom() == Symptom::WrongResult {
            return Ok(seen);
        }
        for depth in [Depth::Compile, Depth::Submit].into_iter().filter(|&depth| Some(depth) < seen)
        {
            let trial = Trial { depth, ..Trial::of_case(case, target) };
            if self.fails_like(case, trial)?.is_some() && self.still_hangs(case, trial)? {
                return Ok(Some(depth));
            }
        }
        Ok(seen)
    }

    pub(crate) fn find_pass(&mut self, case: &mut Case, target: &ReadyTarget) -> Result<(), Halt> {
        let pass = self.executor.first_bad_pass(&Trial::of_case(case, target).job(), &case.failure);
        case.is_aftermath = pass.as_ref().is_some_and(|pass| pass.is_before_crash);
        case.pass = pass.map(|pass| pass.name);
        self.clock.go_on()
    }

    /// Where a step crashes, if that can be told.
    pub(crate) fn backtrace(
        &mut self,
        trial: Trial<'_>,
        step: usize,
    ) -> Result<Option<Backtrace>, Halt> {
        let backtrace =
            self.executor.backtrace(&trial.within(trial.limit + DEBUGGER_PATIENCE).job(), step);
        self.clock.go_on().map(|()| backtrace)
    }
}

fn has_valid_outputs(failure: &Failure, validator: &Validator) -> bool {
    let mut modules = failure.artifacts.iter().filter(|file| file.name.ends_with(".spv"));
    modules.all(|file| matches!(validator.admitting(&file.bytes).validate(&file.bytes), Ok(Ok(()))))
}
