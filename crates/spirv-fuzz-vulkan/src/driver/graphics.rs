//! A render pass of one subpass, and a graphics pipeline for it.

use ash::vk;

use super::scope::Scope;
use crate::outcome::Stop;
use crate::pipeline::{ATTRIBUTE_BYTES, DEPTH_FORMAT, Graphics};

const LAYOUT: vk::ImageLayout = vk::ImageLayout::GENERAL;

/// What a call that creates pipelines gives.
pub(super) type Created = Result<Vec<vk::Pipeline>, (Vec<vk::Pipeline>, vk::Result)>;

/// Its attachments are the colours, then the inputs, then the depth.
pub(super) fn create_pass(
    scope: &mut Scope<'_>,
    graphics: &Graphics,
) -> Result<vk::RenderPass, Stop> {
    let mut formats = Vec::new();
    let colours = attach(
        &mut formats,
        graphics.colours.iter().map(|(&location, colour)| (location, colour.format)),
    );
    let inputs = attach(
        &mut formats,
        graphics.input_attachments.iter().map(|(&index, &format)| (index, format)),
    );
    for &format in &formats {
        scope.adapter.check_format(format, vk::FormatFeatureFlags::COLOR_ATTACHMENT, false)?;
    }
    let depth = attach(&mut formats, graphics.has_depth.then_some((0, DEPTH_FORMAT)));
    let mut subpass =
        vk::SubpassDescription::default().color_attachments(&colours).input_attachments(&inputs);
    if let Some(depth) = depth.first() {
        subpass = subpass.depth_stencil_attachment(depth);
    }
    // The defaults load and store.
    let plain = vk::AttachmentDescription::default()
        .samples(graphics.samples)
        .initial_layout(LAYOUT)
        .final_layout(LAYOUT);
    let attachments: Vec<_> = formats.into_iter().map(|format| plain.format(format)).collect();
    let subpasses = [subpass];
    let info = vk::RenderPassCreateInfo::default().attachments(&attachments).subpasses(&subpasses);
    let pass = unsafe { scope.device.create_render_pass(&info, None) }?;
    Ok(scope.own(pass, ash::Device::destroy_render_pass))
}

/// Adds attachments that have ascending indexes in the subpass, and gives the references to them.
fn attach(
    formats: &mut Vec<vk::Format>,
    wanted: impl IntoIterator<Item = (u32, vk::Format)>,
) -> Vec<vk::AttachmentReference> {
    let reference = |attachment| vk::AttachmentReference { attachment, layout: LAYOUT };
    let mut references = Vec::new();
    for (index, format) in wanted {
        references.resize(index as usize, reference(vk::ATTACHMENT_UNUSED));
        references.push(reference(formats.len() as u32));
        formats.push(format);
    }
    references
}

pub(super) fn area(graphics: &Graphics) -> vk::Rect2D {
    let [width, height] = graphics.size;
    vk::Extent2D { width, height }.into()
}

/// `info` has all but the fixed state.
pub(super) fn create(
    device: &ash::Device,
    graphics: &Graphics,
    info: vk::GraphicsPipelineCreateInfo<'_>,
) -> Created {
    let stride = ATTRIBUTE_BYTES as u32;
    let mut bindings = Vec::new();
    let mut attributes = Vec::new();
    for (binding, (&location, &format)) in (0..).zip(&graphics.attributes) {
        bindings.push(vk::VertexInputBindingDescription::default().binding(binding).stride(stride));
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
    let assembly = vk::PipelineInputAssemblyStateCreateInfo::default().topology(graphics.topology);
    let patches = vk::PipelineTessellationStateCreateInfo::default()
        .patch_control_points(graphics.patch_size);
    let [width, height] = graphics.size.map(|extent| extent as f32);
    let viewports = [vk::Viewport::default().width(width).height(height).max_depth(1.0)];
    let scissors = [area(graphics)];
    let viewport =
        vk::PipelineViewportStateCreateInfo::default().viewports(&viewports).scissors(&scissors);
    let raster = vk::PipelineRasterizationStateCreateInfo::default()
        .rasterizer_discard_enable(graphics.discards)
        .line_width(1.0);
    let samples =
        vk::PipelineMultisampleStateCreateInfo::default().rasterization_samples(graphics.samples);
    let depth = vk::PipelineDepthStencilStateCreateInfo::default()
        .depth_test_enable(graphics.has_depth)
        .depth_write_enable(graphics.has_depth)
        .depth_compare_op(vk::CompareOp::LESS);
    let masks = write_masks(graphics);
    let blend = vk::PipelineColorBlendStateCreateInfo::default().attachments(&masks);
    let info = info
        .vertex_input_state(&input)
        .input_assembly_state(&assembly)
        .tessellation_state(&patches)
        .viewport_state(&viewport)
        .rasterization_state(&raster)
        .multisample_state(&samples)
        .depth_stencil_state(&depth)
        .color_blend_state(&blend);
    unsafe { device.create_graphics_pipelines(vk::PipelineCache::null(), &[info], None) }
}

fn write_masks(graphics: &Graphics) -> Vec<vk::PipelineColorBlendAttachmentState> {
    let count = graphics.colours.keys().last().map_or(0, |last| last + 1);
    let mask =
        |location| graphics.colours.get(&location).map(|colour| colour.mask).unwrap_or_default();
    (0..count)
        .map(|location| {
            vk::PipelineColorBlendAttachmentState::default().color_write_mask(mask(location))
        })
        .collect()
}
