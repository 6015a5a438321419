//! Pipelines, and the render pass that a graphics pipeline needs.

use std::collections::BTreeMap;
use std::ffi::CString;

use ash::vk;
use spirv_ir::Module;

use super::memory::Texture;
use super::scope::Scope;
use crate::Outcome;
use crate::outcome::Stop;
use crate::plan::{Plan, Stage};
use crate::vertex::vertex_shader;

pub(crate) fn stage_flags(plan: &Plan<'_>) -> vk::ShaderStageFlags {
    match plan.stage {
        Stage::Compute => vk::ShaderStageFlags::COMPUTE,
        Stage::Fragment => vk::ShaderStageFlags::FRAGMENT,
        Stage::Vertex => vk::ShaderStageFlags::VERTEX,
    }
}

/// A render pass of one subpass, with its framebuffer.
#[derive(Clone, Copy)]
pub(crate) struct Pass {
    pub handle: vk::RenderPass,
    pub framebuffer: vk::Framebuffer,
    pub area: vk::Rect2D,
    colour_count: u32,
}

impl Pass {
    pub(crate) fn new(
        scope: &mut Scope<'_>,
        [width, height]: [u32; 2],
        colours: &BTreeMap<u32, Texture>,
        inputs: &BTreeMap<u32, Texture>,
    ) -> Result<Pass, Stop> {
        let (device, layout) = (scope.device, vk::ImageLayout::GENERAL);
        let (mut attachments, mut views) = (Vec::new(), Vec::new());
        let [colours, inputs] = [colours, inputs].map(|textures| {
            let mut references = Vec::new();
            for (&index, texture) in textures {
                references.resize(
                    index as usize,
                    vk::AttachmentReference { attachment: vk::ATTACHMENT_UNUSED, layout },
                );
                references.push(vk::AttachmentReference { attachment: views.len() as u32, layout });
                views.push(texture.view);
                // The defaults load and store.
                let attachment =
                    vk::AttachmentDescription::default().samples(vk::SampleCountFlags::TYPE_1);
                attachments.push(
                    attachment.format(texture.format).initial_layout(layout).final_layout(layout),
                );
            }
            references
        });
        let subpass = [vk::SubpassDescription::default()
            .color_attachments(&colours)
            .input_attachments(&inputs)];
        let info =
            vk::RenderPassCreateInfo::default().attachments(&attachments).subpasses(&subpass);
        let handle = scope.own(
            unsafe { device.create_render_pass(&info, None) }?,
            ash::Device::destroy_render_pass,
        );
        let info = vk::FramebufferCreateInfo::default().render_pass(handle).attachments(&views);
        let info = info.width(width).height(height).layers(1);
        let framebuffer = scope.own(
            unsafe { device.create_framebuffer(&info, None) }?,
            ash::Device::destroy_framebuffer,
        );
        Ok(Pass {
            handle,
            framebuffer,
            area: vk::Extent2D { width, height }.into(),
            colour_count: colours.len() as u32,
        })
    }
}

pub(crate) fn create_layout(
    scope: &mut Scope<'_>,
    plan: &Plan<'_>,
    sets: &[vk::DescriptorSetLayout],
) -> Result<vk::PipelineLayout, Stop> {
    let size = plan.push_constants().len() as u32;
    let range = (size > 0).then_some(vk::PushConstantRange {
        stage_flags: stage_flags(plan),
        offset: 0,
        size,
    });
    let info = vk::PipelineLayoutCreateInfo::default()
        .set_layouts(sets)
        .push_constant_ranges(range.as_slice());
    Ok(scope.own(
        unsafe { scope.device.create_pipeline_layout(&info, None) }?,
        ash::Device::destroy_pipeline_layout,
    ))
}

fn refused(code: vk::Result) -> Stop {
    match code {
        vk::Result::ERROR_DEVICE_LOST => code.into(),
        _ => Stop::Outcome(Outcome::CompileError(format!("VK_{code:?}"))),
    }
}

fn create_module(scope: &mut Scope<'_>, module: &Module) -> Result<vk::ShaderModule, Stop> {
    let words = module.to_words();
    let info = vk::ShaderModuleCreateInfo::default().code(&words);
    let handle = unsafe { scope.device.create_shader_module(&info, None) }.map_err(refused)?;
    Ok(scope.own(handle, ash::Device::destroy_shader_module))
}

