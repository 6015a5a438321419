//! What a pipeline for a module consists of, whether a driver or an Amber script builds it.

use std::collections::BTreeMap;

use ash::vk;
use spirv_interp::interface::{
    self, Binding, Format, Image, ImageType, Interface, Resource, ScalarKind, Setup, Slot,
    StageVariable,
};
use spirv_ir::Module;
use spirv_ir::spirv::{Decoration, Dim, Op};

use crate::features::Requirements;
use crate::outcome::{Stop, misfit, unsupported};

/// A module with a setup that is known to provide all that it uses.
pub(crate) struct Plan<'a> {
    pub module: &'a Module,
    pub setup: &'a Setup,
    pub interface: Interface,
    pub stage: Stage,
    pub requirements: Requirements,
    /// One for each binding, in order.
    pub descriptors: Vec<Descriptor>,
}

/// The stages that have a pipeline here. The interpreter may come to run more.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stage {
    Compute,
    Fragment,
    Vertex,
}

/// All variables that share a binding.
pub(crate) struct Descriptor {
    pub set: u32,
    pub binding: u32,
    pub count: u32,
    pub ty: vk::DescriptorType,
    pub writable: bool,
    pub image: Option<ImageType>,
    /// The shader samples it with depth comparisons.
    pub compares: bool,
    pub input_attachment: Option<u32>,
}

impl Descriptor {
    pub(crate) fn slots(&self) -> impl Iterator<Item = Slot> + '_ {
        (0..self.count).map(|element| Slot { set: self.set, binding: self.binding, element })
    }

    pub(crate) fn is_buffer(&self) -> bool {
        [vk::DescriptorType::UNIFORM_BUFFER, vk::DescriptorType::STORAGE_BUFFER].contains(&self.ty)
    }

    pub(crate) fn has_sampler(&self) -> bool {
        [vk::DescriptorType::SAMPLER, vk::DescriptorType::COMBINED_IMAGE_SAMPLER].contains(&self.ty)
    }

    pub(crate) fn format(&self, image: &Image) -> vk::Format {
        if self.compares { vk::Format::D32_SFLOAT } else { vulkan_format(image.format) }
    }
}

