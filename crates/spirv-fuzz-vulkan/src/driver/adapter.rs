//! Finding and opening a device.

use std::collections::BTreeMap;
use std::ffi::{CStr, CString};

use ash::vk;

use crate::features::{Extension, Feature, Requirements, WELCOME};
use crate::outcome::{Phase, Stop, unsupported};
use crate::plan::Plan;
use crate::{Device, Error, Outcome};

/// The newest minor version of Vulkan that this runner asks for.
const NEWEST: u32 = 3;

/// An instance. It lives as long as the worker does.
pub(crate) struct Loader {
    instance: ash::Instance,
    physical: Vec<vk::PhysicalDevice>,
}

impl Loader {
    pub(crate) fn new() -> Result<Loader, Error> {
        let failed = |code| Error::NoDriver(format!("VK_{code:?}"));
        let entry =
            unsafe { ash::Entry::load() }.map_err(|error| Error::NoDriver(error.to_string()))?;
        // The library must stay loaded for as long as any device is open.
        let entry = &*Box::leak(Box::new(entry));
        let application = vk::ApplicationInfo::default()
            .application_name(c"spirv-fuzz")
            .api_version(vk::make_api_version(0, 1, NEWEST, 0));
        let info = vk::InstanceCreateInfo::default().application_info(&application);
        let instance = unsafe { entry.create_instance(&info, None) }.map_err(failed)?;
        let mut physical = unsafe { instance.enumerate_physical_devices() }.map_err(failed)?;
        let properties = |device| unsafe { instance.get_physical_device_properties(device) };
        physical.retain(|&device| properties(device).api_version >= vk::API_VERSION_1_1);
        if physical.is_empty() {
            return Err(Error::NoDriver("no device has Vulkan 1.1".into()));
        }
        Ok(Loader { instance, physical })
    }

    pub(crate) fn devices(&self) -> Vec<Device> {
        (0..self.physical.len()).map(|index| self.adapter(index).description).collect()
    }

    pub(crate) fn open(&self, wanted: Option<&str>) -> Result<Adapter, Error> {
        let (wanted, devices) = (wanted.unwrap_or("0"), self.devices());
        // Lavapipe calls itself llvmpipe.
        let part = wanted.to_lowercase().replace("lavapipe", "llvmpipe");
        let matches = |device: &Device| match wanted.parse::<usize>() {
            Ok(index) => device.index == index,
            Err(_) => [&device.name, &device.driver]
                .iter()
                .any(|name| name.to_lowercase().contains(&part)),
        };
        match devices.iter().position(matches) {
            Some(index) => Ok(self.adapter(index)),
            None => Err(Error::NoSuchDevice { wanted: wanted.into(), devices }),
        }
    }

    fn adapter(&self, index: usize) -> Adapter {
        let (instance, physical) = (self.instance.clone(), self.physical[index]);
        let properties = unsafe { instance.get_physical_device_properties(physical) };
        let extensions =
            unsafe { instance.enumerate_device_extension_properties(physical) }.unwrap_or_default();
        let extensions = extensions.iter().filter_map(|found| found.extension_name_as_c_str().ok());
        let text = |text: Result<&CStr, _>| text.unwrap_or_default().to_string_lossy().into_owned();
        let version = properties.api_version;
        let (minor, patch) = (vk::api_version_minor(version), vk::api_version_patch(version));
        let mut adapter = Adapter {
            description: Device {
                index,
                name: text(properties.device_name_as_c_str()),
                driver: format!("driver {:#x}", properties.driver_version),
                api_version: format!("{}.{minor}.{patch}", vk::api_version_major(version)),
            },
            minor_version: minor.min(NEWEST),
            limits: properties.limits,
            memory: unsafe { instance.get_physical_device_memory_properties(physical) },
            extensions: extensions.map(CStr::to_owned).collect(),
            instance,
            physical,
            logical: None,
        };
        if adapter.has(Extension { name: c"VK_KHR_driver_properties", core_since: 2 }) {
            let driver: vk::PhysicalDeviceDriverProperties = adapter.properties();
            let parts = [driver.driver_name_as_c_str(), driver.driver_info_as_c_str()];
            adapter.description.driver = parts.map(text).join(" ");
        }
        adapter
    }
}

