//! The fuzzing loop.

use std::convert::Infallible;
use std::sync::Arc;

use spirv_fuzz_proto::Step;

use crate::prelude::*;
use crate::strategy::Schedule;
use crate::{Donor, Options, OptionsError};

/// A run ends after this many passes, whatever they found, or after one for every two steps of a
/// larger budget.
const MOST_PASSES: usize = 2001;
/// After this many passes in a row that applied little, the loop of passes grows.
const STALE_PASSES: usize = 8;

/// Makes variants of one module. Threads can share it.
#[derive(Clone, Debug)]
pub struct Generator {
    original: State,
    donors: Arc<[Donor]>,
    options: Options,
    allowed: Vec<&'static Pass>,
}

/// The outcome of one seed.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Variant {
    /// The transformed module and its facts.
    pub state: State,
    /// The transformations, all free of hazards. Replaying them gives the same module.
    pub steps: Vec<Step>,
}

impl Generator {
    /// A generator of variants of `original`. Donors can be shared between generators.
    ///
    /// # Errors
    ///
    /// Those of [`Options::check`].
    pub fn new(
        original: State,
        donors: impl Into<Arc<[Donor]>>,
        options: Options,
    ) -> Result<Generator, OptionsError> {
        Ok(Generator {
            original,
            donors: donors.into(),
            allowed: options.allowed_passes()?,
            options,
        })
    }

    /// The variant of a seed. Another release may give another.
    pub fn variant(&self, seed: u32) -> Variant {
        let Ok(variant) = self.checked_variant(seed, |_, _| Ok::<(), Infallible>(()));
        variant
    }

    /// [`Self::variant`], showing `check` the module after each pass that changed it.
    ///
    /// # Errors
    ///
    /// The first error of `check`, which ends the run.
    pub fn checked_variant<E>(
        &self,
        seed: u32,
        mut check: impl FnMut(&Pass, &Module) -> Result<(), E>,
    ) -> Result<Variant, E> {
        let mut fuzzer = Fuzzer::new(self.original.clone(), &self.donors, &self.options, seed);
        let (last, repeated) = self.enable(&mut fuzzer);
        let mut run = |fuzzer: &mut Fuzzer<'_>, pass: &Pass| {
            let applied = fuzzer.run(pass);
            tracing::debug!(pass = pass.name(), applied);
            if applied > 0 { check(pass, fuzzer.ir()).map(|()| applied) } else { Ok(0) }
        };
        fuzzer.limit_idling_of(repeated.len());
        if let Some(schedule) = Schedule::new(&self.options, repeated) {
            fuzzer.reserve_for(last.len());
            if self.options.extended {
                crate::extended::open(&mut fuzzer, &self.allowed, &mut run)?;
            }
            self.repeat(&mut fuzzer, schedule, &mut run)?;
        }
        for (position, pass) in last.iter().enumerate() {
            fuzzer.share_rest_between(last.len() - position);
            run(&mut fuzzer, pass)?;
        }
        Ok(fuzzer.finish())
    }

    /// The final and the repeated passes of one run.
    fn enable(&self, fuzzer: &mut Fuzzer<'_>) -> (Vec<&'static Pass>, Vec<&'static Pass>) {
        let all = self.options.enable_all_passes || !self.options.passes.is_empty();
        // Draw again if chance left no repeated pass.
        loop {
            let enabled =
                self.allowed.iter().copied().filter(|pass| all || fuzzer.percent(pass.enabled));
            let (last, repeated): (Vec<&Pass>, Vec<&Pass>) =
                enabled.partition(|pass| pass.is_final());
            if !repeated.is_empty() || self.allowed.iter().all(|pass| pass.is_final()) {
                return (last, repeated);
            }
        }
    }

    fn repeat<E>(
        &self,
        fuzzer: &mut Fuzzer<'_>,
        mut schedule: Schedule,
        run: &mut impl FnMut(&mut Fuzzer<'_>, &Pass) -> Result<usize, E>,
    ) -> Result<(), E> {
        let mut applied = 0;
        let mut stale = 0;
        for _ in 0..MOST_PASSES.max(self.options.max_transformations / 2) {
            let pass = schedule.next(fuzzer, applied > 0);
            applied = run(fuzzer, pass)?;
            stale = if applied > 1 { 0 } else { stale + 1 };
            if stale == STALE_PASSES {
                schedule.widen(fuzzer);
                stale = 0;
            }
            // The longer the sequence, the likelier the end: one in two at the limit.
            let ends = applied > 0
                && fuzzer.index(self.options.max_transformations.saturating_mul(2))
                    < fuzzer.applied();
            if fuzzer.is_spent() || fuzzer.has_stalled() || (ends && !self.options.use_whole_budget)
            {
                break;
            }
        }
        Ok(())
    }
}