impl<'a> Plan<'a> {
    pub(crate) fn new(module: &'a Module, setup: &'a Setup) -> Result<Plan<'a>, Stop> {
        let mut interface = Interface::new(module, setup)?;
        let stage = match interface.stage {
            interface::Stage::Compute => Stage::Compute,
            interface::Stage::Fragment => Stage::Fragment,
            interface::Stage::Vertex => Stage::Vertex,
            other => return unsupported(format!("the {other:?} stage")),
        };
        interface.inputs = listed_inputs(module, setup)?;
        let requirements = Requirements::new(module, &interface)?;
        let compares = compares_depths(module, &interface)?;
        let mut shared: BTreeMap<(u32, u32), Vec<&Binding>> = BTreeMap::new();
        for binding in &interface.bindings {
            shared.entry((binding.set, binding.binding)).or_default().push(binding);
        }
        let descriptors = shared.values().map(|bindings| descriptor(module, bindings, compares));
        let descriptors = descriptors.collect::<Result<_, _>>()?;
        let plan = Plan { module, setup, interface, stage, requirements, descriptors };
        plan.check_stage()?;
        for descriptor in &plan.descriptors {
            descriptor.slots().try_for_each(|slot| plan.check_slot(descriptor, slot))?;
        }
        Ok(plan)
    }

    fn check_stage(&self) -> Result<(), Stop> {
        let Plan { module, setup, interface, .. } = self;
        if interface
            .push_constants
            .as_ref()
            .is_some_and(|block| block.size() > setup.push_constants.len())
        {
            return misfit("the push constants are missing or too short");
        }
        let is_second_source =
            |output: &StageVariable| module.decoration(output.id, Decoration::Index) == Some(&[1]);
        let mut inputs = interface.inputs.iter().flat_map(|input| &input.scalars);
        match self.stage {
            Stage::Fragment if setup.target_size.contains(&0) => misfit("the target is empty"),
            Stage::Fragment if interface.outputs.iter().any(is_second_source) => {
                unsupported("dual-source blending")
            }
            Stage::Vertex if inputs.any(|input| input.scalar.bytes == 8) => {
                unsupported("64-bit vertex attributes")
            }
            _ => Ok(()),
        }
    }

    fn check_slot(&self, descriptor: &Descriptor, slot: Slot) -> Result<(), Stop> {
        let length = self.setup.buffers.get(&slot).map(Vec::len);
        let bound = self.interface.bindings.iter().filter(|binding| binding.holds(slot));
        let needed = bound.filter_map(|binding| Some(binding.resource.layout()?.size())).max();
        if length < needed {
            return misfit(format!("the buffer at {slot} is missing or too short"));
        }
        if descriptor.has_sampler() && !self.setup.samplers.contains_key(&slot) {
            return misfit(format!("the sampler at {slot} is missing"));
        }
        let is_whole = |image: &&Image| {
            let mut levels = image.levels.iter().enumerate();
            !image.levels.is_empty()
                && levels.all(|(level, bytes)| bytes.len() == image.level_bytes(level))
        };
        match (descriptor.image, self.setup.images.get(&slot).filter(is_whole)) {
            (Some(_), None) => misfit(format!("the image at {slot} is missing or incomplete")),
            (Some(_), Some(image)) if descriptor.compares && image.format != Format::R32f => {
                unsupported(format!("a depth comparison with the format {}", image.format))
            }
            _ => Ok(()),
        }
    }

    /// The push constants that the shader can see, as whole words.
    pub(crate) fn push_constants(&self) -> Vec<u8> {
        let size = self.interface.push_constants.as_ref().map_or(0, |block| block.size());
        let mut bytes = self.setup.push_constants[..size].to_vec();
        bytes.resize(size.next_multiple_of(4), 0);
        bytes
    }

    /// The id, size and bits of each specialization that the module has a constant for.
    pub(crate) fn specializations(&self) -> impl Iterator<Item = (u32, usize, u64)> + '_ {
        self.setup.specializations.iter().filter_map(|(&id, &bits)| {
            let constant =
                self.interface.spec_constants.iter().find(|constant| constant.spec_id == id)?;
            Some((id, constant.scalar.bytes, bits))
        })
    }

    /// The colour attachments, by location.
    pub(crate) fn targets(&self) -> impl Iterator<Item = (u32, Format)> + '_ {
        let formats =
            self.setup.target_formats.iter().map(|(&location, &format)| (location, format));
        formats.filter(|_| self.stage == Stage::Fragment)
    }

    /// The components of an attachment that the shader has outputs for. Writing any other would
    /// make it undefined.
    pub(crate) fn write_mask(&self, location: u32) -> vk::ColorComponentFlags {
        let scalars = self.interface.outputs.iter().flat_map(|output| &output.scalars);
        let components = scalars
            .filter(|scalar| scalar.location == location)
            .map(|scalar| 1 << scalar.component);
        vk::ColorComponentFlags::from_raw(components.fold(0, |mask, bit| mask | bit))
    }

    /// The location, format and bytes of each attribute of a vertex shader.
    pub(crate) fn attributes(&self) -> Vec<(u32, vk::Format, Vec<u8>)> {
        let inputs = if self.stage == Stage::Vertex { &self.interface.inputs[..] } else { &[] };
        let attributes =
            StageVariable::by_location(inputs).into_iter().map(|(location, scalars)| {
                let format = match scalars[0].scalar.kind {
                    ScalarKind::Float => vk::Format::R32G32B32A32_SFLOAT,
                    ScalarKind::Int => vk::Format::R32G32B32A32_SINT,
                    _ => vk::Format::R32G32B32A32_UINT,
                };
                let words = self.setup.attributes.get(&location).into_iter().flatten().flatten();
                let mut bytes: Vec<u8> = words.flat_map(|word| word.to_le_bytes()).collect();
                bytes.resize(16 * self.vertices() as usize, 0);
                (location, format, bytes)
            });
        attributes.collect()
    }

    /// The number of vertices to draw: at least a triangle.
    pub(crate) fn vertices(&self) -> u32 {
        if self.stage == Stage::Vertex { self.setup.vertices.max(3) } else { 3 }
    }
}

/// A pipeline must feed every input that the entry point lists, whether or not it is read.
fn listed_inputs(module: &Module, setup: &Setup) -> Result<Vec<StageVariable>, Stop> {
    let Interface { entry_point, mut inputs, .. } = Interface::declared(module, setup)?;
    let entry = module.entry_points().find(|entry| entry.name() == entry_point);
    inputs.retain(|input| entry.is_some_and(|entry| entry.interface.contains(&input.id)));
    Ok(inputs)
}

