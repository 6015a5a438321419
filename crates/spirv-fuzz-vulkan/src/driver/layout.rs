//! The layout of a pipeline's descriptors and push constants.

use ash::vk;

use super::scope::Scope;
use crate::outcome::Stop;
use crate::shader::{Shader, stage_flags};

pub(super) struct Layout {
    pub handle: vk::PipelineLayout,
    /// One for each set up to the last that is used.
    pub sets: Vec<vk::DescriptorSetLayout>,
}

impl Layout {
    pub(super) fn new(scope: &mut Scope<'_>, shader: &Shader<'_>) -> Result<Layout, Stop> {
        let count = shader.descriptors.last().map_or(0, |last| last.set + 1);
        let sets = (0..count).map(|set| set_layout(scope, shader, set));
        let sets = sets.collect::<Result<Vec<vk::DescriptorSetLayout>, Stop>>()?;
        let size = shader.push_constant_size as u32;
        let range = (size > 0).then_some(vk::PushConstantRange {
            stage_flags: stage_flags(shader.stage),
            offset: 0,
            size,
        });
        let info = vk::PipelineLayoutCreateInfo::default()
            .set_layouts(&sets)
            .push_constant_ranges(range.as_slice());
        let handle = unsafe { scope.device.create_pipeline_layout(&info, None) }?;
        Ok(Layout { handle: scope.own(handle, ash::Device::destroy_pipeline_layout), sets })
    }
}

fn set_layout(
    scope: &mut Scope<'_>,
    shader: &Shader<'_>,
    set: u32,
) -> Result<vk::DescriptorSetLayout, Stop> {
    let bindings =
        shader.descriptors.iter().filter(|descriptor| descriptor.set == set).map(|descriptor| {
            vk::DescriptorSetLayoutBinding::default()
                .binding(descriptor.binding)
                .descriptor_type(descriptor.kind)
                .descriptor_count(descriptor.count)
                .stage_flags(stage_flags(shader.stage))
        });
    let bindings: Vec<_> = bindings.collect();
    let info = vk::DescriptorSetLayoutCreateInfo::default().bindings(&bindings);
    let layout = unsafe { scope.device.create_descriptor_set_layout(&info, None) }?;
    Ok(scope.own(layout, ash::Device::destroy_descriptor_set_layout))
}
