//! Generated shaders for one target: what they may use, and which known bugs they keep clear of.

mod defuse;
mod probe;

use std::path::Path;
use std::sync::Arc;

use spirv_fuzz_oracle::{Expectation, Shader};
use spirv_fuzz_targets::{TargetSpec, Validator};
use spirv_interp::interface::Tolerance;
use spirv_smith::{Features, Generated, Smith};

use crate::Symptom;
use crate::cause::{Hazard, OperationIndex};
use crate::original::Original;
pub(crate) use defuse::defused;
pub(crate) use probe::{Probe, Probed};

/// What stands for all of them where shaders are listed.
pub(crate) const NAME: &str = "generated shaders";
/// A seed gives up on a hazard after this many shaders that have it.
const ATTEMPTS: u64 = 4;

/// A known way to a known bug.
#[derive(Clone)]
pub(crate) struct KnownHazard {
    pub hazard: Hazard,
    /// The name of the finding.
    pub finding: String,
    pub symptom: Symptom,
    /// Many shaders that have it fail. Any other says too little to steer by, or to explain a failure.
    pub is_sharp: bool,
}

/// How one shader is to be made for one target.
pub(crate) struct Recipe {
    pub target: usize,
    /// Its size, as a fraction of the usual.
    pub scale: f64,
    pub features: Features,
    pub hazards: Vec<KnownHazard>,
    /// It avoids the sharp hazards. One that does not shows whether their bugs are still there.
    pub is_steered: bool,
}

impl Recipe {
    /// The shader of a campaign's seed, and the features that it uses. Each target has its own, as related
    /// targets share many bugs. A target's name may hold a path, so it is its usage that counts.
    pub(crate) fn shader(
        &self,
        seed: u32,
        target: &TargetSpec,
        validator: Option<&Validator>,
    ) -> Result<(Arc<Original>, Features), spirv_smith::Error> {
        let mut smith = Smith::default();
        smith.features = self.features;
        smith.size = (smith.size as f64 * self.scale) as usize;
        let is_avoided = |known: &&KnownHazard| self.is_steered && known.is_sharp;
        let avoided: Vec<&Hazard> =
            self.hazards.iter().filter(is_avoided).map(|known| &known.hazard).collect();
        let usage = target.usage();
        let mut attempt = 0;
        loop {
            let salt = xxhash_rust::xxh3::xxh3_64_with_seed(usage.as_bytes(), attempt);
            let own_seed = (salt % 1000) << 32 | u64::from(seed);
            let shader = smith.generate_avoiding(own_seed, &|module, inst| {
                Hazard::is_key_of_any(&avoided, module, inst)
            })?;
            attempt += 1;
            let named = OperationIndex::new(&shader.module);
            if attempt == ATTEMPTS || !avoided.iter().any(|hazard| hazard.is_in(&named)) {
                let features = shader.features;
                return Ok((original(shader, &format!("generated_{seed}"), validator), features));
            }
        }
    }
}

pub(crate) fn any_shader() -> Result<Arc<Original>, spirv_smith::Error> {
    Ok(original(Smith::default().generate(0)?, NAME, None))
}

/// The validator runs only on those that fail, as it would take longer than most targets.
fn original(generated: Generated, name: &str, validator: Option<&Validator>) -> Arc<Original> {
    let has_scalar_layout = generated.features.contains(Features::SCALAR_LAYOUT);
    let version = generated.module.version();
    let rules = validator.map(|validator| validator.for_vulkan(version, has_scalar_layout));
    let expectation = Expectation::new(generated.module, Ok(generated.setup), Tolerance::default());
    let expectation = expectation.with_assessment(generated.assessment);
    Arc::new(Original::generated(Shader::new(Path::new(name), expectation, Vec::new()), rules))
}