/// A graphics pipeline if there is a pass, and a compute pipeline if not.
pub(crate) fn create_pipeline(
    scope: &mut Scope<'_>,
    plan: &Plan<'_>,
    layout: vk::PipelineLayout,
    pass: Option<Pass>,
) -> Result<vk::Pipeline, Stop> {
    let (mut entries, mut data) = (Vec::new(), Vec::new());
    for (constant_id, size, bits) in plan.specializations() {
        entries.push(vk::SpecializationMapEntry { constant_id, offset: data.len() as u32, size });
        data.extend(bits.to_le_bytes());
    }
    let specialization = vk::SpecializationInfo::default().map_entries(&entries).data(&data);
    let name =
        CString::new(&*plan.interface.entry_point).expect("a SPIR-V string ends at its first nul");
    let mut stage = vk::PipelineShaderStageCreateInfo::default()
        .stage(stage_flags(plan))
        .module(create_module(scope, plan.module)?)
        .name(&name);
    if !entries.is_empty() {
        stage = stage.specialization_info(&specialization);
    }
    let created = match pass {
        None => {
            let info = vk::ComputePipelineCreateInfo::default().stage(stage).layout(layout);
            unsafe {
                scope.device.create_compute_pipelines(vk::PipelineCache::null(), &[info], None)
            }
        }
        Some(pass) => {
            let mut stages = vec![stage];
            if plan.stage == Stage::Fragment {
                let module = create_module(scope, &vertex_shader(plan))?;
                let vertex = vk::PipelineShaderStageCreateInfo::default()
                    .stage(vk::ShaderStageFlags::VERTEX);
                stages.insert(0, vertex.module(module).name(c"main"));
            }
            create_graphics(scope.device, plan, layout, pass, &stages)
        }
    };
    Ok(scope.own(created.map_err(|(_, code)| refused(code))?[0], ash::Device::destroy_pipeline))
}

fn create_graphics(
    device: &ash::Device,
    plan: &Plan<'_>,
    layout: vk::PipelineLayout,
    pass: Pass,
    stages: &[vk::PipelineShaderStageCreateInfo<'_>],
) -> Result<Vec<vk::Pipeline>, (Vec<vk::Pipeline>, vk::Result)> {
    let (mut bindings, mut attributes) = (Vec::new(), Vec::new());
    for (binding, (location, format, _)) in (0..).zip(plan.attributes()) {
        bindings.push(vk::VertexInputBindingDescription::default().binding(binding).stride(16));
        attributes.push(vk::VertexInputAttributeDescription {
            location,
            binding,
            format,
            offset: 0,
        });
    }
    let input = vk::PipelineVertexInputStateCreateInfo::default()
        .vertex_binding_descriptions(&bindings)
        .vertex_attribute_descriptions(&attributes);
    let assembly = vk::PipelineInputAssemblyStateCreateInfo::default()
        .topology(vk::PrimitiveTopology::TRIANGLE_LIST);
    let vk::Extent2D { width, height } = pass.area.extent;
    let viewports =
        [vk::Viewport::default().width(width as f32).height(height as f32).max_depth(1.0)];
    let scissors = [pass.area];
    let viewport =
        vk::PipelineViewportStateCreateInfo::default().viewports(&viewports).scissors(&scissors);
    let raster = vk::PipelineRasterizationStateCreateInfo::default()
        .rasterizer_discard_enable(plan.stage == Stage::Vertex)
        .line_width(1.0);
    let samples = vk::PipelineMultisampleStateCreateInfo::default()
        .rasterization_samples(vk::SampleCountFlags::TYPE_1);
    let mask = |location| {
        vk::PipelineColorBlendAttachmentState::default().color_write_mask(plan.write_mask(location))
    };
    let masks: Vec<_> = (0..pass.colour_count).map(mask).collect();
    let blend = vk::PipelineColorBlendStateCreateInfo::default().attachments(&masks);
    let info = vk::GraphicsPipelineCreateInfo::default()
        .stages(stages)
        .vertex_input_state(&input)
        .input_assembly_state(&assembly)
        .viewport_state(&viewport)
        .rasterization_state(&raster)
        .multisample_state(&samples)
        .color_blend_state(&blend)
        .layout(layout)
        .render_pass(pass.handle);
    unsafe { device.create_graphics_pipelines(vk::PipelineCache::null(), &[info], None) }
}
