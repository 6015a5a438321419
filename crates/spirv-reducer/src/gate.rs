//! What a candidate must pass before the test sees it.

use std::sync::Arc;

use spirv_interp::{Error, Limits, Program};
use spirv_ir::Module;

use crate::cost::Cost;
use crate::edit::{Edit, View};
use crate::reductions::{Reduction, Site};
use crate::trace::Trace;
use crate::{Case, Reducer, rules, sweep};

/// Where the result does not matter, a run is only a guide and is not worth more steps than this.
const GUIDING_STEPS: u64 = 300_000;
const FEWEST_STEPS: u64 = 1 << 12;

/// The smallest interesting case so far, and what is known of it.
pub(crate) struct Best {
    pub case: Case,
    pub cost: Cost,
    breaches: usize,
    trace: Trace,
    unused: Vec<spirv_ir::Id>,
    /// What a candidate's run may take. Many loop for ever, and this ends them soon.
    limits: Limits,
}

impl Best {
    pub(crate) fn new(case: Case, reducer: &Reducer) -> Best {
        let steps = if reducer.must_be_defined {
            enough_steps(&case, &reducer.limits)
        } else {
            GUIDING_STEPS
        };
        let limits = reducer.limits.with_steps(steps);
        Best {
            cost: Cost::of(&case),
            breaches: rules::breaches(&case.module),
            trace: Trace::of(&case, &limits),
            unused: sweep::unused(&case.module),
            limits,
            case,
        }
    }

    pub(crate) fn view(&self, reducer: &Reducer, has_validator: bool) -> View<'_> {
        View {
            module: &self.case.module,
            setup: self.case.setup.as_ref(),
            trace: &self.trace,
            unused: &self.unused,
            must_be_defined: reducer.must_be_defined,
            has_validator,
        }
    }

    /// The case after some edits, if it is valid and simpler.
    pub(crate) fn edited(
        &self,
        view: &View<'_>,
        reduction: &Reduction,
        sites: &[&Site],
    ) -> Option<Case> {
        let mut edit = Edit::new(view);
        let mut is_changed = false;
        for site in sites {
            is_changed |= reduction.apply(site, &mut edit);
        }
        if !is_changed {
            return None;
        }
        sweep::sweep(&mut edit.module, &edit.kept);

        // The test gets bytes, so it is those that must be valid.
        let module = Module::from_words(&edit.module.to_words()).ok()?;
        module.verify().ok()?;
        let setup = edit.setup.and_then(|setup| setup.fitted_to(&module).ok());
        let case = Case::new(module, setup);
        let is_better =
            Cost::of(&case) < self.cost && rules::breaches(&case.module) <= self.breaches;
        is_better.then_some(case)
    }

    /// Gives a candidate its result, if it has one that is as sound as that of the best case.
    pub(crate) fn assess(&self, candidate: &mut Case, reducer: &Reducer) -> bool {
        let is_stable =
            |case: &Case| case.assessment().is_some_and(|result| result.stability.is_stable());
        let assessed = assess(candidate, reducer, &self.limits);
        assessed.is_ok() && (is_stable(candidate) || !is_stable(&self.case))
    }
}

/// Gives a case its result, or says why it has none.
pub(crate) fn assess(case: &mut Case, reducer: &Reducer, limits: &Limits) -> Result<(), String> {
    let setup = case.setup.as_ref().ok_or("it has no inputs")?;
    let assessment = Program::new(&case.module, setup)
        .and_then(|program| program.assess(setup, limits, reducer.tolerance))
        .map_err(|error| error.to_string())?;
    if assessment.stable_values == 0 && !assessment.stability.is_stable() {
        return Err(assessment.to_string());
    }
    case.assessment = Some(Arc::new(assessment));
    Ok(())
}

/// From two to eight times the steps that a case takes.
fn enough_steps(case: &Case, limits: &Limits) -> u64 {
    let Some(setup) = &case.setup else { return limits.steps };
    let Ok(program) = Program::new(&case.module, setup) else { return limits.steps };
    let is_too_few = |steps: u64| {
        matches!(program.run(setup, &limits.with_steps(steps)), Err(Error::OutOfSteps { .. }))
    };
    let mut steps = FEWEST_STEPS;
    while steps < limits.steps && is_too_few(steps) {
        steps *= 4;
    }
    steps.saturating_mul(2).min(limits.steps)
}
