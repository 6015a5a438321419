//! Takes from a case the steps and options that its failure does not need.

use std::sync::Mutex;
use std::time::Duration;

use spirv_fuzz_oracle::Backtrace;
use spirv_fuzz_replay::{Progress, Shrink, ShrinkError};
use spirv_ir::Module;

use super::{Conclusion, Investigation, Stop};
use crate::case::{Case, Shrinking};
use crate::clock::Halt;
use crate::locked;
use crate::trial::{HANG_TESTS, Trial};

const TESTS: usize = 2000;

impl Investigation<'_, '_> {
    /// Whether the case still fails alike with another module and other options.
    fn fails_alike(
        &mut self,
        case: &Case,
        module: &Module,
        options: &[String],
    ) -> Result<bool, Halt> {
        let trial = Trial { module, options, ..Trial::of_case(case, self.target) };
        Ok(self.tester.fails_like(case, trial)?.is_some())
    }

    /// Whether it also crashes in the same functions, where only those tell it from other crashes.
    fn crashes_alike(
        &mut self,
        case: &Case,
        module: &Module,
        options: &[String],
    ) -> Result<bool, Halt> {
        if !case.is_told_by_frames() {
            return Ok(true);
        }
        let trial = Trial { module, options, ..Trial::of_case(case, self.target) };
        let found = self.tester.backtrace(trial, case.failure.step)?;
        Ok(found.is_some_and(|found| Backtrace::is_same_crash(&found.functions(), &case.frames())))
    }

    /// Removes the steps of some kinds, if the case fails without them.
    pub(super) fn drop_kinds(&mut self, case: &mut Case, kinds: &[&str]) -> Result<bool, Halt> {
        let (steps, module) = case.original.variant_without(&case.steps, kinds);
        let still_fails = self.fails_alike(case, &module, &case.options)?;
        if still_fails {
            case.steps = steps;
            case.module = module;
        }
        Ok(still_fails)
    }

    pub(super) fn shrink_options(&mut self, case: &mut Case) -> Result<(), Halt> {
        let mut options = case.options.clone();
        for position in (0..options.len()).rev() {
            let fewer = [&options[..position], &options[position + 1..]].concat();
            if self.fails_alike(case, &case.module, &fewer)? {
                options = fewer;
            }
        }
        if options == case.options {
            return Ok(());
        }
        let trial = Trial { options: &options, ..Trial::of_case(case, self.target) };
        if self.crashes_alike(case, &case.module, &options)?
            && self.tester.still_hangs(case, trial)?
        {
            case.options = options;
            // A pass that is gone may have gone wrong too, and earlier.
            self.tester.find_pass(case, self.target)?;
        }
        Ok(())
    }

    /// Shrinks the steps until only `reserve` is left of the time. The debugger is slow, so it looks
    /// at every test only if the first try has ended at another crash.
    pub(super) fn shrink(&mut self, case: &mut Case, reserve: Duration) -> Result<(), Stop> {
        let mut shrunk = self.shrink_steps(case, reserve, false)?;
        if !self.crashes_alike(case, &shrunk.module, &case.options)? {
            shrunk = self.shrink_steps(case, reserve, true)?;
        }
        if shrunk.frames().is_empty() {
            self.tester.locate(&mut shrunk, self.target)?;
        }
        *case = shrunk;
        Ok(())
    }

    fn shrink_steps(
        &mut self,
        case: &Case,
        reserve: Duration,
        checks_frames: bool,
    ) -> Result<Case, Stop> {
        let mut shrink = Shrink::default();
        shrink.test_limit = Some(if case.is_hang() { HANG_TESTS } else { TESTS });
        let this = Mutex::new(self);
        let test = |module: &Module| {
            let mut this = locked(&this);
            if this.tester.clock.left() < reserve {
                return Err(Halt::Over);
            }
            Ok(this.fails_alike(case, module, &case.options)?
                && (!checks_frames || this.crashes_alike(case, module, &case.options)?))
        };
        let mut best = case.clone();
        let keep = |progress: Progress<'_>| {
            if progress.improved {
                best.steps = progress.steps.to_vec();
                best.module = progress.module.clone();
            }
            Ok(())
        };
        best.shrinking =
            match shrink.run(&case.original.shader.state, case.steps.clone(), test, keep) {
                Ok(shrunk) if shrunk.is_minimal => Shrinking::Minimal,
                Ok(_) => Shrinking::Stopped,
                Err(ShrinkError::Stopped(Halt::Over)) => Shrinking::Unfinished,
                Err(ShrinkError::Stopped(error)) => return Err(error.into()),
                Err(_) => {
                    return Err(Conclusion::Flaky("it stopped failing during shrinking").into());
                }
            };
        Ok(best)
    }
}
