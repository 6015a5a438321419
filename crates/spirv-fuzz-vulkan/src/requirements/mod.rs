//! What a module needs from a device: features, extensions and subgroup operations.

mod block_layout;
mod declared;
pub(crate) mod features;
mod implied;

use ash::vk;

use crate::outcome::{Stop, unsupported};
use crate::shader::Shader;
pub(crate) use block_layout::shared_bytes;
use declared::Need;
pub(crate) use features::{Extension, Feature, feature};

/// What a device must have to be given a module. No more than this is enabled.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Requirements {
    pub features: Vec<Feature>,
    extensions: Vec<Extension>,
    pub subgroup_operations: vk::SubgroupFeatureFlags,
}

impl Requirements {
    pub(crate) fn new(shader: &Shader<'_>) -> Result<Requirements, Stop> {
        let mut requirements = Requirements::default();
        for &capability in shader.module.capabilities() {
            match declared::of_capability(capability) {
                Some(need) => requirements.add(need),
                None => return unsupported(format!("the capability {capability:?}")),
            }
        }
        for name in shader.module.extensions() {
            match declared::of_extension(name) {
                Some(need) => requirements.add(need),
                None => return unsupported(format!("the extension {}", name.escape_debug())),
            }
        }
        requirements.add(Need::Features(implied::features(shader)?));
        Ok(requirements)
    }

    fn add(&mut self, need: Need) {
        match need {
            Need::Features(features) => {
                features.into_iter().for_each(|feature| self.require(feature))
            }
            Need::Extension(extension) => self.extensions.push(extension),
            Need::Subgroup(operations) => self.subgroup_operations |= operations,
        }
    }

    pub(crate) fn require(&mut self, feature: Feature) {
        if !self.features.contains(&feature) {
            self.features.push(feature);
        }
    }

    /// All extensions, with those that bring the features and those that they need in turn.
    pub(crate) fn extensions(&self) -> Vec<Extension> {
        let direct = self.features.iter().map(|feature| &feature.extension).chain(&self.extensions);
        let mut all: Vec<Extension> = direct.flat_map(|extension| extension.closure()).collect();
        all.retain(|extension| ![features::CORE, features::PORTABILITY].contains(extension));
        all.sort_by_key(|extension| extension.name);
        all.dedup();
        all
    }
}
