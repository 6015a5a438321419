//! A run: a pipeline, with a setup that is known to provide all that it uses.

use ash::vk;
use spirv_interp::interface::{Format, Image, ImageType, Interface, Resource, Setup, Slot};
use spirv_ir::spirv::{Capability, Op};
use spirv_ir::{Module, OpInfo};

use crate::outcome::{Stop, misfit, unsupported};
use crate::pipeline::{ATTRIBUTE_BYTES, Colour, Pipeline, triangle, vulkan_format};
use crate::requirements::feature;
use crate::requirements::features::PORTABILITY;
use crate::shader::{Descriptor, Shader, Stage};

pub(crate) struct Plan<'a> {
    pub pipeline: Pipeline<'a>,
    pub setup: &'a Setup,
    pub interface: Interface,
    /// The module samples with depth comparisons.
    compares: bool,
}

impl<'a> Plan<'a> {
    /// A vertex shader must have the epilogue of a [`crate::capture::Capture`].
    pub(crate) fn new(module: &'a Module, setup: &'a Setup) -> Result<Plan<'a>, Stop> {
        let interface = Interface::new(module, setup)?;
        let pipeline = Pipeline::without_partners(Shader::new(module, setup)?)?;
        let compares = compares_depths(module, &interface)?;
        let mut plan = Plan { pipeline, setup, interface, compares };
        plan.check_stage()?;
        for descriptor in &plan.shader().descriptors {
            plan.check_images(descriptor)?;
            descriptor.slots().try_for_each(|slot| plan.check_slot(descriptor, slot))?;
        }
        plan.fit_pipeline()?;
        Ok(plan)
    }

    pub(crate) fn shader(&self) -> &Shader<'a> {
        &self.pipeline.shader
    }

    fn check_stage(&self) -> Result<(), Stop> {
        let shader = self.shader();
        let setup = self.setup;
        let pushed_bytes = self.interface.push_constants.as_ref().map_or(0, |block| block.size());
        if pushed_bytes > setup.push_constants.len() {
            return misfit("the push constants are missing or too short");
        }
        match shader.stage {
            Stage::Fragment if setup.target_size.contains(&0) => misfit("the target is empty"),
            Stage::Fragment if shader.outputs.iter().any(|output| output.is_second_source) => {
                unsupported("dual-source blending")
            }
            Stage::Fragment if shader.inputs.iter().any(|input| input.is_per_primitive) => {
                unsupported("inputs from a mesh shader")
            }
            _ => Ok(()),
        }
    }

    fn image_types(&self, descriptor: &Descriptor) -> impl Iterator<Item = &ImageType> {
        let slot = descriptor.slot(0);
        let bound = self.interface.bindings.iter().filter(move |binding| binding.holds(slot));
        bound.filter_map(|binding| binding.resource.image())
    }

    pub(crate) fn image_type(&self, descriptor: &Descriptor) -> Option<&ImageType> {
        self.image_types(descriptor).next()
    }

    /// Whether the shader samples it with depth comparisons.
    pub(crate) fn compares(&self, descriptor: &Descriptor) -> bool {
        self.compares && self.image_type(descriptor).is_some_and(|image| image.depth)
    }

    pub(crate) fn format(&self, descriptor: &Descriptor, slot: Slot) -> vk::Format {
        if self.compares(descriptor) {
            vk::Format::D32_SFLOAT
        } else {
            vulkan_format(self.setup.images[&slot].format)
        }
    }

    fn check_images(&self, descriptor: &Descriptor) -> Result<(), Stop> {
        let Some(first) = self.image_type(descriptor) else { return Ok(()) };
        if first.multisampled {
            unsupported("multisampled images")
        } else if self.image_types(descriptor).any(|other| other != first) {
            unsupported(format!("different images at {}", descriptor.slot(0)))
        } else {
            Ok(())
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
        match (self.image_type(descriptor), self.setup.images.get(&slot).filter(is_whole)) {
            (Some(_), None) => misfit(format!("the image at {slot} is missing or incomplete")),
            (Some(_), Some(image)) if self.compares(descriptor) && image.format != Format::R32f => {
                unsupported(format!("a depth comparison with the format {}", image.format))
            }
            _ => Ok(()),
        }
    }

    /// Gives the pipeline the state and the partner that the setup calls for.
    fn fit_pipeline(&mut self) -> Result<(), Stop> {
        let Pipeline { shader, requirements, partners, graphics } = &mut self.pipeline;
        requirements.require(feature!(
            PORTABILITY,
            PhysicalDevicePortabilitySubsetFeaturesKHR,
            events
        ));
        if self.compares {
            requirements.require(feature!(
                PORTABILITY,
                PhysicalDevicePortabilitySubsetFeaturesKHR,
                mutable_comparison_samplers
            ));
        }
        let Some(graphics) = graphics else { return Ok(()) };
        graphics.samples = vk::SampleCountFlags::TYPE_1;
        graphics.has_depth = false;
        let written = std::mem::take(&mut graphics.colours);
        if shader.stage == Stage::Vertex {
            graphics.topology = vk::PrimitiveTopology::POINT_LIST;
            graphics.discards = true;
            return Ok(());
        }
        partners.push(triangle(shader, &self.setup.varyings)?);
        graphics.size = self.setup.target_size;
        for (&location, &format) in &self.setup.target_formats {
            let mask = written.get(&location).map(|colour| colour.mask).unwrap_or_default();
            graphics.colours.insert(location, Colour { format: vulkan_format(format), mask });
        }
        for (index, slot) in input_attachments(shader) {
            let format = vulkan_format(self.setup.images[&slot].format);
            graphics.input_attachments.insert(index, format);
        }
        Ok(())
    }

    /// The colour attachments, by location.
    pub(crate) fn targets(&self) -> impl Iterator<Item = (u32, Format)> + '_ {
        let formats =
            self.setup.target_formats.iter().map(|(&location, &format)| (location, format));
        formats.filter(|_| self.shader().stage == Stage::Fragment)
    }

    /// The buffers that the shader may reach by their addresses.
    pub(crate) fn addressed(&self) -> impl Iterator<Item = Slot> + '_ {
        let has_addresses =
            self.shader().module.has_capability(Capability::PhysicalStorageBufferAddresses);
        self.setup
            .buffers
            .keys()
            .copied()
            .filter(move |slot| has_addresses && slot.address().is_some())
    }

    /// The bytes of the attribute at a location.
    pub(crate) fn attribute(&self, location: u32) -> Vec<u8> {
        let words = self.setup.attributes.get(&location).into_iter().flatten().flatten();
        let mut bytes: Vec<u8> = words.flat_map(|word| word.to_le_bytes()).collect();
        bytes.resize(ATTRIBUTE_BYTES * self.vertices() as usize, 0);
        bytes
    }

    /// The number of vertices to draw.
    pub(crate) fn vertices(&self) -> u32 {
        if self.shader().stage == Stage::Vertex { self.setup.vertices } else { 3 }
    }
}

