//! Reduces the module of a case, with a target and the judge as the test.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use spirv_fuzz_oracle::{Expectation, Shader, Symptom};
use spirv_fuzz_targets::invalidity;
use spirv_fuzz_vulkan::Depth;
use spirv_ir::Module;
use spirv_reducer::{Progress, Reducer, Test};

use crate::case::{Case, Shrinking};
use crate::clock::Halt;
use crate::original::Original;
use crate::trial::{HANG_TESTS, ReadyTarget, Tester, Trial};
use crate::{Cause, Error, locked};

/// A case that is a module of its own, and fails as a larger one does.
#[derive(Clone)]
pub(crate) struct Reduced {
    pub case: Case,
    pub tests: usize,
    pub time: Duration,
    /// No reduction is left to try.
    pub is_complete: bool,
}

impl Reduced {
    /// With the work of another try added to its own.
    fn after(self, other: &Reduced) -> Reduced {
        Reduced { tests: self.tests + other.tests, time: self.time + other.time, ..self }
    }
}

/// The cases that have each been the best in their turn.
struct Trail {
    /// Never empty.
    bests: Vec<spirv_reducer::Case>,
    tests: usize,
    is_complete: bool,
}

impl Trail {
    fn best(&self) -> &spirv_reducer::Case {
        &self.bests[self.bests.len() - 1]
    }
}

/// Why a case has no reduced form.
pub(crate) enum Unreduced {
    /// It cannot have one, for this reason.
    Impossible(String),
    Halted(Halt),
}

impl From<Halt> for Unreduced {
    fn from(halt: Halt) -> Unreduced {
        Unreduced::Halted(halt)
    }
}

