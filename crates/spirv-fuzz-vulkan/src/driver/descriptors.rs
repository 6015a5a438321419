//! The descriptor sets of a run, and the resources behind them.

use std::collections::BTreeMap;

use ash::vk;
use spirv_interp::interface::{ImageType, Sampler, Slot};
use spirv_ir::spirv::Dim;

use super::memory::{Buffer, Texture};
use super::pipeline::stage_flags;
use super::scope::Scope;
use crate::outcome::Stop;
use crate::plan::{Descriptor, Plan};

#[derive(Default)]
pub(crate) struct Resources {
    pub layouts: Vec<vk::DescriptorSetLayout>,
    pub sets: Vec<vk::DescriptorSet>,
    /// The memory of buffers and of texel buffers.
    pub buffers: BTreeMap<Slot, Buffer>,
    pub textures: BTreeMap<Slot, Texture>,
    /// By their index in the subpass.
    pub input_attachments: BTreeMap<u32, Texture>,
}

impl Resources {
    pub(crate) fn new(scope: &mut Scope<'_>, plan: &Plan<'_>) -> Result<Resources, Stop> {
        let mut resources = Resources::default();
        resources.allocate_sets(scope, plan)?;
        for descriptor in &plan.descriptors {
            for slot in descriptor.slots() {
                resources.bind(scope, plan, descriptor, slot)?;
            }
        }
        Ok(resources)
    }

    fn allocate_sets(&mut self, scope: &mut Scope<'_>, plan: &Plan<'_>) -> Result<(), Stop> {
        let (device, Some(last)) = (scope.device, plan.descriptors.last()) else { return Ok(()) };
        for set in 0..=last.set {
            let bindings = plan.descriptors.iter().filter(|descriptor| descriptor.set == set).map(
                |descriptor| {
                    vk::DescriptorSetLayoutBinding::default()
                        .binding(descriptor.binding)
                        .descriptor_type(descriptor.ty)
                        .descriptor_count(descriptor.count)
                        .stage_flags(stage_flags(plan))
                },
            );
            let bindings: Vec<_> = bindings.collect();
            let info = vk::DescriptorSetLayoutCreateInfo::default().bindings(&bindings);
            let layout = unsafe { device.create_descriptor_set_layout(&info, None) }?;
            self.layouts.push(scope.own(layout, ash::Device::destroy_descriptor_set_layout));
        }
        let sizes = plan
            .descriptors
            .iter()
            .map(|d| vk::DescriptorPoolSize { ty: d.ty, descriptor_count: d.count });
        let sizes: Vec<_> = sizes.collect();
        let info =
            vk::DescriptorPoolCreateInfo::default().max_sets(last.set + 1).pool_sizes(&sizes);
        let pool = scope.own(
            unsafe { device.create_descriptor_pool(&info, None) }?,
            ash::Device::destroy_descriptor_pool,
        );
        let info = vk::DescriptorSetAllocateInfo::default()
            .descriptor_pool(pool)
            .set_layouts(&self.layouts);
        self.sets = unsafe { device.allocate_descriptor_sets(&info) }?;
        Ok(())
    }

    fn bind(
        &mut self,
        scope: &mut Scope<'_>,
        plan: &Plan<'_>,
        descriptor: &Descriptor,
        slot: Slot,
    ) -> Result<(), Stop> {
        let device = scope.device;
        let write = vk::WriteDescriptorSet::default()
            .dst_set(self.sets[slot.set as usize])
            .dst_binding(slot.binding)
            .dst_array_element(slot.element)
            .descriptor_type(descriptor.ty);
        if descriptor.is_buffer() {
            let usage = vk::BufferUsageFlags::UNIFORM_BUFFER | vk::BufferUsageFlags::STORAGE_BUFFER;
            let buffer = scope.buffer(&plan.setup.buffers[&slot], usage)?;
            self.buffers.insert(slot, buffer);
            let info =
                [vk::DescriptorBufferInfo::default().buffer(buffer.handle).range(vk::WHOLE_SIZE)];
            unsafe { device.update_descriptor_sets(&[write.buffer_info(&info)], &[]) };
        } else if let Some(ImageType { dim: Dim::DimBuffer, storage, .. }) = descriptor.image {
            let view = [self.texel_buffer(scope, plan, descriptor, slot, storage)?];
            unsafe { device.update_descriptor_sets(&[write.texel_buffer_view(&view)], &[]) };
        } else {
            let mut info =
                vk::DescriptorImageInfo::default().image_layout(vk::ImageLayout::GENERAL);
            if let Some(ty) = &descriptor.image {
                info.image_view = self.texture(scope, plan, descriptor, slot, ty)?;
            }
            if descriptor.has_sampler() {
                info.sampler = sampler(scope, plan.setup.samplers[&slot], descriptor.compares)?;
            }
            unsafe { device.update_descriptor_sets(&[write.image_info(&[info])], &[]) };
        }
        Ok(())
    }

