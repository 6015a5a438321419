//! The plain data that back ends take and give.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// A descriptor: its set, its binding, and its element if the binding is an array.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Slot {
    /// The descriptor set.
    pub set: u32,
    /// The binding in the set.
    pub binding: u32,
    /// The element of a descriptor array; 0 otherwise.
    pub element: u32,
}

/// Everything that one run needs, with nothing left to choose.
#[derive(Clone, Debug, Default, PartialEq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Setup {
    /// The name of the entry point; the first one if `None`.
    pub entry_point: Option<String>,
    /// The initial bytes of uniform and storage buffers.
    pub buffers: BTreeMap<Slot, Vec<u8>>,
    /// Sampled and storage images, texel buffers and input attachments.
    pub images: BTreeMap<Slot, Image>,
    /// Samplers. That of a combined image sampler has the slot of its image.
    pub samplers: BTreeMap<Slot, Sampler>,
    /// The bytes of the push constant block.
    pub push_constants: Vec<u8>,
    /// The bits of specialization constants by `SpecId`. Others keep their defaults.
    pub specializations: BTreeMap<u32, u64>,
    /// The number of workgroups of a compute shader.
    pub workgroups: [u32; 3],
    /// The width and height of a fragment shader's colour attachments, which start as zeros.
    pub target_size: [u32; 2],
    /// The format of each colour attachment, by location.
    pub target_formats: BTreeMap<u32, Format>,
    /// A fragment shader's inputs by location, at the three corners of a triangle that covers
    /// the target: clip positions (-1, -1), (3, -1) and (-1, 3), with z = 0 and w = 1. Flat
    /// inputs take the first corner.
    pub varyings: BTreeMap<u32, [Location; 3]>,
    /// The number of vertices that a vertex shader runs on.
    pub vertices: u32,
    /// A vertex shader's inputs by location, one for each vertex.
    pub attributes: BTreeMap<u32, Vec<Location>>,
}

/// The four 32-bit components of an interface location. A 64-bit value takes two, low word
/// first. A 16-bit value takes one, as the 32-bit float or integer of the same value.
pub type Location = [u32; 4];

/// The format of texels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
#[allow(missing_docs, reason = "the names are those of SPIR-V's image formats")]
pub enum Format {
    #[default]
    Rgba32f,
    Rgba32i,
    Rgba32ui,
    Rgba16f,
    Rgba8,
    Rg32f,
    Rg16f,
    R32f,
    R32i,
    R32ui,
    R16f,
    R8,
    Rgba16,
    Rg16,
    R16,
    Rg8,
    Rgb10A2,
    Rgba16Snorm,
    Rg16Snorm,
    R16Snorm,
    Rgba8Snorm,
    Rg8Snorm,
    R8Snorm,
    Rgba16i,
    Rgba8i,
    Rg32i,
    Rg16i,
    Rg8i,
    R16i,
    R8i,
    Rgba16ui,
    Rgba8ui,
    Rgb10a2ui,
    Rg32ui,
    Rg16ui,
    Rg8ui,
    R16ui,
    R8ui,
    R11fG11fB10f,
}

/// An image with one sample per texel.
#[derive(Clone, Debug, Default, PartialEq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Image {
    /// The format of the texels.
    pub format: Format,
    /// The width, height and depth of the first level.
    pub size: [u32; 3],
    /// The number of array layers. A cube takes six.
    pub layers: u32,
    /// The bytes of each mip level, tightly packed: x fastest, then y, then z or layer.
    pub levels: Vec<Vec<u8>>,
}

/// How an image is sampled. Depth comparisons are "less or equal".
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Sampler {
    /// Filter linearly, within and between levels, and do not take the nearest texel.
    pub linear: bool,
    /// Clamp coordinates to the edge, and do not repeat.
    pub clamp: bool,
}

/// What a run leaves behind.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Outputs {
    /// The final bytes of the writable buffers.
    pub buffers: BTreeMap<Slot, Vec<u8>>,
    /// The writable storage images and texel buffers.
    pub images: BTreeMap<Slot, Image>,
    /// The colour attachments, by location.
    pub attachments: BTreeMap<u32, Image>,
    /// A vertex shader's outputs by location, one for each vertex.
    pub vertex_outputs: BTreeMap<u32, Vec<Location>>,
    /// A vertex shader's position, one for each vertex.
    pub positions: Vec<Location>,
}
