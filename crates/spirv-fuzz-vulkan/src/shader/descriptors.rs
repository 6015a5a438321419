//! The bindings of a pipeline's layout.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry as Place;

use ash::vk::DescriptorType as Kind;
use spirv_interp::interface::{Entry, Slot};
use spirv_ir::spirv::{Decoration, Dim, Op, StorageClass};
use spirv_ir::{Id, Module};

use crate::outcome::{Stop, unsupported};

/// All variables that share a binding.
pub(crate) struct Descriptor {
    pub set: u32,
    pub binding: u32,
    pub count: u32,
    pub kind: Kind,
    pub writable: bool,
    /// The type of one descriptor in each of the variables.
    pub types: Vec<Id>,
    /// The index in the subpass of the first one, if they are input attachments.
    pub input_attachment: Option<u32>,
}

impl Descriptor {
    pub(crate) fn slots(&self) -> impl Iterator<Item = Slot> + '_ {
        (0..self.count).map(|element| self.slot(element))
    }

    pub(crate) fn slot(&self, element: u32) -> Slot {
        Slot { set: self.set, binding: self.binding, element }
    }

    pub(crate) fn is_buffer(&self) -> bool {
        [Kind::UNIFORM_BUFFER, Kind::STORAGE_BUFFER].contains(&self.kind)
    }

    pub(crate) fn has_sampler(&self) -> bool {
        [Kind::SAMPLER, Kind::COMBINED_IMAGE_SAMPLER].contains(&self.kind)
    }

    /// A sampler and an image may share a binding, which then combines them.
    fn absorb(&mut self, other: Descriptor) -> Result<(), Stop> {
        let combinable = [Kind::SAMPLER, Kind::SAMPLED_IMAGE, Kind::COMBINED_IMAGE_SAMPLER];
        if self.kind != other.kind {
            if !combinable.contains(&self.kind) || !combinable.contains(&other.kind) {
                return unsupported(format!("different descriptors at {}", self.slot(0)));
            }
            self.kind = Kind::COMBINED_IMAGE_SAMPLER;
        }
        self.count = self.count.max(other.count);
        self.writable |= other.writable;
        self.types.extend(other.types);
        Ok(())
    }
}

/// Those that an entry point uses, by set and binding.
pub(super) fn all(entry: &Entry<'_>) -> Result<Vec<Descriptor>, Stop> {
    use StorageClass::{StorageBuffer, Uniform, UniformConstant};
    let mut shared: BTreeMap<Slot, Descriptor> = BTreeMap::new();
    for &variable in &entry.used {
        let descriptor = match entry.module().value_pointer(variable) {
            Some((class @ (Uniform | UniformConstant | StorageBuffer), ty)) => {
                of_variable(entry, variable, class, ty)?
            }
            Some(_) => continue,
            None => return unsupported("a variable with an untyped pointer"),
        };
        match shared.entry(descriptor.slot(0)) {
            Place::Vacant(place) => _ = place.insert(descriptor),
            Place::Occupied(mut place) => place.get_mut().absorb(descriptor)?,
        }
    }
    Ok(shared.into_values().collect())
}

fn of_variable(
    entry: &Entry<'_>,
    variable: Id,
    class: StorageClass,
    ty: Id,
) -> Result<Descriptor, Stop> {
    let module = entry.module();
    let number = |kind| {
        module.decoration(variable, kind).and_then(<[u32]>::first).map_or(0, |&number| number)
    };
    let (element, count) = entry.descriptors(ty)?;
    let Some(kind) = kind_of(module, class, element) else {
        return unsupported(format!("a descriptor of the type {element}"));
    };
    Ok(Descriptor {
        set: number(Decoration::DescriptorSet),
        binding: number(Decoration::Binding),
        count,
        kind,
        writable: entry.is_writable(variable, element),
        types: vec![element],
        input_attachment: (kind == Kind::INPUT_ATTACHMENT)
            .then(|| number(Decoration::InputAttachmentIndex)),
    })
}

fn kind_of(module: &Module, class: StorageClass, ty: Id) -> Option<Kind> {
    const TEXELS: u32 = Dim::DimBuffer as u32;
    const SUBPASS: u32 = Dim::DimSubpassData as u32;
    /// The operand `Sampled` of an image that is used without a sampler.
    const STORAGE: u32 = 2;
    let inst = module.def(ty)?;
    Some(match (module.op(inst), module.operands(inst)) {
        (Op::TypeStruct, _) if class == StorageClass::StorageBuffer => Kind::STORAGE_BUFFER,
        (Op::TypeStruct, _) if module.has_decoration(ty, Decoration::BufferBlock) => {
            Kind::STORAGE_BUFFER
        }
        (Op::TypeStruct, _) if class == StorageClass::Uniform => Kind::UNIFORM_BUFFER,
        (Op::TypeSampler, _) => Kind::SAMPLER,
        (Op::TypeAccelerationStructureKHR, _) => Kind::ACCELERATION_STRUCTURE_KHR,
        (Op::TypeImage, &[_, SUBPASS, ..]) => Kind::INPUT_ATTACHMENT,
        (Op::TypeImage, &[_, TEXELS, _, _, _, STORAGE, ..]) => Kind::STORAGE_TEXEL_BUFFER,
        (Op::TypeImage, &[_, TEXELS, ..]) => Kind::UNIFORM_TEXEL_BUFFER,
        (Op::TypeImage, &[_, _, _, _, _, STORAGE, ..]) => Kind::STORAGE_IMAGE,
        (Op::TypeImage, _) => Kind::SAMPLED_IMAGE,
        (Op::TypeSampledImage, &[image]) => match kind_of(module, class, Id(image))? {
            Kind::SAMPLED_IMAGE => Kind::COMBINED_IMAGE_SAMPLER,
            other => other,
        },
        _ => return None,
    })
}