/// What is told of each test. It may end the reduction.
pub(crate) type Observer<'a> = &'a mut dyn FnMut(Progress<'_>) -> Result<(), Halt>;

pub(crate) struct Reduction<'a, 'b> {
    case: &'a Case,
    target: &'a ReadyTarget,
    /// One for each job. A test takes one out for as long as it runs.
    idle: Mutex<Vec<&'a mut Tester<'b>>>,
    /// It ends then with the best case so far.
    until: Option<Instant>,
    /// Each candidate must also go wrong in the same place. That is slow to find out.
    checks_place: bool,
    /// Wrong values and an output with undefined behaviour count as one symptom.
    takes_either: bool,
    /// Each candidate must fail twice, each time on a fresh driver.
    is_careful: bool,
}

impl<'a, 'b> Reduction<'a, 'b> {
    pub(crate) fn new(
        case: &'a Case,
        target: &'a ReadyTarget,
        testers: Vec<&'a mut Tester<'b>>,
        time: Option<Duration>,
    ) -> Reduction<'a, 'b> {
        let until = time.and_then(|time| Instant::now().checked_add(time));
        let idle = Mutex::new(testers);
        Reduction {
            case,
            target,
            idle,
            until,
            checks_place: false,
            takes_either: false,
            is_careful: false,
        }
    }

    pub(crate) fn run(mut self, observer: Observer<'_>) -> Result<Reduced, Unreduced> {
        let reduced = self.run_in_place(observer)?;
        let is_undefined =
            self.case.symptom() == Symptom::WrongResult && self.case.failure.actual.is_none();
        if is_undefined && reduced.is_complete {
            return self.find_wrong_value(reduced, observer);
        }
        Ok(reduced)
    }

    /// The place is checked for every candidate only if a first try has ended at another bug.
    fn run_in_place(&mut self, observer: Observer<'_>) -> Result<Reduced, Unreduced> {
        let first = self.run_once(self.case, observer)?;
        if self.case.is_in_same_place(&first.case) {
            return Ok(first);
        }
        self.checks_place = true;
        let second = self.run_once(self.case, observer)?;
        self.checks_place = false;
        // Passes share code. Then the rest of the second only brings that code on in another pass.
        let is_same_code = !self.case.is_told_by_frames()
            && second.is_complete
            && Cause::of(&first).is_part_of(&Cause::of(&second));
        Ok(if is_same_code { first.after(&second) } else { second.after(&first) })
    }

    /// An output mostly has undefined behaviour because a wrong value reaches an instruction that
    /// cannot take it. That value alone shows the bug better.
    fn find_wrong_value(
        &mut self,
        undefined: Reduced,
        observer: Observer<'_>,
    ) -> Result<Reduced, Unreduced> {
        self.takes_either = true;
        match self.run_once(&undefined.case, observer) {
            Ok(plainer) if plainer.is_complete => Ok(plainer.after(&undefined)),
            Err(Unreduced::Halted(Halt::Error(error))) => Err(Halt::Error(error).into()),
            _ => Ok(undefined),
        }
    }

    /// A failure that depends on stale memory comes and goes, and the reducer may follow one chance
    /// hit. It then goes back to the last case that fails for sure, and on from there with more care.
    fn run_once(&mut self, from: &Case, observer: Observer<'_>) -> Result<Reduced, Unreduced> {
        let start = Instant::now();
        let setup = from.original.shader.expectation.setup().ok().cloned();
        let first = spirv_reducer::Case::new(from.module.clone(), setup);
        let mut trail = Trail { bests: vec![first], tests: 0, is_complete: false };
        let mut case = self.descend(&mut trail, observer)?;
        if case.is_none() && !self.is_careful {
            self.is_careful = true;
            while trail.bests.len() > 1 && !self.is_interesting(trail.best())? {
                trail.bests.pop();
            }
            case = self.descend(&mut trail, observer)?;
        }
        let case = case.ok_or(Unreduced::Impossible("it does not fail every time".to_owned()))?;
        let Trail { tests, is_complete, .. } = trail;
        Ok(Reduced { case, tests, time: start.elapsed(), is_complete })
    }

    /// Goes on from the best case of a trail. `None` if the first or the last case does not fail again.
    fn descend(
        &self,
        trail: &mut Trail,
        observer: Observer<'_>,
    ) -> Result<Option<Case>, Unreduced> {
        let earlier_tests = trail.tests;
        trail.tests += 1;
        let outcome = self.reducer().run(trail.best().clone(), self, |progress| {
            trail.tests = earlier_tests + progress.tests;
            trail.bests.extend(progress.is_better.then(|| progress.best.clone()));
            observer(progress)?;
            if self.until.is_some_and(|until| Instant::now() > until) {
                Err(Halt::Over)
            } else {
                Ok(())
            }
        });
        trail.is_complete = match outcome {
            Ok(reduced) => reduced.is_complete,
            Err(spirv_reducer::Error::Stopped(Halt::Over)) => false,
            Err(spirv_reducer::Error::Stopped(halt)) => return Err(halt.into()),
            Err(spirv_reducer::Error::Undefined(reason)) => {
                return Err(Unreduced::Impossible(format!(
                    "only a module that is well defined and stable can be, and here {reason}"
                )));
            }
            Err(spirv_reducer::Error::Jobs(reason)) => {
                return Err(Halt::Error(Error::Other(reason)).into());
            }
            Err(_) => return Ok(None),
        };
        Ok(self.examine(trail.best())?)
    }

    fn expectation(&self) -> &Expectation {
        &self.case.original.shader.expectation
    }

    fn reducer(&self) -> Reducer {
        // A compiler that hangs does so whatever the module would compute.
        let has_result = || self.expectation().result().is_ok();
        let mut reducer = Reducer::default();
        reducer.jobs = locked(&self.idle).len();
        reducer.tolerance = self.expectation().tolerance();
        reducer.limits = self.expectation().variant_limits();
        reducer.test_limit =
            self.case.is_hang().then_some(HANG_TESTS).filter(|_| self.until.is_some());
        reducer.must_be_defined = self.case.symptom() == Symptom::WrongResult
            || self.case.depth == Some(Depth::Run)
            || (self.case.is_hang() && has_result());
        reducer
    }

    /// The last candidate as a case, with its own failure on a fresh driver, and the place of that.
    fn examine(&self, best: &spirv_reducer::Case) -> Result<Option<Case>, Halt> {
        let mut idle = locked(&self.idle);
        idle.iter_mut().for_each(|tester| tester.executor.start_afresh(&self.target.spec));
        let original = self.original_of(best, true);
        let mut case = self.failing_case(idle[0], &original)?;
        case.as_mut().map(|case| idle[0].locate(case, self.target)).transpose()?;
        Ok(case)
    }

    /// A candidate in the place of an unmodified shader, under the same rules of validity.
    fn original_of(&self, candidate: &spirv_reducer::Case, wants_result: bool) -> Arc<Original> {
        let setup = candidate.setup().cloned().ok_or_else(|| "it has no inputs".to_owned());
        let expectation =
            Expectation::new(candidate.module().clone(), setup, self.expectation().tolerance());
        let expectation = match candidate.assessment() {
            Some(assessment) => expectation.with_assessment(assessment.clone()),
            None if wants_result => expectation,
            // The judge would run it for nothing, and many never end.
            None => expectation.with_steps(0),
        };
        let old = &self.case.original;
        Arc::new(old.sibling(Shader::new(&old.shader.path, expectation, Vec::new())))
    }

    fn failing_case(
        &self,
        tester: &mut Tester<'_>,
        original: &Arc<Original>,
    ) -> Result<Option<Case>, Halt> {
        let trial = Trial {
            options: &self.case.options,
            // What fails before it runs need not be run.
            depth: self.case.depth.unwrap_or_default(),
            ..Trial::of_original(original, self.target)
        };
        let has_values = self.case.failure.actual.is_some();
        let failure = tester
            .fails_like(self.case, trial)?
            .filter(|failure| self.takes_either || failure.actual.is_some() == has_values);
        Ok(failure.map(|failure| Case {
            options: self.case.options.clone(),
            shrinking: Shrinking::Minimal,
            ..Case::of_original(original, self.case.seed, failure)
        }))
    }

    /// A driver must not be given an invalid module. Any other target may, and then only the few
    /// candidates that fail need the validator. But a test of a hang costs far more than that does.
    fn validates_first(&self) -> bool {
        self.target.spec.driver().is_some() || self.case.is_hang()
    }

    /// A module on which the validator gives no verdict is not known to be valid.
    fn passes_validator(&self, module: &Module) -> bool {
        matches!(invalidity(self.case.original.validator(), &module.to_bytes()), Ok(None))
    }

    fn shows_same_bug(
        &self,
        tester: &mut Tester<'_>,
        candidate: &spirv_reducer::Case,
    ) -> Result<bool, Halt> {
        let original = self.original_of(candidate, false);
        if self.is_careful {
            tester.executor.start_afresh(&self.target.spec);
            if self.failing_case(tester, &original)?.is_none() {
                return Ok(false);
            }
            tester.executor.start_afresh(&self.target.spec);
        }
        let Some(mut case) = self.failing_case(tester, &original)? else { return Ok(false) };
        if !self.validates_first() && !self.passes_validator(candidate.module()) {
            return Ok(false);
        }
        if self.checks_place && self.case.is_told_by_frames() {
            case.backtrace =
                tester.backtrace(Trial::of_case(&case, self.target), case.failure.step)?;
        } else if self.checks_place {
            tester.find_pass(&mut case, self.target)?;
        }
        Ok(!self.checks_place || self.case.is_in_same_place(&case))
    }
}

impl Test for Reduction<'_, '_> {
    type Error = Halt;

    fn is_interesting(&self, candidate: &spirv_reducer::Case) -> Result<bool, Halt> {
        let tester = locked(&self.idle).pop().expect("there is a tester for each job");
        let verdict = self.shows_same_bug(tester, candidate);
        locked(&self.idle).push(tester);
        verdict
    }

    fn has_validator(&self) -> bool {
        self.case.original.validator().is_some()
    }

    fn is_valid(&self, module: &Module) -> Result<bool, Halt> {
        Ok(!self.validates_first() || self.passes_validator(module))
    }
}
