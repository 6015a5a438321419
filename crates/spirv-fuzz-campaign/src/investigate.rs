//! From one failure to a case that a user can trust: confirmed, shrunk, and confirmed again.

use std::sync::Mutex;
use std::time::Duration;

use spirv_fuzz_proto::Step;
use spirv_fuzz_replay::{Replay, Shrink, ShrinkError};
use spirv_interp::{Limits, Program};
use spirv_ir::Module;

use crate::clock::Halt;
use crate::shader::STEPS;
use crate::signature::{Signature, Symptom};
use crate::trial::{Bench, Failure, Subject, Verdict, invalidity};
use crate::{Behaviour, Target, locked};

/// A time-out is a hang only if it also outlasts a limit this many times as long.
pub(crate) const HANG_FACTOR: u32 = 10;
/// Each test of a hang costs a whole limit, so shrinking uses a shorter one and fewer tests.
const HANG_SHRINK_DIVISOR: u32 = 4;
const HANG_TESTS: usize = 60;
const TESTS: usize = 2000;

/// A variant that a target fails on.
#[derive(Clone)]
pub(crate) struct Case {
    pub steps: Vec<Step>,
    pub module: Module,
    /// What stands for `{passes}`.
    pub passes: Vec<&'static str>,
    pub failure: Box<Failure>,
    /// No step can be removed.
    pub is_minimal: bool,
}

impl Case {
    pub(crate) fn is_hang(&self) -> bool {
        self.failure.signature.symptom == Symptom::Hang
    }
}

/// Why a case is not a finding.
pub(crate) enum Dismissal {
    Flaky,
    /// The target fails on the original as well, or only takes long.
    NoEvidence(&'static str),
    /// The variant is not known to be valid, or is not equivalent: probably a bug in spirv-fuzz.
    OurFault(String, Box<Case>),
    Halt(Halt),
}

impl From<Halt> for Dismissal {
    fn from(halt: Halt) -> Dismissal {
        Dismissal::Halt(halt)
    }
}

pub(crate) struct Investigation<'a> {
    pub bench: &'a mut Bench,
    /// Its target may still have `{passes}`.
    pub subject: Subject<'a>,
    pub limit: Duration,
    /// How often the shrunk variant must fail, and the original pass, in turn.
    pub rounds: usize,
}

