//! The descriptor sets of a run, and the resources behind them.

use std::collections::BTreeMap;

use ash::vk;
use spirv_interp::interface::{ImageType, Outputs, Sampler, Slot};
use spirv_ir::spirv::Dim;

use super::layout::Layout;
use super::memory::{Buffer, Texture};
use super::scope::Scope;
use crate::outcome::{Stop, unsupported};
use crate::plan::{Plan, push_constants};
use crate::shader::Descriptor;

#[derive(Default)]
pub(super) struct Resources {
    pub sets: Vec<vk::DescriptorSet>,
    /// The memory of buffers, of texel buffers, and of buffers that have only an address.
    pub buffers: BTreeMap<Slot, Buffer>,
    pub textures: BTreeMap<Slot, Texture>,
    pub push_constants: Vec<u8>,
    addresses: Vec<Address>,
}

/// Where a buffer lies in a setup, and where on the device.
struct Address {
    in_setup: u64,
    on_device: u64,
    length: u64,
}

impl Resources {
    pub(super) fn new(
        scope: &mut Scope<'_>,
        plan: &Plan<'_>,
        layout: &Layout,
    ) -> Result<Resources, Stop> {
        let mut resources = Resources::default();
        resources.allocate_sets(scope, plan, layout)?;
        for descriptor in &plan.shader().descriptors {
            for slot in descriptor.slots() {
                resources.bind(scope, plan, descriptor, slot)?;
            }
        }
        resources.push_constants = push_constants(plan.shader(), plan.setup);
        resources.place_addressed(scope, plan)?;
        Ok(resources)
    }

    fn allocate_sets(
        &mut self,
        scope: &mut Scope<'_>,
        plan: &Plan<'_>,
        layout: &Layout,
    ) -> Result<(), Stop> {
        if layout.sets.is_empty() {
            return Ok(());
        }
        let size = |descriptor: &Descriptor| vk::DescriptorPoolSize {
            ty: descriptor.kind,
            descriptor_count: descriptor.count,
        };
        let sizes: Vec<_> = plan.shader().descriptors.iter().map(size).collect();
        let info = vk::DescriptorPoolCreateInfo::default()
            .max_sets(layout.sets.len() as u32)
            .pool_sizes(&sizes);
        let pool = unsafe { scope.device.create_descriptor_pool(&info, None) }?;
        let pool = scope.own(pool, ash::Device::destroy_descriptor_pool);
        let info = vk::DescriptorSetAllocateInfo::default()
            .descriptor_pool(pool)
            .set_layouts(&layout.sets);
        self.sets = unsafe { scope.device.allocate_descriptor_sets(&info) }?;
        Ok(())
    }

    /// Creates the buffers that have addresses, and makes all pointers in the inputs point to them.
    fn place_addressed(&mut self, scope: &mut Scope<'_>, plan: &Plan<'_>) -> Result<(), Stop> {
        for slot in plan.addressed() {
            let bytes = &plan.setup.buffers[&slot];
            let usage =
                vk::BufferUsageFlags::STORAGE_BUFFER | vk::BufferUsageFlags::SHADER_DEVICE_ADDRESS;
            let buffer = scope.buffer(bytes, usage)?;
            self.buffers.insert(slot, buffer);
            self.addresses.push(Address {
                in_setup: slot.address().unwrap_or_default(),
                on_device: buffer.address(scope),
                length: bytes.len() as u64,
            });
        }
        if self.addresses.is_empty() {
            return Ok(());
        }
        let moved = plan
            .interface
            .relocated(plan.setup, |pointer| self.moved(pointer, |at| (at.in_setup, at.on_device)));
        for (slot, bytes) in &moved.buffers {
            if let Some(buffer) = self.buffers.get(slot) {
                buffer.write(scope, bytes);
            }
        }
        self.push_constants = push_constants(plan.shader(), &moved);
        Ok(())
    }

    /// Gives the pointers in the outputs the addresses of the setup again.
    pub(super) fn restore_addresses(&self, plan: &Plan<'_>, outputs: &mut Outputs) {
        let back = |pointer| self.moved(pointer, |at| (at.on_device, at.in_setup));
        plan.interface.relocate_buffers(&mut outputs.buffers, &back);
    }

    /// A pointer into a buffer, or just past it, after that has moved from one start to another.
    fn moved(&self, pointer: u64, starts: fn(&Address) -> (u64, u64)) -> u64 {
        let inside = self.addresses.iter().filter_map(|address| {
            let (from, to) = starts(address);
            let offset = pointer.checked_sub(from).filter(|&offset| offset <= address.length)?;
            Some((offset, to))
        });
        inside.min().map_or(pointer, |(offset, to)| to + offset)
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
            .descriptor_type(descriptor.kind);
        if descriptor.is_buffer() {
            let usage = vk::BufferUsageFlags::UNIFORM_BUFFER | vk::BufferUsageFlags::STORAGE_BUFFER;
            let buffer = scope.buffer(&plan.setup.buffers[&slot], usage)?;
            self.buffers.insert(slot, buffer);
            let info =
                [vk::DescriptorBufferInfo::default().buffer(buffer.handle).range(vk::WHOLE_SIZE)];
            unsafe { device.update_descriptor_sets(&[write.buffer_info(&info)], &[]) };
        } else if let Some(&ImageType { dim: Dim::DimBuffer, storage, .. }) =
            plan.image_type(descriptor)
        {
            let view = [self.texel_buffer(scope, plan, descriptor, slot, storage)?];
            unsafe { device.update_descriptor_sets(&[write.texel_buffer_view(&view)], &[]) };
        } else {
            let mut info =
                vk::DescriptorImageInfo::default().image_layout(vk::ImageLayout::GENERAL);
            if let Some(ty) = plan.image_type(descriptor) {
                info.image_view = self.texture(scope, plan, descriptor, slot, ty)?;
            }
            if descriptor.has_sampler() {
                info.sampler =
                    sampler(scope, plan.setup.samplers[&slot], plan.compares(descriptor))?;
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
        let format = plan.format(descriptor, slot);
        scope.adapter.check_format(format, feature, true)?;
        if image.size[0] > scope.adapter.limits.max_texel_buffer_elements {
            return unsupported("a texel buffer beyond maxTexelBufferElements");
        }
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
        let format = plan.format(descriptor, slot);
        if plan.setup.samplers.get(&slot).is_some_and(|sampler| sampler.linear) {
            scope.adapter.check_format(
                format,
                vk::FormatFeatureFlags::SAMPLED_IMAGE_FILTER_LINEAR,
                false,
            )?;
        }
        let usage = match descriptor.kind {
            vk::DescriptorType::STORAGE_IMAGE => vk::ImageUsageFlags::STORAGE,
            vk::DescriptorType::INPUT_ATTACHMENT => vk::ImageUsageFlags::INPUT_ATTACHMENT,
            _ => vk::ImageUsageFlags::SAMPLED,
        };
        let texture = scope.texture(image, format, view_type(ty), usage)?;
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
