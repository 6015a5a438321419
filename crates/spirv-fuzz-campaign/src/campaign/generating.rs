//! A worker's part in generated shaders.

use std::sync::Arc;
use std::time::Instant;

use spirv_fuzz_oracle::ledger::{Part, spend};
use spirv_fuzz_oracle::{Failure, Verdict};
use spirv_fuzz_passes::Options;
use spirv_ir::Inst;

use super::messages::{Aim, Answer, Event, Makeup, Run, Tested};
use super::mixed;
use super::worker::Worker;
use crate::case::Case;
use crate::cause::OperationIndex;
use crate::clock::Halt;
use crate::folder::OwnFailure;
use crate::generated::{KnownHazard, Probe, Recipe, defused};
use crate::original::Original;
use crate::trial::Trial;
use crate::{Campaign, Features, Symptom};

/// One seed in this many gives a variant of its shader, if the shader itself passes.
const TRANSFORMED: usize = 11;

/// A known hazard in a shader.
struct HazardInShader<'a> {
    known: &'a KnownHazard,
    places: Vec<Inst>,
}

impl Worker<'_> {
    pub(super) fn probe(&mut self, target: usize) -> Result<Answer, Halt> {
        let context = self.context;
        let validator = context.validator.as_ref();
        let mut probe =
            Probe { tester: &mut self.tester, target: &context.targets[target], validator };
        let Campaign { generates, features, .. } = *context.settings;
        if !generates {
            let wanted = features & Options::USED_FEATURES;
            return Ok(Answer::Probed(Box::new(probe.run(wanted | wanted.prerequisites())?)));
        }
        let mut probed = probe.run(features)?;
        for (shader, verdict) in std::mem::take(&mut probed.failures) {
            self.tell_run(run_of(&shader, target, 0, Vec::new(), verdict), Instant::now());
        }
        Ok(Answer::Probed(Box::new(probed)))
    }

    pub(super) fn try_generated(&mut self, seed: u32, recipes: &[Recipe]) -> Result<Answer, Halt> {
        for recipe in recipes {
            let start = Instant::now();
            let spec = &self.context.targets[recipe.target].spec;
            let validator = self.context.validator.as_ref();
            let (shader, features) =
                match spend(Part::Generator, || recipe.shader(seed, spec, validator)) {
                    Ok(generated) => generated,
                    Err(error) => {
                        return Ok(Answer::Panicked(OwnFailure::new(
                            error.to_string(),
                            seed,
                            None,
                            None,
                        )));
                    }
                };
            let mut run = self.run_generated(&shader, features, seed, recipe)?;
            if run.verdict.passes() && mixed(seed).is_multiple_of(TRANSFORMED) {
                let variant = self.variant(&shader, seed, recipe.features)?;
                let aim = Aim { target: recipe.target, avoided_kinds: Vec::new() };
                let tested = Tested::VariantOfGenerated;
                let varied = self.run_variant(tested, &shader, &variant, seed, &aim)?;
                run = Run { makeup: run.makeup, ..varied };
            }
            self.tell_run(run, start);
        }
        Ok(Answer::Finished)
    }

    pub(super) fn tell_run(&self, run: Run, start: Instant) {
        self.tell(Event::Ran(Box::new(Run { time: start.elapsed(), ..run })));
    }

    fn run_generated(
        &mut self,
        shader: &Arc<Original>,
        features: Features,
        seed: u32,
        recipe: &Recipe,
    ) -> Result<Run, Halt> {
        let named = OperationIndex::new(shader.shader.module());
        let met = recipe
            .hazards
            .iter()
            .map(|known| HazardInShader { known, places: known.hazard.places_in(&named) });
        let met: Vec<HazardInShader<'_>> = met.filter(|met| !met.places.is_empty()).collect();
        let mut run = self.run_as_it_is(shader, seed, recipe.target)?;
        if let Verdict::Fails(failure) = &run.verdict
            && let Some((finding, rest)) = without_known_causes(shader, failure, &met)
        {
            let again = self.run_as_it_is(&rest, seed, recipe.target)?;
            match again.verdict {
                Verdict::Checked => run.explanation = Some(finding),
                Verdict::Fails(_) => run = again,
                _ => {}
            }
        }
        let hazards = met.iter().map(|met| met.known.hazard.clone()).collect();
        run.makeup = Some(Makeup { features, hazards });
        Ok(run)
    }

    fn run_as_it_is(
        &mut self,
        shader: &Arc<Original>,
        seed: u32,
        target: usize,
    ) -> Result<Run, Halt> {
        let ready = &self.context.targets[target];
        let options = ready.spec.draw_options(seed);
        let verdict =
            self.tester.run(Trial { options: &options, ..Trial::of_original(shader, ready) })?;
        Ok(run_of(shader, target, seed, options, verdict))
    }
}

fn run_of(
    shader: &Arc<Original>,
    target: usize,
    seed: u32,
    options: Vec<String>,
    verdict: Verdict,
) -> Run {
    let case = verdict.clone().failure().map(|failure| Case {
        is_original: false,
        is_generated: true,
        options,
        ..Case::of_original(shader, seed, failure)
    });
    Run::new(Tested::Generated, target, verdict, case)
}

/// A wrong result has no message to know it by. This gives the likeliest of the known bugs that may
/// be behind one, and the shader without the triggers of them all.
fn without_known_causes(
    shader: &Original,
    failure: &Failure,
    met: &[HazardInShader<'_>],
) -> Option<(String, Arc<Original>)> {
    let symptom = Symptom::of(failure.signature.symptom);
    let is_suspect = |met: &&HazardInShader<'_>| {
        symptom == Symptom::WrongResult && met.known.symptom == symptom && met.known.is_sharp
    };
    let suspects: Vec<&HazardInShader<'_>> = met.iter().filter(is_suspect).collect();
    let likeliest = suspects.iter().max_by_key(|met| met.places.len())?;
    let mut places: Vec<Inst> = suspects.iter().flat_map(|met| met.places.clone()).collect();
    places.sort_by_key(|inst| inst.index());
    places.dedup();
    Some((likeliest.known.finding.clone(), defused(shader, &places)?))
}