impl Investigation<'_> {
    pub(crate) fn pursue(&mut self, mut case: Case) -> Result<Case, Dismissal> {
        self.confirm(&case, 1)?;
        self.shrink_passes(&mut case)?;
        self.shrink(&mut case)?;
        if case.steps.is_empty() {
            return Err(Dismissal::NoEvidence("the original fails too"));
        }
        self.shrink_passes(&mut case)?;
        case.failure = self.confirm(&case, if case.is_hang() { 1 } else { self.rounds })?;
        Ok(case)
    }

    /// The case without the steps that `is_known` accepts, if it still fails.
    pub(crate) fn without(
        &mut self,
        case: &Case,
        is_known: impl Fn(&Step) -> bool,
    ) -> Result<Option<Case>, Halt> {
        let steps: Vec<Step> = case.steps.iter().filter(|step| !is_known(step)).cloned().collect();
        let replayed = Replay::strict().run(self.subject.shader.state.clone(), &steps);
        let (steps, module) = (replayed.applied_steps(steps), replayed.state.into_module());
        let failure =
            self.fails_alike(&case.failure.signature, &case.passes, &module, self.limit)?;
        Ok(failure.map(|failure| Case {
            steps,
            module,
            failure,
            passes: case.passes.clone(),
            is_minimal: false,
        }))
    }

    fn run(&mut self, passes: &[&str], module: &Module, limit: Duration) -> Result<Verdict, Halt> {
        let target = self.subject.target.with_passes(passes);
        self.bench.run(Subject { target: &target, ..self.subject }, module, limit)
    }

    fn fails_alike(
        &mut self,
        wanted: &Signature,
        passes: &[&str],
        module: &Module,
        limit: Duration,
    ) -> Result<Option<Box<Failure>>, Halt> {
        Ok(match self.run(passes, module, limit)? {
            Verdict::Fails(failure) if failure.signature == *wanted => Some(failure),
            _ => None,
        })
    }

    fn confirm(&mut self, case: &Case, rounds: usize) -> Result<Box<Failure>, Dismissal> {
        self.clear_ourselves(case)?;
        let is_hang = case.is_hang();
        let limit = if is_hang { self.limit * HANG_FACTOR } else { self.limit * 2 };
        let mut latest = case.failure.clone();
        for round in 0..rounds {
            if !matches!(
                self.run(&case.passes, self.subject.shader.module(), self.limit)?,
                Verdict::Passes(_)
            ) {
                // Only a list of passes is new to the original.
                let is_new = round == 0 && !case.passes.is_empty();
                return Err(if is_new {
                    Dismissal::NoEvidence("the original fails too")
                } else {
                    Dismissal::Flaky
                });
            }
            self.bench.start_afresh();
            let repeated =
                self.fails_alike(&case.failure.signature, &case.passes, &case.module, limit)?;
            latest = repeated.ok_or(if is_hang {
                Dismissal::NoEvidence("it is only slow")
            } else {
                Dismissal::Flaky
            })?;
        }
        Ok(latest)
    }

    /// The variant must be valid. If the failure depends on running it, it must also do what the
    /// original does.
    fn clear_ourselves(&self, case: &Case) -> Result<(), Dismissal> {
        let (shader, symptom) = (self.subject.shader, case.failure.signature.symptom);
        let our_fault = |what: String| Dismissal::OurFault(what, Box::new(case.clone()));
        case.module
            .verify()
            .map_err(|error| our_fault(format!("the variant is invalid: {error}")))?;
        let invalidity = invalidity(self.subject.validator, &case.module.to_bytes());
        // An interrupt looks like a failure of the validator.
        self.bench.clock.go_on()?;
        if let Some(message) = invalidity
            .map_err(|error| our_fault(format!("the variant could not be validated: {error}")))?
        {
            return Err(our_fault(format!("the variant is invalid: {message}")));
        }
        let is_run =
            symptom == Symptom::WrongResult || matches!(self.subject.target, Target::Vulkan(_));
        let (true, Behaviour::Defined { outputs, .. }, Ok(setup)) =
            (is_run, shader.behaviour(), &shader.setup)
        else {
            return Ok(());
        };
        let limits = Limits::default().with_steps(10 * STEPS);
        let judge = |error: spirv_interp::Error| match error {
            spirv_interp::Error::Undefined(_) => our_fault(format!("the variant has {error}")),
            _ => Dismissal::NoEvidence("the interpreter cannot run the variant"),
        };
        let program = Program::new(&case.module, setup).map_err(judge)?;
        if let Some(difference) =
            shader.difference(outputs, &program.run(setup, &limits).map_err(judge)?)
        {
            return Err(our_fault(format!("the variant is not equivalent:\n{difference}")));
        }
        if symptom == Symptom::WrongResult
            && !program.stability(setup, &limits, shader.tolerance).map_err(judge)?.is_stable()
        {
            return Err(Dismissal::NoEvidence("the variant's result is not stable"));
        }
        Ok(())
    }

    fn shrink_limit(&self, case: &Case) -> Duration {
        if case.is_hang() { self.limit / HANG_SHRINK_DIVISOR } else { self.limit }
    }

    fn shrink_passes(&mut self, case: &mut Case) -> Result<(), Halt> {
        let limit = self.shrink_limit(case);
        for position in (0..case.passes.len()).rev() {
            let fewer = [&case.passes[..position], &case.passes[position + 1..]].concat();
            if self.fails_alike(&case.failure.signature, &fewer, &case.module, limit)?.is_some() {
                case.passes = fewer;
            }
        }
        Ok(())
    }

    fn shrink(&mut self, case: &mut Case) -> Result<(), Dismissal> {
        let mut shrink = Shrink::default();
        shrink.test_limit = Some(if case.is_hang() { HANG_TESTS } else { TESTS });
        let (original, limit, this) =
            (&self.subject.shader.state, self.shrink_limit(case), Mutex::new(self));
        let test = |module: &Module| {
            Ok(locked(&this)
                .fails_alike(&case.failure.signature, &case.passes, module, limit)?
                .is_some())
        };
        let shrunk = shrink.run(original, case.steps.clone(), test, |_| Ok(())).map_err(
            |error| match error {
                ShrinkError::Stopped(halt) => Dismissal::Halt(halt),
                _ => Dismissal::Flaky,
            },
        )?;
        (case.steps, case.module, case.is_minimal) =
            (shrunk.steps, shrunk.module, shrunk.is_minimal);
        Ok(())
    }
}
