//! What must hold for one variant.

use spirv_fuzz_oracle::{Behaviour, Shader};
use spirv_fuzz_targets::Validator;
use spirv_fuzz_transformations::State;
use spirv_interp::{Error, Limits, Program};

use super::observer::FactChecker;

/// A broken rule. Shrinking keeps the rule, and lets the detail change.
#[derive(Debug, thiserror::Error)]
#[error("{rule}: {detail}")]
pub(super) struct Fault {
    pub rule: &'static str,
    pub detail: String,
}

impl Fault {
    pub(super) fn new(rule: &'static str, detail: impl ToString) -> Fault {
        Fault { rule, detail: detail.to_string() }
    }
}

pub(super) struct Checker<'a> {
    pub shader: &'a Shader,
    pub validator: Option<Validator>,
    pub runs: bool,
}

impl Checker<'_> {
    /// Gives whether the variant was interpreted to the end.
    pub(super) fn check(&self, variant: &State) -> Result<bool, Fault> {
        let module = variant.module();
        module.verify().map_err(|error| Fault::new("the verifier rejects it", error))?;
        if let Some(validator) = &self.validator {
            let verdict = validator
                .validate(&module.to_bytes())
                .map_err(|error| Fault::new("spirv-val gave no verdict", error))?;
            verdict.map_err(|error| Fault::new("spirv-val rejects it", error))?;
        }
        if self.runs { self.check_behaviour(variant) } else { Ok(false) }
    }

    fn check_behaviour(&self, variant: &State) -> Result<bool, Fault> {
        let (Behaviour::Defined { interface, .. }, Ok(setup)) =
            (self.shader.expectation.behaviour(), self.shader.expectation.setup())
        else {
            return Ok(false);
        };
        let run = || -> Result<Result<(), Fault>, Error> {
            let program = Program::new(variant.module(), setup)?;
            let mut observer = FactChecker::new(variant, &program);
            let plain = program.run_observed(setup, &Limits::default(), &mut observer)?;
            observer.start_scrambling();
            let scrambled = program.run_observed(setup, &Limits::default(), &mut observer)?;
            // Even an unstable result must not move when only irrelevant values do.
            let moved = interface.compare(
                setup,
                &plain,
                &scrambled,
                spirv_interp::interface::Tolerance::EXACT,
            );
            let fault = observer.fault.or(self
                .shader
                .expectation
                .difference(&plain)
                .map(|found| Fault::new("the result differs", found)));
            Ok(fault
                .or((!moved.is_empty())
                    .then(|| Fault::new("an irrelevant value changes the result", moved)))
                .map_or(Ok(()), Err))
        };
        match run() {
            Ok(outcome) => outcome.map(|()| true),
            Err(error @ Error::Undefined(_)) => {
                Err(Fault::new("it has undefined behaviour", error))
            }
            Err(error @ Error::OutOfSteps { .. }) => {
                Err(Fault::new("it takes far longer than the original", error))
            }
            Err(error @ Error::Setup(_)) => Err(Fault::new("it needs other inputs", error)),
            Err(_) => Ok(false),
        }
    }
}