    fn texel_buffer(
        &mut self,
        scope: &mut Scope<'_>,
        plan: &Plan<'_>,
        descriptor: &Descriptor,
        slot: Slot,
        storage: bool,
    ) -> Result<vk::BufferView, Stop> {
        let (usage, feature) = if storage {
            (
                vk::BufferUsageFlags::STORAGE_TEXEL_BUFFER,
                vk::FormatFeatureFlags::STORAGE_TEXEL_BUFFER,
            )
        } else {
            (
                vk::BufferUsageFlags::UNIFORM_TEXEL_BUFFER,
                vk::FormatFeatureFlags::UNIFORM_TEXEL_BUFFER,
            )
        };
        let image = &plan.setup.images[&slot];
        let format = descriptor.format(image);
        scope.adapter.check_format(format, feature, true)?;
        let buffer = scope.buffer(&image.levels[0], usage)?;
        self.buffers.insert(slot, buffer);
        let info = vk::BufferViewCreateInfo::default()
            .buffer(buffer.handle)
            .format(format)
            .range(vk::WHOLE_SIZE);
        Ok(scope.own(
            unsafe { scope.device.create_buffer_view(&info, None) }?,
            ash::Device::destroy_buffer_view,
        ))
    }

    fn texture(
        &mut self,
        scope: &mut Scope<'_>,
        plan: &Plan<'_>,
        descriptor: &Descriptor,
        slot: Slot,
        ty: &ImageType,
    ) -> Result<vk::ImageView, Stop> {
        let image = &plan.setup.images[&slot];
        let format = descriptor.format(image);
        if plan.setup.samplers.get(&slot).is_some_and(|sampler| sampler.linear) {
            scope.adapter.check_format(
                format,
                vk::FormatFeatureFlags::SAMPLED_IMAGE_FILTER_LINEAR,
                false,
            )?;
        }
        let usage = match descriptor.ty {
            vk::DescriptorType::STORAGE_IMAGE => vk::ImageUsageFlags::STORAGE,
            vk::DescriptorType::INPUT_ATTACHMENT => vk::ImageUsageFlags::INPUT_ATTACHMENT,
            _ => vk::ImageUsageFlags::SAMPLED,
        };
        let texture = scope.texture(image, format, view_type(ty), usage)?;
        if let Some(first) = descriptor.input_attachment {
            self.input_attachments.insert(first + slot.element, texture.clone());
        }
        Ok(self.textures.entry(slot).or_insert(texture).view)
    }
}

fn view_type(ty: &ImageType) -> vk::ImageViewType {
    match (ty.dim, ty.arrayed) {
        (Dim::Dim1D, false) => vk::ImageViewType::TYPE_1D,
        (Dim::Dim1D, true) => vk::ImageViewType::TYPE_1D_ARRAY,
        (Dim::Dim3D, _) => vk::ImageViewType::TYPE_3D,
        (Dim::DimCube, false) => vk::ImageViewType::CUBE,
        (Dim::DimCube, true) => vk::ImageViewType::CUBE_ARRAY,
        (_, false) => vk::ImageViewType::TYPE_2D,
        (_, true) => vk::ImageViewType::TYPE_2D_ARRAY,
    }
}

fn sampler(scope: &mut Scope<'_>, sampler: Sampler, compares: bool) -> Result<vk::Sampler, Stop> {
    let (filter, mipmap) = if sampler.linear {
        (vk::Filter::LINEAR, vk::SamplerMipmapMode::LINEAR)
    } else {
        (vk::Filter::NEAREST, vk::SamplerMipmapMode::NEAREST)
    };
    let edge = if sampler.clamp {
        vk::SamplerAddressMode::CLAMP_TO_EDGE
    } else {
        vk::SamplerAddressMode::REPEAT
    };
    let info = vk::SamplerCreateInfo::default()
        .mag_filter(filter)
        .min_filter(filter)
        .mipmap_mode(mipmap)
        .address_mode_u(edge)
        .address_mode_v(edge)
        .address_mode_w(edge)
        .compare_enable(compares)
        .compare_op(vk::CompareOp::LESS_OR_EQUAL)
        .max_lod(vk::LOD_CLAMP_NONE);
    Ok(scope
        .own(unsafe { scope.device.create_sampler(&info, None) }?, ash::Device::destroy_sampler))
}
