//! A physical device, and what it has.

use std::ffi::{CStr, CString};

use ash::vk;

use crate::Device;
use crate::outcome::{Stop, lacks};
use crate::requirements::features::PORTABILITY;
use crate::requirements::{Extension, Feature};

/// The newest minor version of Vulkan that this runner asks for.
pub(super) const NEWEST: u32 = 3;

pub(crate) struct Adapter {
    pub description: Device,
    pub(super) entry: &'static ash::Entry,
    pub(super) instance: ash::Instance,
    pub(super) physical: vk::PhysicalDevice,
    pub(super) minor_version: u32,
    pub(super) limits: vk::PhysicalDeviceLimits,
    pub(super) memory: vk::PhysicalDeviceMemoryProperties,
    extensions: Vec<CString>,
}

/// Any feature structure: a header and then flags. The largest has 55.
#[repr(C)]
pub(super) struct Flags {
    pub header: vk::BaseOutStructure<'static>,
    pub flags: [vk::Bool32; 64],
}

impl Flags {
    pub(super) fn new(s_type: vk::StructureType) -> Flags {
        Flags { header: vk::BaseOutStructure { s_type, ..Default::default() }, flags: [0; 64] }
    }
}

impl Adapter {
    pub(super) fn new(
        entry: &'static ash::Entry,
        instance: ash::Instance,
        physical: vk::PhysicalDevice,
        index: usize,
    ) -> Adapter {
        let properties = unsafe { instance.get_physical_device_properties(physical) };
        let extensions =
            unsafe { instance.enumerate_device_extension_properties(physical) }.unwrap_or_default();
        let extensions = extensions.iter().filter_map(|found| found.extension_name_as_c_str().ok());
        let text = |text: Result<&CStr, _>| text.unwrap_or_default().to_string_lossy().into_owned();
        let version = properties.api_version;
        let minor = vk::api_version_minor(version);
        let patch = vk::api_version_patch(version);
        let mut adapter = Adapter {
            description: Device {
                index,
                name: text(properties.device_name_as_c_str()),
                driver: format!("driver {:#x}", properties.driver_version),
                api_version: format!("{}.{minor}.{patch}", vk::api_version_major(version)),
                is_software: properties.device_type == vk::PhysicalDeviceType::CPU,
            },
            minor_version: minor.min(NEWEST),
            limits: properties.limits,
            memory: unsafe { instance.get_physical_device_memory_properties(physical) },
            extensions: extensions.map(CStr::to_owned).collect(),
            instance,
            physical,
            entry,
        };
        if adapter.has(Extension::core_in(2, c"VK_KHR_driver_properties")) {
            let driver: vk::PhysicalDeviceDriverProperties = adapter.properties();
            let parts = [driver.driver_name_as_c_str(), driver.driver_info_as_c_str()];
            adapter.description.driver = parts.map(text).join(" ");
        }
        adapter
    }

    pub(super) fn has(&self, extension: Extension) -> bool {
        self.minor_version >= extension.core_since
            || self.extensions.iter().any(|name| **name == *extension.name)
    }

    pub(super) fn has_feature(&self, feature: &Feature) -> bool {
        if !self.has(feature.extension) {
            return feature.extension == PORTABILITY;
        }
        let mut flags = Flags::new(feature.structure_type);
        let mut head = vk::PhysicalDeviceFeatures2::default();
        if feature.structure_type == head.s_type {
            // `Flags` is at least as large as the structure that its header names.
            let head = unsafe { &mut *(&raw mut flags).cast::<vk::PhysicalDeviceFeatures2>() };
            unsafe { self.instance.get_physical_device_features2(self.physical, head) };
        } else {
            head.p_next = (&raw mut flags).cast();
            unsafe { self.instance.get_physical_device_features2(self.physical, &mut head) };
        }
        flags.flags[feature.index] == vk::TRUE
    }

    pub(super) fn properties<T: vk::ExtendsPhysicalDeviceProperties2 + Default>(&self) -> T {
        let mut properties = T::default();
        let mut head = vk::PhysicalDeviceProperties2::default().push_next(&mut properties);
        unsafe { self.instance.get_physical_device_properties2(self.physical, &mut head) };
        properties
    }

    pub(super) fn check_format(
        &self,
        format: vk::Format,
        needed: vk::FormatFeatureFlags,
        in_buffer: bool,
    ) -> Result<(), Stop> {
        let has =
            unsafe { self.instance.get_physical_device_format_properties(self.physical, format) };
        let has = if in_buffer { has.buffer_features } else { has.optimal_tiling_features };
        if has.contains(needed) {
            Ok(())
        } else {
            lacks(format_args!("{:?} for the format {format:?}", needed & !has))
        }
    }

    pub(super) fn check_image(&self, info: &vk::ImageCreateInfo<'_>) -> Result<(), Stop> {
        let vk::ImageCreateInfo { format, image_type, tiling, usage, flags, extent, .. } = *info;
        let most = unsafe {
            self.instance.get_physical_device_image_format_properties(
                self.physical,
                format,
                image_type,
                tiling,
                usage,
                flags,
            )
        };
        let fits = most.is_ok_and(|most| {
            extent.width <= most.max_extent.width
                && extent.height <= most.max_extent.height
                && extent.depth <= most.max_extent.depth
                && info.array_layers <= most.max_array_layers
                && info.mip_levels <= most.max_mip_levels
        });
        if fits {
            Ok(())
        } else {
            lacks(format_args!("images of the format {format:?} with this shape"))
        }
    }
}
