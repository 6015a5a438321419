//! Reduces one module that a target fails on, outside any campaign.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use spirv_fuzz_oracle::{ShaderFiles, Verdict};
use spirv_fuzz_targets::Validator;
use spirv_interp::interface::Tolerance;

use crate::case::Case;
use crate::clock::{Clock, Halt};
use crate::original::{MOST_SETS, Original};
use crate::reduction::{Reduction, Unreduced};
use crate::trial::{HANG_DIVISOR, ReadyTarget, Tester, Trial};
use crate::{Cause, Error, Finding, Target};

/// A module, and the targets that may fail on it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reduce {
    /// The module.
    pub shader: PathBuf,
    /// Its inputs file; by default the one beside it, or generated inputs.
    pub inputs: Option<PathBuf>,
    /// The first of these that fails is the test.
    pub targets: Vec<Target>,
    /// The validator; by default the `spirv-val` on `PATH`.
    pub spirv_val: Option<PathBuf>,
    /// The time that a target gets for one module.
    pub timeout: Duration,
    /// How many tests may run at once. The result does not depend on it.
    pub jobs: NonZeroUsize,
}

/// What a [`Reduce`] has so far.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Reducing<'a> {
    /// The failure, as a finding would record it.
    pub failure: &'a Finding,
    /// The smallest case that shows it.
    pub best: &'a spirv_reducer::Case,
    /// Whether that is new.
    pub is_better: bool,
    /// The tolerance of its inputs.
    pub tolerance: Tolerance,
    /// The number of tests.
    pub tests: usize,
}

impl Reduce {
    /// A reduction with one job.
    pub fn new(shader: PathBuf, targets: Vec<Target>) -> Reduce {
        Reduce {
            shader,
            inputs: None,
            targets,
            spirv_val: None,
            timeout: Duration::from_secs(10),
            jobs: NonZeroUsize::MIN,
        }
    }

    /// Reduces the module, and gives the record of what is left. `progress` is called at the start
    /// and after each test, and the last case that it sees is the result.
    ///
    /// # Errors
    ///
    /// If no target fails on the module, if it is not valid, if its result matters and it has no
    /// stable one, and after Ctrl-C or an error of `progress`.
    pub fn run(
        &self,
        mut progress: impl FnMut(Reducing<'_>) -> Result<(), Error>,
    ) -> Result<Finding, Error> {
        self.reduce(&mut progress).map_err(|stop| match stop {
            Unreduced::Impossible(reason) => self.error(format!("it cannot be reduced: {reason}")),
            Unreduced::Halted(Halt::Over) => Error::Other("interrupted".to_owned()),
            Unreduced::Halted(Halt::Error(error)) => error,
        })
    }

    fn error(&self, cause: impl ToString) -> Error {
        Error::File { path: self.shader.clone(), cause: cause.to_string() }
    }

    fn reduce(
        &self,
        progress: &mut dyn FnMut(Reducing<'_>) -> Result<(), Error>,
    ) -> Result<Finding, Unreduced> {
        let clock = Clock::start(None);
        let testers = (0..self.jobs.get()).map(|_| Tester::new(&clock));
        let mut testers =
            testers.collect::<Result<Vec<Tester<'_>>, Error>>().map_err(Halt::from)?;
        let (mut case, mut target) = self.first_failure(&mut testers[0])?;
        testers[0].locate(&mut case, &target)?;
        if case.is_hang() {
            // No longer run proves the result afterwards, so each candidate gets the whole time-out.
            target.limit *= HANG_DIVISOR;
        }

        let failure = &Finding::sketch(&case, &target);
        let expectation = &case.original.shader.expectation;
        let mut tell = |best: &spirv_reducer::Case, is_better: bool, tests: usize| {
            Ok(progress(Reducing {
                failure,
                best,
                is_better,
                tolerance: expectation.tolerance(),
                tests,
            })?)
        };
        tell(&candidate_of(&case), true, 1)?;
        let reduction = Reduction::new(&case, &target, testers.iter_mut().collect(), None);
        let reduced = reduction.run(&mut |step| tell(step.best, step.is_better, step.tests))?;
        tell(&candidate_of(&reduced.case), true, reduced.tests)?;
        Ok(Finding::of(&reduced.case, &target, Some(Cause::of(&reduced))))
    }

    fn originals(&self) -> Result<Vec<Arc<Original>>, Error> {
        let files = ShaderFiles::read(&self.shader, self.inputs.as_deref())?;
        let has_results = self.targets.iter().any(|target| target.spec().has_results());
        let originals = Original::on_each(files.shaders(if has_results { MOST_SETS } else { 0 }));
        let validator = Validator::require(self.spirv_val.as_deref())?;
        originals[0].validate(validator.as_ref()).map_err(|unfit| self.error(unfit))?;
        Ok(originals)
    }

    /// A target that draws lists of options is also tried with each alone.
    fn first_failure(&self, tester: &mut Tester<'_>) -> Result<(Case, ReadyTarget), Halt> {
        let originals = self.originals()?;
        let mut verdicts = String::new();
        for spec in self.targets.iter().map(Target::spec) {
            let target =
                ReadyTarget::new(spec, &mut tester.executor, self.timeout, &mut Vec::new())?;
            let singles = target.spec.options.iter().map(|option| vec![option.clone()]);
            let lists: Vec<Vec<String>> = [Vec::new()].into_iter().chain(singles).collect();
            let mut first = None;
            for (options, original) in
                lists.iter().flat_map(|list| originals.iter().map(move |original| (list, original)))
            {
                match tester.run(Trial { options, ..Trial::of_original(original, &target) })? {
                    Verdict::Fails(failure) => {
                        return Ok((
                            Case {
                                options: options.clone(),
                                ..Case::of_original(original, 0, failure)
                            },
                            target,
                        ));
                    }
                    verdict => first.get_or_insert(verdict),
                };
            }
            verdicts += &format!(
                "\n  {}: {}",
                target.spec.name,
                first.as_ref().map(in_words).unwrap_or_default()
            );
        }
        Err(self.error(format!("it does not fail, so there is nothing to reduce{verdicts}")).into())
    }
}

fn in_words(verdict: &Verdict) -> String {
    match verdict {
        Verdict::Checked => "it gives the expected result".to_owned(),
        Verdict::Compiled(reason) => {
            format!("it compiles, and the result is not checked: {reason}")
        }
        other => format!("no verdict: {}", other.problem().unwrap_or_default()),
    }
}

fn candidate_of(case: &Case) -> spirv_reducer::Case {
    spirv_reducer::Case::new(
        case.module.clone(),
        case.original.shader.expectation.setup().ok().cloned(),
    )
}
