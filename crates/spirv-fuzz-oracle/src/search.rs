//! Finds inputs on which a shader that came without any is well defined, stable and busy.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use spirv_fuzz_proto::Fact;
use spirv_interp::interface::{Inputs, InputsError, Numbers, Setup, uniform_scalars};
use spirv_interp::{Error, Invocation, Limits, Observer, Program};
use spirv_ir::{Id, Module};

use crate::{Behaviour, Expectation};

/// The kinds of numbers that are tried, each with the next seed.
const NUMBERS: [Numbers; 14] = {
    use Numbers::*;
    [
        Usual, Usual, Usual, Usual, Switches, Switches, Switches, Switches, Wide, Wide, Wide,
        Boundary, Boundary, Boundary,
    ]
};
/// The most sets whose stability is assessed, as each takes dozens of runs.
const MOST_ASSESSED: usize = 5;
/// For the same reason, inputs on which a run takes more steps are the last resort.
const QUICK_STEPS: u64 = 300_000;

/// A search for one module's inputs.
pub struct Search<'a> {
    /// It must have passed [`Module::verify`].
    pub module: &'a Module,
    /// The first seed, the entry point and the tolerance.
    pub base: Inputs,
    /// Uniforms keep the values that these give them.
    pub facts: &'a [Fact],
    /// The steps that one run may take.
    pub steps: u64,
}

/// Inputs on which the shader is well defined.
struct Candidate {
    inputs: Inputs,
    setup: Setup,
    blocks: BTreeSet<Id>,
}

/// The same, with how much of its result is stable.
struct Assessed {
    candidate: Candidate,
    expectation: Expectation,
    share: f64,
}