/// A physical device.
pub(crate) struct Adapter {
    pub description: Device,
    pub(super) instance: ash::Instance,
    pub(super) physical: vk::PhysicalDevice,
    pub(super) minor_version: u32,
    pub(super) limits: vk::PhysicalDeviceLimits,
    pub(super) memory: vk::PhysicalDeviceMemoryProperties,
    extensions: Vec<CString>,
    /// It is kept while shaders have the same requirements.
    logical: Option<Logical>,
}

pub(super) struct Logical {
    requirements: Requirements,
    pub device: ash::Device,
    pub family: u32,
}

impl Drop for Logical {
    fn drop(&mut self) {
        unsafe { self.device.destroy_device(None) };
    }
}

/// Any feature structure: a header and then flags. The largest has 55.
#[repr(C)]
struct Flags {
    header: vk::BaseOutStructure<'static>,
    flags: [vk::Bool32; 64],
}

impl Flags {
    fn new(s_type: vk::StructureType) -> Flags {
        Flags { header: vk::BaseOutStructure { s_type, ..Default::default() }, flags: [0; 64] }
    }
}

impl Adapter {
    pub(crate) fn run(&mut self, plan: &Plan<'_>, enter: &dyn Fn(Phase)) -> Result<Outcome, Stop> {
        self.check(plan)?;
        let logical =
            match self.logical.take().filter(|kept| kept.requirements == plan.requirements) {
                Some(kept) => kept,
                None => self.create_device(&plan.requirements)?,
            };
        let result = super::execute::execute(self, &logical, plan, enter);
        self.logical = Some(logical);
        result
    }

    pub(super) fn has(&self, extension: Extension) -> bool {
        self.minor_version >= extension.core_since
            || self.extensions.iter().any(|name| **name == *extension.name)
    }

    pub(super) fn has_feature(&self, feature: &Feature) -> bool {
        if !self.has(feature.extension) {
            return false;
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

    fn create_device(&self, requirements: &Requirements) -> Result<Logical, Stop> {
        let welcome = WELCOME.iter().filter(|feature| self.has_feature(feature));
        let mut extensions = requirements.extensions.clone();
        let mut structures = BTreeMap::new();
        for feature in requirements.features.iter().chain(welcome) {
            let ty = feature.structure_type;
            structures.entry(ty).or_insert(Flags::new(ty)).flags[feature.index] = vk::TRUE;
            extensions.push(feature.extension);
        }
        extensions.retain(|extension| self.minor_version < extension.core_since);
        extensions.sort_by_key(|extension| extension.name);
        extensions.dedup();
        let names: Vec<_> = extensions.iter().map(|extension| extension.name.as_ptr()).collect();

        let families =
            unsafe { self.instance.get_physical_device_queue_family_properties(self.physical) };
        let both = vk::QueueFlags::GRAPHICS | vk::QueueFlags::COMPUTE;
        let Some(family) = families.iter().position(|family| family.queue_flags.contains(both))
        else {
            return unsupported("a device without a queue for both graphics and compute");
        };
        let family = family as u32;
        let queues = [vk::DeviceQueueCreateInfo::default()
            .queue_family_index(family)
            .queue_priorities(&[1.0])];
        let mut info = vk::DeviceCreateInfo::default()
            .queue_create_infos(&queues)
            .enabled_extension_names(&names);
        for structure in structures.values_mut() {
            structure.header.p_next = info.p_next.cast_mut().cast();
            info.p_next = std::ptr::from_mut(structure).cast();
        }
        let device = unsafe { self.instance.create_device(self.physical, &info, None) }?;
        Ok(Logical { requirements: requirements.clone(), device, family })
    }
}
