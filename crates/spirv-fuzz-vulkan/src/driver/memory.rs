//! Buffers and images, filled from the host and read back to it.

use ash::vk;
use spirv_interp::interface::Image;

use super::scope::{Scope, barrier};
use crate::outcome::{Stop, unsupported};
use crate::requirements::features::ADDRESSES;

/// A buffer that the host can see.
#[derive(Clone, Copy)]
pub(crate) struct Buffer {
    pub handle: vk::Buffer,
    mapped: *mut u8,
    length: usize,
}

impl Buffer {
    /// Taking the scope shows that the memory is still mapped.
    pub(crate) fn read(&self, _: &Scope<'_>) -> Vec<u8> {
        unsafe { std::slice::from_raw_parts(self.mapped, self.length) }.to_vec()
    }

    /// Replaces its contents by as many bytes.
    pub(crate) fn write(&self, _: &Scope<'_>, bytes: &[u8]) {
        unsafe { std::slice::from_raw_parts_mut(self.mapped, self.length) }.copy_from_slice(bytes);
    }

    pub(crate) fn address(&self, scope: &Scope<'_>) -> u64 {
        let info = vk::BufferDeviceAddressInfo::default().buffer(self.handle);
        if scope.adapter.minor_version >= ADDRESSES.core_since {
            return unsafe { scope.device.get_buffer_device_address(&info) };
        }
        let functions =
            ash::khr::buffer_device_address::Device::new(&scope.adapter.instance, scope.device);
        unsafe { functions.get_buffer_device_address(&info) }
    }
}

/// An image in the general layout, with a buffer through which all its levels pass.
#[derive(Clone)]
pub(crate) struct Texture {
    handle: vk::Image,
    pub view: vk::ImageView,
    pub staging: Buffer,
    range: vk::ImageSubresourceRange,
    regions: Vec<vk::BufferImageCopy>,
}

impl Texture {
    pub(crate) fn upload(&self, device: &ash::Device, commands: vk::CommandBuffer) {
        let general = vk::ImageLayout::GENERAL;
        let transition = vk::ImageMemoryBarrier::default()
            .image(self.handle)
            .subresource_range(self.range)
            .new_layout(general)
            .dst_access_mask(vk::AccessFlags::MEMORY_WRITE);
        barrier(device, commands, &[transition]);
        unsafe {
            device.cmd_copy_buffer_to_image(
                commands,
                self.staging.handle,
                self.handle,
                general,
                &self.regions,
            )
        };
    }

    pub(crate) fn download(&self, device: &ash::Device, commands: vk::CommandBuffer) {
        let general = vk::ImageLayout::GENERAL;
        unsafe {
            device.cmd_copy_image_to_buffer(
                commands,
                self.handle,
                general,
                self.staging.handle,
                &self.regions,
            )
        };
    }
}