/// Whether the module compares depths. Vulkan must be told which samplers do, and only a combined
/// image sampler's type says so.
fn compares_depths(module: &Module, interface: &Interface) -> Result<bool, Stop> {
    use Op::*;
    let compares = module.insts_by_age().any(|inst| {
        matches!(
            module.op(inst),
            ImageSampleDrefImplicitLod
                | ImageSampleDrefExplicitLod
                | ImageSampleProjDrefImplicitLod
                | ImageSampleProjDrefExplicitLod
                | ImageDrefGather
        )
    });
    let resources = || interface.bindings.iter().map(|binding| &binding.resource);
    let is_declared =
        resources().any(|r| matches!(r, Resource::CombinedImageSampler(ty) if ty.depth));
    if compares && (!is_declared || resources().any(|resource| *resource == Resource::Sampler)) {
        return unsupported("a depth comparison other than through a combined shadow sampler");
    }
    Ok(compares)
}

fn descriptor(module: &Module, bindings: &[&Binding], compares: bool) -> Result<Descriptor, Stop> {
    use vk::DescriptorType as Type;
    let first = bindings[0];
    let types = bindings.iter().map(|binding| descriptor_type(&binding.resource));
    let types = types.collect::<Result<Vec<Type>, Stop>>()?;
    let images: Vec<ImageType> =
        bindings.iter().filter_map(|binding| binding.resource.image().copied()).collect();
    let combinable = [Type::SAMPLER, Type::SAMPLED_IMAGE, Type::COMBINED_IMAGE_SAMPLER];
    let same_image = images.iter().all(|image| *image == images[0]);
    let ty = if same_image && types.iter().all(|&ty| ty == types[0]) {
        types[0]
    } else if same_image && types.iter().all(|ty| combinable.contains(ty)) {
        Type::COMBINED_IMAGE_SAMPLER
    } else {
        return unsupported(format!(
            "different descriptors at set {} binding {}",
            first.set, first.binding
        ));
    };
    let image = images.first().copied();
    let index = module
        .decoration(first.id, Decoration::InputAttachmentIndex)
        .and_then(|words| words.first());
    Ok(Descriptor {
        set: first.set,
        binding: first.binding,
        count: bindings.iter().map(|binding| binding.count).max().unwrap_or(1),
        ty,
        writable: bindings.iter().any(|binding| binding.writable),
        image,
        compares: compares && image.is_some_and(|image| image.depth),
        input_attachment: (ty == Type::INPUT_ATTACHMENT).then(|| index.copied().unwrap_or(0)),
    })
}

fn descriptor_type(resource: &Resource) -> Result<vk::DescriptorType, Stop> {
    use vk::DescriptorType as Type;
    Ok(match (resource, resource.image()) {
        (Resource::UniformBuffer(_), _) => Type::UNIFORM_BUFFER,
        (Resource::StorageBuffer(_), _) => Type::STORAGE_BUFFER,
        (Resource::Sampler, _) => Type::SAMPLER,
        (_, None) => return unsupported("a descriptor of an unknown kind"),
        (_, Some(image)) if image.multisampled => return unsupported("multisampled images"),
        (_, Some(image)) => match (image.dim, image.storage) {
            (Dim::DimSubpassData, _) => Type::INPUT_ATTACHMENT,
            (Dim::DimBuffer, true) => Type::STORAGE_TEXEL_BUFFER,
            (Dim::DimBuffer, false) => Type::UNIFORM_TEXEL_BUFFER,
            (_, true) => Type::STORAGE_IMAGE,
            _ if resource.has_sampler() => Type::COMBINED_IMAGE_SAMPLER,
            _ => Type::SAMPLED_IMAGE,
        },
    })
}

pub(crate) fn vulkan_format(format: Format) -> vk::Format {
    match format {
        Format::Rgba32f => vk::Format::R32G32B32A32_SFLOAT,
        Format::Rgba32i => vk::Format::R32G32B32A32_SINT,
        Format::Rgba32ui => vk::Format::R32G32B32A32_UINT,
        Format::Rgba16f => vk::Format::R16G16B16A16_SFLOAT,
        Format::Rgba8 => vk::Format::R8G8B8A8_UNORM,
        Format::Rg32f => vk::Format::R32G32_SFLOAT,
        Format::Rg16f => vk::Format::R16G16_SFLOAT,
        Format::R32f => vk::Format::R32_SFLOAT,
        Format::R32i => vk::Format::R32_SINT,
        Format::R32ui => vk::Format::R32_UINT,
        Format::R16f => vk::Format::R16_SFLOAT,
        Format::R8 => vk::Format::R8_UNORM,
        // No device supports this, so the run ends as unsupported.
        _ => vk::Format::UNDEFINED,
    }
}
