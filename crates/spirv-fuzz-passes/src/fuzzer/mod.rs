//! One run of fuzzing, as passes see it.
//!
//! A pass takes a sample of places (`sites.rs`), and hands them to [`Fuzzer::each`] with a function
//! that tries one. That function picks values (`values.rs`), finds or creates what it needs
//! (`declare.rs`, `prepare.rs`), and calls [`Fuzzer::emit`]. Whatever can fail gives an `Option`,
//! so `?` gives up on the place. Every step is checked under the strict rules, so a pass need only
//! make sure that most of its attempts succeed, and that failures leave few declarations behind.

mod budget;
mod declare;
mod dice;
mod prepare;
mod regions;
mod sites;
mod values;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use spirv_fuzz_proto::{IdRange, IdUseDescriptor, InstructionDescriptor, Step};
use spirv_fuzz_transformations::rules::descriptors::{describe, describe_use};
use spirv_fuzz_transformations::{MOST_IDS, Rules};

use crate::prelude::*;
use crate::{Donor, Features, Options, Target, Variant};
use budget::Budget;
pub(crate) use declare::MOST_SCALARS;
pub(crate) use dice::Chance;
pub(crate) use regions::words_in;
pub(crate) use values::Pool;

/// Fresh ids start this far above the bound, so that a sequence still fits a slightly larger build
/// of the same shader.
const FRESH_ID_GAP: u32 = 100;

pub(crate) struct Fuzzer<'a> {
    state: State,
    steps: Vec<Step>,
    donors: &'a [Donor],
    target: Target,
    features: Features,
    next_id: u32,
    budget: Budget,
    rng: ChaCha8Rng,
    /// The name of the running pass, and what each pass's chances came to in this run.
    pass: &'static str,
    chances: Vec<(&'static str, Chance, u32)>,
    values: values::Values,
}

impl<'a> Fuzzer<'a> {
    pub(crate) fn new(mut state: State, donors: &'a [Donor], options: &Options, seed: u32) -> Self {
        state.set_overflow(None);
        Fuzzer {
            steps: Vec::new(),
            donors,
            target: options.target,
            features: options.features,
            next_id: state.module().bound() + FRESH_ID_GAP,
            budget: Budget::new(options.max_transformations, state.module().size()),
            rng: ChaCha8Rng::seed_from_u64(seed.into()),
            pass: "",
            chances: Vec::new(),
            values: values::Values::default(),
            state,
        }
    }

    /// Runs a pass, and gives the number of steps that it applied.
    pub(crate) fn run(&mut self, pass: &Pass) -> usize {
        let before = self.steps.len();
        self.pass = pass.name();
        self.start_pass();
        (pass.run)(self);
        self.pass = "";
        if self.steps.len() == before {
            self.note_idle_pass();
        }
        self.steps.len() - before
    }

    pub(crate) fn finish(self) -> Variant {
        Variant { state: self.state, steps: self.steps }
    }

    #[inline]
    pub(crate) fn state(&self) -> &State {
        &self.state
    }

    #[inline]
    pub(crate) fn ir(&self) -> &Module {
        self.state.module()
    }

    pub(crate) fn donors(&self) -> &'a [Donor] {
        self.donors
    }

    pub(crate) fn target(&self) -> Target {
        self.target
    }

    /// Whether new code may ask this of a device.
    pub(crate) fn allows(&self, features: Features) -> bool {
        self.features.contains(features)
    }

    pub(crate) fn applied(&self) -> usize {
        self.steps.len()
    }

    /// An id that was never given out before. Draw it as late as possible: those of failed
    /// attempts stay unused.
    pub(crate) fn fresh(&mut self) -> u32 {
        self.next_id = self.next_id.saturating_add(1);
        self.next_id - 1
    }

    pub(crate) fn fresh_ids(&mut self, count: usize) -> Vec<u32> {
        (0..count).map(|_| self.fresh()).collect()
    }

    /// The descriptor of an instruction, as a field of a message. It counts instructions, so make
    /// it after the steps that insert others before this one.
    pub(crate) fn at(&self, inst: Inst) -> Option<InstructionDescriptor> {
        describe(self.ir(), inst)
    }

    /// The descriptor of operand word `index` of `user`, as a field of a message.
    pub(crate) fn operand(&self, user: Inst, index: usize) -> Option<IdUseDescriptor> {
        describe_use(self.ir(), user, index)
    }

    /// Applies and records a step, unless the strict rules or the budget refuse it.
    pub(crate) fn emit(&mut self, step: impl Into<Step>) -> Option<()> {
        self.emit_step(step.into())
    }

    /// [`Self::emit`] for a step that defines one fresh id, which it gives back.
    pub(crate) fn define<S: Into<Step>>(&mut self, step: impl FnOnce(u32) -> S) -> Option<Id> {
        let id = self.fresh();
        self.emit(step(id)).map(|()| Id(id))
    }

    /// [`Self::emit`] for a step that takes a range of fresh ids. It is offered as many as any may
    /// use, and is recorded with those that it did.
    pub(crate) fn emit_with<S: Into<Step>>(
        &mut self,
        step: impl Fn(Option<IdRange>) -> S,
    ) -> Option<()> {
        let first = self.next_id;
        self.emit(step(Some(IdRange { first, count: MOST_IDS })))?;
        let count = self.ir().bound().saturating_sub(first);
        self.next_id += count;
        self.steps.pop();
        self.steps.push(step(Some(IdRange { first, count })).into());
        Some(())
    }

    fn emit_step(&mut self, step: Step) -> Option<()> {
        self.spend(budget::WORK_PER_ATTEMPT);
        if self.is_spent() {
            return None;
        }
        if let Err(rejection) = self.state.apply(&step, Rules::Strict) {
            tracing::trace!(kind = step.kind().name(), reason = rejection.reason(), "not applied");
            return None;
        }
        self.steps.push(step);
        self.note_step();
        Some(())
    }
}
