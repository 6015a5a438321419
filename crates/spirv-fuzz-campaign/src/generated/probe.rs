//! Finds out what a target lacks, so that this is one note and not a flood of rejections.
//!
//! Each feature is tried in a few small shaders. A driver's runner answers from the features of its
//! device, and compiles nothing that needs more.

use std::sync::Arc;

use spirv_fuzz_oracle::{Symptom, Verdict};
use spirv_fuzz_targets::{Validator, invalidity};
use spirv_smith::{Features, Smith};

use super::original;
use crate::clock::Halt;
use crate::original::Original;
use crate::trial::{ReadyTarget, Tester, Trial};

const SIZE: usize = 60;
/// A feature is missing if this many shaders with it are refused. Fewer may have met a bug.
const REFUSALS: usize = 3;
/// Not every small shader that may use a feature does.
const SEEDS: u64 = 100;

pub(crate) struct Probe<'a, 'b> {
    pub tester: &'a mut Tester<'b>,
    pub target: &'a ReadyTarget,
    pub validator: Option<&'a Validator>,
}

pub(crate) struct Probed {
    /// The verdict on the plainest of shaders.
    pub plainest: Verdict,
    /// What shaders for the target may use. `None` if it takes not even the plainest.
    pub features: Option<Features>,
    /// Each feature that it lacks, with the reason.
    pub missing: Vec<(Features, String)>,
    /// The probes that have met a bug.
    pub failures: Vec<(Arc<Original>, Verdict)>,
}

impl Probe<'_, '_> {
    pub(crate) fn run(&mut self, wanted: Features) -> Result<Probed, Halt> {
        let mut failures = Vec::new();
        let plainest = self.verdict_on(Features::empty(), &mut failures)?;
        let mut probed = Probed { plainest, features: None, missing: Vec::new(), failures };
        if is_refusal(&probed.plainest) {
            return Ok(probed);
        }
        let mut features = Features::empty();
        // The prerequisites of a feature come before it.
        for feature in wanted.iter() {
            if !features.contains(feature.prerequisites()) {
                continue;
            }
            let verdict = self.verdict_on(feature, &mut probed.failures)?;
            match verdict.problem().filter(|_| is_refusal(&verdict)) {
                Some(reason) => probed.missing.push((feature, reason)),
                None => features |= feature,
            }
        }
        Ok(Probed { features: Some(features), ..probed })
    }

    /// The first verdict that is no refusal, or else the last.
    fn verdict_on(
        &mut self,
        feature: Features,
        failures: &mut Vec<(Arc<Original>, Verdict)>,
    ) -> Result<Verdict, Halt> {
        let mut verdict = Verdict::Compiled(String::new());
        for shader in shaders_with(feature, self.validator).take(REFUSALS) {
            verdict = self.verdict(&shader)?;
            if is_refusal(&verdict) {
                continue;
            }
            if matches!(verdict, Verdict::Fails(_)) {
                failures.push((shader, verdict.clone()));
            }
            break;
        }
        Ok(verdict)
    }

    /// An old validator would blame the target for an output with a feature that it does not know.
    fn verdict(&mut self, shader: &Original) -> Result<Verdict, Halt> {
        let invalid = invalidity(shader.validator(), &shader.shader.module().to_bytes());
        if let Ok(Some(message)) = invalid {
            return Ok(Verdict::Unsupported(format!("this spirv-val rejects it: {message}")));
        }
        self.tester.run(Trial::of_original(shader, self.target))
    }
}

fn shaders_with(
    feature: Features,
    validator: Option<&Validator>,
) -> impl Iterator<Item = Arc<Original>> {
    let mut smith = Smith::default();
    smith.features = feature | feature.prerequisites();
    smith.favoured = feature;
    smith.size = SIZE;
    let shaders = (0..SEEDS).filter_map(move |seed| smith.generate(seed).ok());
    let name = format!("generated_with_{feature}");
    shaders
        .filter(move |shader| shader.features.contains(feature))
        .map(move |shader| original(shader, &name, validator))
}

fn is_refusal(verdict: &Verdict) -> bool {
    match verdict {
        Verdict::Unsupported(_) => true,
        Verdict::Fails(failure) => failure.signature.symptom == Symptom::Rejection,
        _ => false,
    }
}