impl Scope<'_> {
    fn allocate(
        &mut self,
        needs: vk::MemoryRequirements,
        flags: vk::MemoryPropertyFlags,
        has_address: bool,
    ) -> Result<vk::DeviceMemory, Stop> {
        let mut types = (0..).zip(self.adapter.memory.memory_types_as_slice());
        let fitting = types.find(|(index, ty)| {
            needs.memory_type_bits & (1 << index) != 0 && ty.property_flags.contains(flags)
        });
        let Some((index, _)) = fitting else {
            return unsupported("a device without suitable memory");
        };
        let mut info =
            vk::MemoryAllocateInfo::default().allocation_size(needs.size).memory_type_index(index);
        let mut address =
            vk::MemoryAllocateFlagsInfo::default().flags(vk::MemoryAllocateFlags::DEVICE_ADDRESS);
        if has_address {
            info = info.push_next(&mut address);
        }
        Ok(self.own(unsafe { self.device.allocate_memory(&info, None) }?, ash::Device::free_memory))
    }

    pub(crate) fn buffer(
        &mut self,
        bytes: &[u8],
        usage: vk::BufferUsageFlags,
    ) -> Result<Buffer, Stop> {
        let device = self.device;
        let info = vk::BufferCreateInfo::default().size(bytes.len().max(1) as u64).usage(usage);
        let handle =
            self.own(unsafe { device.create_buffer(&info, None) }?, ash::Device::destroy_buffer);
        let flags = vk::MemoryPropertyFlags::HOST_VISIBLE | vk::MemoryPropertyFlags::HOST_COHERENT;
        let needs = unsafe { device.get_buffer_memory_requirements(handle) };
        let has_address = usage.contains(vk::BufferUsageFlags::SHADER_DEVICE_ADDRESS);
        let memory = self.allocate(needs, flags, has_address)?;
        unsafe {
            device.bind_buffer_memory(handle, memory, 0)?;
            let mapped =
                device.map_memory(memory, 0, vk::WHOLE_SIZE, Default::default())?.cast::<u8>();
            mapped.copy_from_nonoverlapping(bytes.as_ptr(), bytes.len());
            Ok(Buffer { handle, mapped, length: bytes.len() })
        }
    }

    /// An image with memory, but no contents yet.
    fn image(
        &mut self,
        image: &Image,
        format: vk::Format,
        shape: vk::ImageViewType,
        usage: vk::ImageUsageFlags,
    ) -> Result<vk::Image, Stop> {
        use vk::ImageViewType as View;
        let device = self.device;
        let is_cube = [View::CUBE, View::CUBE_ARRAY].contains(&shape);
        let info = vk::ImageCreateInfo::default()
            .flags(if is_cube { vk::ImageCreateFlags::CUBE_COMPATIBLE } else { Default::default() })
            .image_type(match shape {
                View::TYPE_1D | View::TYPE_1D_ARRAY => vk::ImageType::TYPE_1D,
                View::TYPE_3D => vk::ImageType::TYPE_3D,
                _ => vk::ImageType::TYPE_2D,
            })
            .format(format)
            .extent(extent(image.size))
            .mip_levels(image.levels.len() as u32)
            .array_layers(image.layers)
            .samples(vk::SampleCountFlags::TYPE_1)
            .usage(usage | vk::ImageUsageFlags::TRANSFER_SRC | vk::ImageUsageFlags::TRANSFER_DST);
        self.adapter.check_image(&info)?;
        let handle =
            self.own(unsafe { device.create_image(&info, None) }?, ash::Device::destroy_image);
        let needs = unsafe { device.get_image_memory_requirements(handle) };
        let memory = self.allocate(needs, vk::MemoryPropertyFlags::empty(), false)?;
        unsafe { device.bind_image_memory(handle, memory, 0) }?;
        Ok(handle)
    }

    pub(crate) fn texture(
        &mut self,
        image: &Image,
        format: vk::Format,
        shape: vk::ImageViewType,
        usage: vk::ImageUsageFlags,
    ) -> Result<Texture, Stop> {
        use vk::ImageAspectFlags as Aspect;
        let device = self.device;
        let handle = self.image(image, format, shape, usage)?;
        let aspect = if format == vk::Format::D32_SFLOAT { Aspect::DEPTH } else { Aspect::COLOR };
        let range = vk::ImageSubresourceRange::default()
            .aspect_mask(aspect)
            .level_count(image.levels.len() as u32)
            .layer_count(image.layers);
        let info = vk::ImageViewCreateInfo::default()
            .image(handle)
            .view_type(shape)
            .format(format)
            .subresource_range(range);
        let view = self.own(
            unsafe { device.create_image_view(&info, None) }?,
            ash::Device::destroy_image_view,
        );
        let transfers = vk::BufferUsageFlags::TRANSFER_SRC | vk::BufferUsageFlags::TRANSFER_DST;
        let staging = self.buffer(&image.levels.concat(), transfers)?;
        Ok(Texture { handle, view, staging, range, regions: regions(image, aspect) })
    }
}

fn extent([width, height, depth]: [u32; 3]) -> vk::Extent3D {
    vk::Extent3D { width, height, depth }
}

fn regions(image: &Image, aspect: vk::ImageAspectFlags) -> Vec<vk::BufferImageCopy> {
    let regions = (0..image.levels.len()).map(|level| {
        let layers = vk::ImageSubresourceLayers::default()
            .aspect_mask(aspect)
            .mip_level(level as u32)
            .layer_count(image.layers);
        vk::BufferImageCopy::default()
            .buffer_offset(image.levels[..level].iter().map(|bytes| bytes.len() as u64).sum())
            .image_subresource(layers)
            .image_extent(extent(image.level_size(level)))
    });
    regions.collect()
}
