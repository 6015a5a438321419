//! Vulkan's names for the formats of an inputs file.

use ash::vk;
use spirv_interp::interface::Format;

pub(crate) fn vulkan_format(format: Format) -> vk::Format {
    match format {
        Format::Rgba32f => vk::Format::R32G32B32A32_SFLOAT,
        Format::Rg32f => vk::Format::R32G32_SFLOAT,
        Format::R32f => vk::Format::R32_SFLOAT,
        Format::Rgba16f => vk::Format::R16G16B16A16_SFLOAT,
        Format::Rg16f => vk::Format::R16G16_SFLOAT,
        Format::R16f => vk::Format::R16_SFLOAT,
        Format::R11fG11fB10f => vk::Format::B10G11R11_UFLOAT_PACK32,
        Format::Rgb10A2 => vk::Format::A2B10G10R10_UNORM_PACK32,
        Format::Rgb10a2ui => vk::Format::A2B10G10R10_UINT_PACK32,
        Format::Rgba16 => vk::Format::R16G16B16A16_UNORM,
        Format::Rg16 => vk::Format::R16G16_UNORM,
        Format::R16 => vk::Format::R16_UNORM,
        Format::Rgba8 => vk::Format::R8G8B8A8_UNORM,
        Format::Rg8 => vk::Format::R8G8_UNORM,
        Format::R8 => vk::Format::R8_UNORM,
        Format::Rgba16Snorm => vk::Format::R16G16B16A16_SNORM,
        Format::Rg16Snorm => vk::Format::R16G16_SNORM,
        Format::R16Snorm => vk::Format::R16_SNORM,
        Format::Rgba8Snorm => vk::Format::R8G8B8A8_SNORM,
        Format::Rg8Snorm => vk::Format::R8G8_SNORM,
        Format::R8Snorm => vk::Format::R8_SNORM,
        Format::Rgba32ui => vk::Format::R32G32B32A32_UINT,
        Format::Rg32ui => vk::Format::R32G32_UINT,
        Format::R32ui => vk::Format::R32_UINT,
        Format::Rgba16ui => vk::Format::R16G16B16A16_UINT,
        Format::Rg16ui => vk::Format::R16G16_UINT,
        Format::R16ui => vk::Format::R16_UINT,
        Format::Rgba8ui => vk::Format::R8G8B8A8_UINT,
        Format::Rg8ui => vk::Format::R8G8_UINT,
        Format::R8ui => vk::Format::R8_UINT,
        Format::Rgba32i => vk::Format::R32G32B32A32_SINT,
        Format::Rg32i => vk::Format::R32G32_SINT,
        Format::R32i => vk::Format::R32_SINT,
        Format::Rgba16i => vk::Format::R16G16B16A16_SINT,
        Format::Rg16i => vk::Format::R16G16_SINT,
        Format::R16i => vk::Format::R16_SINT,
        Format::Rgba8i => vk::Format::R8G8B8A8_SINT,
        Format::Rg8i => vk::Format::R8G8_SINT,
        Format::R8i => vk::Format::R8_SINT,
        // No device supports this, so the run ends as unsupported.
        _ => vk::Format::UNDEFINED,
    }
}