/// The index in the subpass and the slot of each input attachment.
pub(crate) fn input_attachments<'a>(
    shader: &'a Shader<'_>,
) -> impl Iterator<Item = (u32, Slot)> + 'a {
    let attached = shader.descriptors.iter().filter_map(|descriptor| {
        let first = descriptor.input_attachment?;
        Some(descriptor.slots().map(move |slot| (first.saturating_add(slot.element), slot)))
    });
    attached.flatten()
}

/// The push constants of a setup that a shader can see, as whole words.
pub(crate) fn push_constants(shader: &Shader<'_>, setup: &Setup) -> Vec<u8> {
    let mut bytes = setup.push_constants.clone();
    bytes.resize(shader.push_constant_size, 0);
    bytes
}

/// Whether the module compares depths. Vulkan must be told which samplers do, and only a combined
/// image sampler's type says so.
fn compares_depths(module: &Module, interface: &Interface) -> Result<bool, Stop> {
    use Op::*;
    let compares = module.insts_by_age().map(|inst| module.op(inst)).any(|op| {
        op.is_within(ImageSampleDrefImplicitLod, ImageSampleDrefExplicitLod)
            || op.is_within(ImageSampleProjDrefImplicitLod, ImageSampleProjDrefExplicitLod)
            || op == ImageDrefGather
    });
    let resources = || interface.bindings.iter().map(|binding| &binding.resource);
    let is_declared =
        resources().any(|r| matches!(r, Resource::CombinedImageSampler(ty) if ty.depth));
    if compares && (!is_declared || resources().any(|resource| *resource == Resource::Sampler)) {
        return unsupported("a depth comparison other than through a combined shadow sampler");
    }
    Ok(compares)
}
