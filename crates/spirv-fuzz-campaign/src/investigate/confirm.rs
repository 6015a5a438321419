//! The checks that a failure must pass to be believed.

use spirv_fuzz_oracle::{Doubt, Symptom, Verdict};
use spirv_fuzz_targets::invalidity;

use super::{Conclusion, Investigation, Stop};
use crate::case::Case;
use crate::folder::OwnFailure;
use crate::trial::{HANG_FACTOR, Trial};

const DOES_NOT_REPEAT: &str = "it does not fail every time";

impl Investigation<'_, '_> {
    /// The variant must be valid. If the failure depends on running it, it must also do what the
    /// original does.
    pub(super) fn check_variant_is_sound(&self, case: &Case) -> Result<(), Stop> {
        if case.is_original {
            return Ok(());
        }
        let shader = &case.original.shader;
        let our_fault = |what: String| {
            Stop::from(Conclusion::OurFault(OwnFailure::new(
                what,
                case.seed,
                Some(shader),
                Some(case),
            )))
        };
        case.module
            .verify()
            .map_err(|error| our_fault(format!("the variant is invalid: {error}")))?;
        let invalidity = invalidity(case.original.validator(), &case.module.to_bytes());
        // An interrupt, or the end of the time, looks like a failure of the validator.
        self.tester.clock.go_on()?;
        match invalidity {
            Ok(None) => {}
            Ok(Some(message)) => {
                return Err(our_fault(format!("the variant is invalid: {message}")));
            }
            Err(error) => {
                return Err(our_fault(format!("the variant could not be validated: {error}")));
            }
        }
        let is_wrong_result = case.symptom() == Symptom::WrongResult;
        if !is_wrong_result && !self.target.spec.runs_on_driver() {
            return Ok(());
        }
        let expectation = &shader.expectation;
        let stability = || {
            if is_wrong_result {
                expectation.check_stability(&case.module, case.failure.actual.as_ref())
            } else {
                Ok(())
            }
        };
        expectation.check_variant(&case.module).and_then(|()| stability()).map_err(|doubt| {
            match doubt {
                Doubt::NotEquivalent(what) => our_fault(what),
                Doubt::Undecided(reason) => Conclusion::NoVerdict(reason.to_owned()).into(),
            }
        })
    }

    /// Runs the case once more, with more time.
    pub(super) fn repeat(&mut self, case: &mut Case) -> Result<(), Stop> {
        let limit = self.target.limit * if case.is_hang() { HANG_FACTOR } else { 2 };
        match self.tester.run_afresh(Trial::of_case(case, self.target).within(limit))? {
            Verdict::Fails(failure) if case.is_like(&failure) => case.refresh(failure),
            // The time-out has hidden another failure.
            Verdict::Fails(failure) if case.is_hang() => {
                case.failure = failure;
                self.check_variant_is_sound(case)?;
            }
            Verdict::Fails(failure) => {
                let shared = case.failure.signature.shared_with(&failure.signature);
                case.failure.signature =
                    shared.ok_or(Conclusion::Flaky("it fails in another way each time"))?;
            }
            Verdict::Undecided(reason) if case.is_hang() => {
                return Err(Conclusion::NoVerdict(reason).into());
            }
            _ if case.is_hang() => return Err(Conclusion::Slow.into()),
            _ => return Err(Conclusion::Flaky(DOES_NOT_REPEAT).into()),
        }
        Ok(())
    }

    /// The case must fail again and again, in turn with the original passing. A hang has already
    /// been proved by the long limit of [`Self::repeat`].
    pub(super) fn confirm(&mut self, case: &mut Case) -> Result<(), Stop> {
        if case.is_hang() {
            return self.control(case);
        }
        for _ in 1..self.rounds {
            self.control(case)?;
            let trial = Trial::of_case(case, self.target).within(self.target.limit * 2);
            let failure =
                self.tester.run_afresh(trial)?.failure().filter(|failure| case.is_like(failure));
            case.refresh(failure.ok_or(Conclusion::Flaky(DOES_NOT_REPEAT))?);
        }
        Ok(())
    }

    /// Shows that the target still works. A rejection is a bug only if the original is taken with
    /// the same options.
    fn control(&mut self, case: &Case) -> Result<(), Stop> {
        if case.is_original || case.is_generated {
            return Ok(());
        }
        let options =
            if case.may_refuse_options(&self.target.spec) { &case.options[..] } else { &[] };
        let trial = Trial { options, ..Trial::of_original(&case.original, self.target) };
        match self.tester.run(trial.within(self.target.limit * 2))?.problem() {
            None => Ok(()),
            Some(problem) if !options.is_empty() => {
                Err(Conclusion::Rejected(format!("with {}: {problem}", options.join(" "))).into())
            }
            Some(_) => {
                Err(Conclusion::Flaky("the original, which passed at first, fails at times too")
                    .into())
            }
        }
    }
}
