//! What a device makes of the pipeline state that is asked for.

use ash::vk;
use spirv_ir::spirv::Capability;

use super::adapter::Adapter;
use crate::PipelineState;
use crate::requirements::features::SIZE_CONTROL;
use crate::requirements::{Extension, Feature, feature};
use crate::shader::{Shader, stage_flags};

const ROBUSTNESS: Extension = Extension::new(c"VK_EXT_robustness2");

/// As much of the state as the device has for a shader.
#[derive(Default)]
pub(super) struct Granted {
    pub features: Vec<Feature>,
    pub subgroup_size: Option<u32>,
    pub stage_flags: vk::PipelineShaderStageCreateFlags,
    pub pipeline_flags: vk::PipelineCreateFlags,
}

impl Granted {
    pub(super) fn new(adapter: &Adapter, shader: &Shader<'_>, wanted: &[PipelineState]) -> Granted {
        let mut granted = Granted::default();
        if shader.module.has_capability(Capability::CooperativeMatrixKHR) {
            granted.stage_flags = vk::PipelineShaderStageCreateFlags::REQUIRE_FULL_SUBGROUPS;
        }
        for &state in wanted {
            match state {
                PipelineState::RobustAccess => {
                    granted.features.push(feature!(robust_buffer_access))
                }
                PipelineState::RobustAccess2 => granted.features.extend([
                    feature!(robust_buffer_access),
                    feature!(
                        ROBUSTNESS,
                        PhysicalDeviceRobustness2FeaturesEXT,
                        robust_buffer_access2
                    ),
                    feature!(
                        ROBUSTNESS,
                        PhysicalDeviceRobustness2FeaturesEXT,
                        robust_image_access2
                    ),
                ]),
                PipelineState::SmallSubgroups | PipelineState::LargeSubgroups => {
                    granted.require_size(adapter, shader, state)
                }
                PipelineState::NoOptimization => {
                    granted.pipeline_flags = vk::PipelineCreateFlags::DISABLE_OPTIMIZATION
                }
            }
        }
        granted.features.retain(|feature| adapter.has_feature(feature));
        granted
    }

    fn require_size(&mut self, adapter: &Adapter, shader: &Shader<'_>, state: PipelineState) {
        let control = feature!(
            SIZE_CONTROL,
            PhysicalDeviceSubgroupSizeControlFeatures,
            subgroup_size_control
        );
        // Cooperative matrices are checked against the usual size.
        if !adapter.has_feature(&control) || !self.stage_flags.is_empty() {
            return;
        }
        let has: vk::PhysicalDeviceSubgroupSizeControlProperties = adapter.properties();
        let size = if state == PipelineState::SmallSubgroups {
            has.min_subgroup_size
        } else {
            has.max_subgroup_size
        };
        let fits = shader.invocations()
            <= u64::from(size) * u64::from(has.max_compute_workgroup_subgroups);
        if fits && has.required_subgroup_size_stages.contains(stage_flags(shader.stage)) {
            self.features.push(control);
            self.subgroup_size = Some(size);
        }
    }
}