impl Search<'_> {
    /// The best inputs. If none are any good, they are those of the first seed.
    pub fn best(&self) -> Result<Expectation, InputsError> {
        Ok(self.sets(1)?.remove(0))
    }

    /// The inputs of the first seed, with no search.
    pub fn first(&self) -> Result<Expectation, InputsError> {
        Ok(self.expectation(self.resolve(&self.base)?))
    }

    /// From one to `most` sets, the best first. The second has boundary values if any such are good,
    /// and the others run blocks that those before them do not.
    pub fn sets(&self, most: usize) -> Result<Vec<Expectation>, InputsError> {
        let first = self.first()?;
        let mut candidates = self.candidates();
        candidates.sort_by_key(|candidate| Reverse(candidate.blocks.len()));
        let Some(best) = self.pick_best(&mut candidates) else { return Ok(vec![first]) };
        let mut blocks = best.candidate.blocks.clone();
        let mut sets = vec![best.expectation];
        // One set of boundary values comes before new blocks, and more of them fill what room is left.
        let is_boundary =
            |candidate: &Candidate| candidate.inputs.style.numbers == Numbers::Boundary;
        let (mut boundary, others): (Vec<Candidate>, Vec<Candidate>) =
            candidates.into_iter().partition(is_boundary);
        let wanted_first = if is_boundary(&best.candidate) { 0 } else { 1 };
        let later = boundary.split_off(boundary.len().min(wanted_first));
        for candidate in boundary.into_iter().chain(others).chain(later) {
            let is_new = sets.iter().all(|set| set.setup() != Ok(&candidate.setup));
            let is_wanted = is_boundary(&candidate) || !candidate.blocks.is_subset(&blocks);
            if sets.len() >= most || !is_new || !is_wanted {
                continue;
            }
            let assessed = self.assess(candidate);
            if assessed.is_usable() {
                blocks.extend(assessed.candidate.blocks);
                sets.push(assessed.expectation);
            }
        }
        Ok(sets)
    }

    fn resolve(&self, inputs: &Inputs) -> Result<Setup, InputsError> {
        let mut setup = inputs.resolve(self.module)?;
        if !self.facts.is_empty() {
            for scalar in uniform_scalars(self.module, &setup)? {
                let given =
                    self.facts.iter().find_map(|fact| spirv_fuzz_io::value_in(fact, &scalar));
                given.into_iter().for_each(|words| scalar.write(&mut setup, words));
            }
        }
        Ok(setup)
    }

    fn expectation(&self, setup: Setup) -> Expectation {
        Expectation::new(self.module.clone(), Ok(setup), self.base.tolerance).with_steps(self.steps)
    }

    fn candidates(&self) -> Vec<Candidate> {
        let program =
            self.resolve(&self.base).ok().and_then(|setup| Program::new(self.module, &setup).ok());
        let Some(program) = program else { return Vec::new() };
        let mut candidates: Vec<Candidate> = Vec::new();
        for (offset, numbers) in (0..).zip(NUMBERS) {
            let mut inputs = self.base.clone();
            inputs.seed = inputs.seed.wrapping_add(offset);
            inputs.style.numbers = numbers;
            let found = self.fitting(&program, inputs);
            candidates.extend(
                found.filter(|found| candidates.iter().all(|old| old.setup != found.setup)),
            );
        }
        if candidates.is_empty() {
            let mut inputs = self.base.clone();
            inputs.style.is_small = true;
            candidates.extend(self.candidate(&program, inputs, self.steps).ok());
        }
        candidates
    }

    /// The inputs at the first size on which the shader is well defined and quick.
    fn fitting(&self, program: &Program, mut inputs: Inputs) -> Option<Candidate> {
        [(false, false), (true, false), (true, true)].into_iter().find_map(
            |(is_small, is_roomy)| {
                inputs.style.is_small = is_small;
                inputs.style.is_roomy = is_roomy;
                self.candidate(program, inputs.clone(), QUICK_STEPS).ok()
            },
        )
    }

    fn candidate(&self, program: &Program, inputs: Inputs, steps: u64) -> Result<Candidate, Error> {
        let setup = self.resolve(&inputs).map_err(|error| Error::Setup(error.to_string()))?;
        let mut coverage = Coverage { module: self.module, blocks: BTreeSet::new() };
        program.run_observed(
            &setup,
            &Limits::default().with_steps(steps.min(self.steps)),
            &mut coverage,
        )?;
        Ok(Candidate { inputs, setup, blocks: coverage.blocks })
    }

    fn assess(&self, candidate: Candidate) -> Assessed {
        let expectation = self.expectation(candidate.setup.clone());
        let share = match expectation.behaviour() {
            Behaviour::Defined { assessment, .. } if assessment.stability.is_stable() => 1.0,
            Behaviour::Defined { assessment, .. } => {
                assessment.stable_values as f64 / assessment.values.max(1) as f64
            }
            _ => 0.0,
        };
        Assessed { candidate, expectation, share }
    }

    /// Takes from candidates in the order of their blocks, until one is wholly stable. Images of one
    /// colour hide wrong coordinates, so they are the last resort.
    fn pick_best(&self, candidates: &mut Vec<Candidate>) -> Option<Assessed> {
        let mut assessed: Vec<Assessed> = Vec::new();
        while !candidates.is_empty()
            && assessed.len() < MOST_ASSESSED
            && assessed.iter().all(|done| done.share < 1.0)
        {
            assessed.push(self.assess(candidates.remove(0)));
        }
        if !assessed.iter().any(Assessed::is_usable) {
            let flat = |done: &Assessed| self.with_flat_images(&done.candidate);
            let flat: Vec<Candidate> = assessed.iter().filter_map(flat).collect();
            // Those that run fewer blocks may avoid what is unstable.
            let mut rest = flat.into_iter().chain(candidates.drain(..).rev());
            let rescued = rest
                .by_ref()
                .take(2 * MOST_ASSESSED)
                .map(|candidate| self.assess(candidate))
                .find(Assessed::is_usable);
            assessed.extend(rescued);
        }
        let rank = |done: &Assessed| {
            (done.is_usable(), done.candidate.blocks.len(), (done.share * 1000.0) as u32)
        };
        assessed.into_iter().min_by_key(|done| Reverse(rank(done)))
    }

    fn with_flat_images(&self, candidate: &Candidate) -> Option<Candidate> {
        let mut inputs = candidate.inputs.clone();
        inputs.style.has_flat_images = true;
        let program = Program::new(self.module, &candidate.setup).ok()?;
        self.candidate(&program, inputs, QUICK_STEPS)
            .ok()
            .filter(|flat| flat.setup != candidate.setup)
    }
}

impl Assessed {
    fn is_usable(&self) -> bool {
        self.share >= 0.5
    }
}

/// The blocks that a run enters.
struct Coverage<'a> {
    module: &'a Module,
    blocks: BTreeSet<Id>,
}

impl Observer for Coverage<'_> {
    fn watches(&self, id: Id) -> bool {
        self.module.block(id).is_some()
    }

    fn block(&mut self, _: Invocation, label: Id) {
        self.blocks.insert(label);
    }
}
