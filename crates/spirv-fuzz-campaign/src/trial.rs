//! Runs one module on one target, and has it judged.

use std::time::Duration;

use spirv_fuzz_oracle::{Backtrace, Verdict, judge};
use spirv_fuzz_targets::{Executor, Job, TargetSpec};
use spirv_ir::Module;

use crate::Error;
use crate::case::{Case, Original};
use crate::clock::{Clock, Halt};

/// A time-out is a hang only if it also outlasts a limit this many times as long.
pub(crate) const HANG_FACTOR: u32 = 10;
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

/// A module on a target.
#[derive(Clone, Copy)]
pub(crate) struct Trial<'a> {
    pub target: &'a ReadyTarget,
    pub original: &'a Original,
    pub module: &'a Module,
    pub options: &'a [String],
    pub limit: Duration,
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
        self.clock.go_on()?;
        let seen = self.executor.run(&trial.job())?;
        // The end of the campaign may have cut it short.
        self.clock.go_on()?;
        Ok(judge(&trial.original.shader.expectation, &seen))
    }

    /// The same on a driver that has seen no other module.
    pub(crate) fn run_afresh(&mut self, trial: Trial<'_>) -> Result<Verdict, Halt> {
        self.executor.start_afresh();
        self.run(trial)
    }

    /// Where a step crashes, if `gdb` can tell.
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
