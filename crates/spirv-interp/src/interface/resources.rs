//! What a shader's descriptors hold.

use spirv_ir::spirv::{Decoration, Dim, ImageFormat, Op, StorageClass};
use spirv_ir::{Id, Module, Type};

use super::constants::{Constants, literal};
use super::error::{Result, unsupported};
use super::{Format, Layout, ScalarKind, ScalarType, Slot};

const MAX_ARRAY_LENGTH: u32 = 1024;

/// A variable that is backed by descriptors.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Binding {
    /// The `OpVariable`.
    pub id: Id,
    /// The name of the variable or else of its type, or nothing.
    pub name: String,
    /// The descriptor set.
    pub set: u32,
    /// The binding in the set.
    pub binding: u32,
    /// The number of descriptors. An array of open length has four.
    pub count: u32,
    /// Whether the variable is an array of descriptors.
    pub is_array: bool,
    /// Whether it is storage that is not decorated `NonWritable`.
    pub writable: bool,
    /// What each descriptor holds.
    pub resource: Resource,
}

/// What a descriptor holds.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Resource {
    /// A uniform buffer.
    UniformBuffer(Layout),
    /// A storage buffer, in either of the ways to declare one.
    StorageBuffer(Layout),
    /// An image, a texel buffer or an input attachment.
    Image(ImageType),
    /// An image with its sampler.
    CombinedImageSampler(ImageType),
    /// A sampler.
    Sampler,
}

/// An `OpTypeImage`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ImageType {
    /// What the shader reads and writes.
    pub kind: ScalarKind,
    /// The dimensionality.
    pub dim: Dim,
    /// It is declared to hold depths.
    pub depth: bool,
    /// It has layers.
    pub arrayed: bool,
    /// It has several samples per texel.
    pub multisampled: bool,
    /// It is used without a sampler.
    pub storage: bool,
    /// The format, if the shader declares one.
    pub format: Option<Format>,
}

impl Resource {
    /// The layout of a buffer.
    pub fn layout(&self) -> Option<&Layout> {
        match self {
            Resource::UniformBuffer(layout) | Resource::StorageBuffer(layout) => Some(layout),
            _ => None,
        }
    }

    /// The type of an image.
    pub fn image(&self) -> Option<&ImageType> {
        match self {
            Resource::Image(image) | Resource::CombinedImageSampler(image) => Some(image),
            _ => None,
        }
    }

    /// Whether it is or includes a sampler.
    pub fn has_sampler(&self) -> bool {
        matches!(self, Resource::Sampler | Resource::CombinedImageSampler(_))
    }
}

impl Binding {
    /// The length that a descriptor array has if the shader leaves it open.
    pub const OPEN_LENGTH: u32 = 4;

    pub(super) fn new(
        constants: &Constants<'_>,
        id: Id,
        class: StorageClass,
        ty: Id,
    ) -> Result<Binding> {
        let module = constants.module;
        let (element, count) = elements(constants, ty)?;
        if count > MAX_ARRAY_LENGTH {
            return unsupported(format!("an array of more than {MAX_ARRAY_LENGTH} descriptors"));
        }
        let resource = resource(constants, class, element)?;
        let name =
            [id, element].into_iter().filter_map(|id| module.name(id)).find(|n| !n.is_empty());
        Ok(Binding {
            id,
            name: name.unwrap_or_default(),
            set: literal(module, id, Decoration::DescriptorSet).unwrap_or(0),
            binding: literal(module, id, Decoration::Binding).unwrap_or(0),
            count,
            is_array: element != ty,
            writable: is_writable(module, id, element),
            resource,
        })
    }

    /// The slot of each descriptor.
    pub fn slots(&self) -> impl Iterator<Item = Slot> + '_ {
        (0..self.count).map(|element| Slot { set: self.set, binding: self.binding, element })
    }

    /// Whether a slot is one of [`Self::slots`].
    pub fn holds(&self, slot: Slot) -> bool {
        (self.set, self.binding) == (slot.set, slot.binding) && slot.element < self.count
    }
}

impl std::fmt::Display for Slot {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        if let Some(address) = self.address() {
            return write!(f, "address {address:#x}");
        }
        write!(f, "set {} binding {}", self.set, self.binding)?;
        if self.element > 0 { write!(f, " element {}", self.element) } else { Ok(()) }
    }
}

/// The type of each descriptor in a variable of a type, and their number.
pub(super) fn elements(constants: &Constants<'_>, ty: Id) -> Result<(Id, u32)> {
    Ok(match constants.module.ty(ty) {
        Type::Array(element, length) => (element, constants.count(length)?),
        Type::RuntimeArray(element) => (element, Binding::OPEN_LENGTH),
        _ => (ty, 1),
    })
}

/// Whether a variable is storage that is not decorated `NonWritable`.
pub(super) fn is_writable(module: &Module, variable: Id, element: Id) -> bool {
    let class = module.value_pointer(variable).map(|(class, _)| class);
    let is_open =
        |member| module.member_decoration(element, member, Decoration::NonWritable).is_none();
    let is_storage = match module.def_with(element, Op::TypeImage).map(|inst| module.operands(inst))
    {
        Some(&[_, dim, _, _, _, sampled, ..]) => sampled == 2 && dim != Dim::DimSubpassData as u32,
        _ => {
            let is_buffer = class == Some(StorageClass::StorageBuffer)
                || module.has_decoration(element, Decoration::BufferBlock);
            is_buffer && (0..module.component_count(element)).any(is_open)
        }
    };
    is_storage && !module.has_decoration(variable, Decoration::NonWritable)
}

fn resource(constants: &Constants<'_>, class: StorageClass, ty: Id) -> Result<Resource> {
    let module = constants.module;
    let Some(inst) = module.def(ty) else { return unsupported("a descriptor without a type") };
    Ok(match module.op(inst) {
        Op::TypeStruct if class != StorageClass::UniformConstant => {
            let layout = Layout::new(constants, ty)?;
            if class == StorageClass::Uniform && !module.has_decoration(ty, Decoration::BufferBlock)
            {
                Resource::UniformBuffer(layout)
            } else {
                Resource::StorageBuffer(layout)
            }
        }
        Op::TypeImage => Resource::Image(image_type(module, ty)?),
        Op::TypeSampledImage => {
            Resource::CombinedImageSampler(image_type(module, module.operand(inst, 0))?)
        }
        Op::TypeSampler => Resource::Sampler,
        op => return unsupported(format!("a descriptor of type Op{op:?}")),
    })
}

fn image_type(module: &Module, ty: Id) -> Result<ImageType> {
    let operands = module.def_with(ty, Op::TypeImage).map(|inst| module.operands(inst));
    let Some(&[texel, dim, depth, arrayed, multisampled, sampled, format, ..]) = operands else {
        return unsupported(format!("the image type {ty}"));
    };
    let texel = ScalarType::of(module, Id(texel)).filter(|scalar| scalar.bytes == 4);
    let (Some(ScalarType { kind, .. }), Some(dim)) = (texel, Dim::from_u32(dim)) else {
        return unsupported("an image whose texels are not 32-bit values");
    };
    let format = match ImageFormat::from_u32(format).unwrap_or(ImageFormat::Unknown) {
        ImageFormat::Unknown => None,
        declared => match Format::from_spirv(declared) {
            None => return unsupported(format!("the image format {declared:?}")),
            known => known,
        },
    };
    Ok(ImageType {
        kind,
        dim,
        depth: depth == 1,
        arrayed: arrayed == 1,
        multisampled: multisampled == 1,
        storage: sampled == 2,
        format,
    })
}
