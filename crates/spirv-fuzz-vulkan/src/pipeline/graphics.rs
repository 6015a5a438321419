//! The fixed state of a graphics pipeline.

use std::collections::BTreeMap;

use ash::vk::{self, PrimitiveTopology as Topology};
use spirv_interp::interface::{Format, Location, ScalarKind};
use spirv_ir::spirv::{BuiltIn, Capability, ExecutionMode};
use spirv_ir::{Id, NumericKind};

use super::formats::vulkan_format;
use crate::outcome::{Stop, unsupported};
use crate::shader::{Shader, Stage, scalars};

/// Every device has it.
pub(crate) const DEPTH_FORMAT: vk::Format = vk::Format::D16_UNORM;
/// What one vertex takes in the buffer of an attribute.
pub(crate) const ATTRIBUTE_BYTES: usize = size_of::<Location>();

pub(crate) struct Graphics {
    pub topology: Topology,
    pub patch_size: u32,
    /// The format of each location. Each has a buffer of its own.
    pub attributes: BTreeMap<u32, vk::Format>,
    /// Nothing is rasterized.
    pub discards: bool,
    pub size: [u32; 2],
    pub samples: vk::SampleCountFlags,
    /// By location.
    pub colours: BTreeMap<u32, Colour>,
    /// By their index in the subpass.
    pub input_attachments: BTreeMap<u32, vk::Format>,
    /// It tests and writes depths, as a driver may otherwise drop the code that computes them.
    pub has_depth: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Colour {
    pub format: vk::Format,
    /// The components that the shader has outputs for. Writing any other would make it undefined.
    pub mask: vk::ColorComponentFlags,
}

impl Graphics {
    /// The state under which all of a shader's code is needed.
    pub(super) fn new(shader: &Shader<'_>) -> Result<Graphics, Stop> {
        let colours = colours(shader);
        let is_float = |colour: &Colour| colour.format == vk::Format::R32G32B32A32_SFLOAT;
        // Not every device has integer attachments with several samples.
        let is_multisampled = wants_samples(shader) && colours.values().all(is_float);
        Ok(Graphics {
            topology: topology(shader),
            patch_size: patch_size(shader),
            attributes: attributes(shader)?,
            discards: false,
            size: [1, 1],
            samples: if is_multisampled {
                vk::SampleCountFlags::TYPE_4
            } else {
                vk::SampleCountFlags::TYPE_1
            },
            colours,
            input_attachments: input_attachments(shader),
            has_depth: shader.writes(BuiltIn::FragDepth),
        })
    }
}

fn topology(shader: &Shader<'_>) -> Topology {
    let has = |mode| shader.entry.mode(mode).is_some();
    match shader.stage {
        Stage::TessellationControl | Stage::TessellationEvaluation => Topology::PATCH_LIST,
        _ if has(ExecutionMode::InputPoints) => Topology::POINT_LIST,
        _ if has(ExecutionMode::InputLines) => Topology::LINE_LIST,
        _ if has(ExecutionMode::InputLinesAdjacency) => Topology::LINE_LIST_WITH_ADJACENCY,
        _ if has(ExecutionMode::InputTrianglesAdjacency) => Topology::TRIANGLE_LIST_WITH_ADJACENCY,
        _ => Topology::TRIANGLE_LIST,
    }
}

/// The vertices of a patch as a stage of tessellation gets it. GLSL declares the most that any
/// patch may have, which says nothing.
pub(super) fn patch_size(shader: &Shader<'_>) -> u32 {
    const MOST: u32 = 32;
    const USUAL: u32 = 4;
    let declared = shader.inputs.iter().filter_map(|input| input.vertices).min();
    declared.filter(|&length| length < MOST).unwrap_or(USUAL)
}

fn widest(kind: ScalarKind) -> vk::Format {
    vulkan_format(Format::widest(kind))
}

fn attributes(shader: &Shader<'_>) -> Result<BTreeMap<u32, vk::Format>, Stop> {
    let inputs = if shader.stage == Stage::Vertex { &shader.inputs[..] } else { &[] };
    if scalars(inputs).any(|input| input.scalar.bytes == 8) {
        return unsupported("64-bit vertex attributes");
    }
    Ok(scalars(inputs).map(|input| (input.location, widest(input.scalar.kind))).collect())
}

fn colours(shader: &Shader<'_>) -> BTreeMap<u32, Colour> {
    if shader.stage != Stage::Fragment {
        let partners =
            Colour { format: widest(ScalarKind::Float), mask: vk::ColorComponentFlags::RGBA };
        return BTreeMap::from([(0, partners)]);
    }
    let first_sources = shader.outputs.iter().filter(|port| !port.is_second_source);
    let mut colours: BTreeMap<u32, Colour> = BTreeMap::new();
    for output in first_sources.flat_map(|port| &port.variable.scalars) {
        let unwritten = Colour { format: widest(output.scalar.kind), mask: Default::default() };
        let colour = colours.entry(output.location).or_insert(unwritten);
        colour.mask |= vk::ColorComponentFlags::from_raw(1 << output.component);
    }
    colours
}

/// The operands of the image type of each input attachment, by its index.
fn subpass_images<'a>(shader: &'a Shader<'_>) -> impl Iterator<Item = (u32, &'a [u32])> {
    /// No device has as many, so the check of the limits fails without a list of them all.
    const TOO_MANY: u32 = 256;
    let images = shader.descriptors.iter().filter_map(|descriptor| {
        let first = descriptor.input_attachment?;
        let operands = shader.module.operands(shader.module.def(descriptor.types[0])?);
        let elements = 0..descriptor.count.min(TOO_MANY);
        Some(elements.map(move |element| (first.saturating_add(element), operands)))
    });
    images.flatten()
}

fn input_attachments(shader: &Shader<'_>) -> BTreeMap<u32, vk::Format> {
    let format =
        |texel: Id| match shader.module.numeric(texel).map(|shape| (shape.kind, shape.signed)) {
            Some((NumericKind::Int, true)) => widest(ScalarKind::Int),
            Some((NumericKind::Int, false)) => widest(ScalarKind::Uint),
            _ => widest(ScalarKind::Float),
        };
    subpass_images(shader).map(|(index, operands)| (index, format(Id(operands[0])))).collect()
}

fn wants_samples(shader: &Shader<'_>) -> bool {
    let is_multisampled = |image: &[u32]| matches!(image, [_, _, _, _, 1, ..]);
    let mut images = subpass_images(shader).peekable();
    match images.peek() {
        Some(_) => images.all(|(_, operands)| is_multisampled(operands)),
        None => shader.module.has_capability(Capability::SampleRateShading),
    }
}
