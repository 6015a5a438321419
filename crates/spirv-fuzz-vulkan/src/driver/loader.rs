//! Finding and opening a device.

use ash::khr::portability_enumeration::NAME as PORTABILITY;
use ash::vk;

use super::adapter::{Adapter, NEWEST};
use crate::{Device, Error};

/// An instance. It lives as long as the worker does.
pub(crate) struct Loader {
    entry: &'static ash::Entry,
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
        let mut info = vk::InstanceCreateInfo::default().application_info(&application);
        // The loader hides drivers such as MoltenVK from a program that does not ask for them.
        let portability = [PORTABILITY.as_ptr()];
        let offered =
            unsafe { entry.enumerate_instance_extension_properties(None) }.unwrap_or_default();
        if offered.iter().any(|extension| extension.extension_name_as_c_str() == Ok(PORTABILITY)) {
            info = info.flags(vk::InstanceCreateFlags::ENUMERATE_PORTABILITY_KHR);
            info = info.enabled_extension_names(&portability);
        }
        let instance = unsafe { entry.create_instance(&info, None) }.map_err(failed)?;
        let mut physical = unsafe { instance.enumerate_physical_devices() }.map_err(failed)?;
        let properties = |device| unsafe { instance.get_physical_device_properties(device) };
        physical.retain(|&device| properties(device).api_version >= vk::API_VERSION_1_1);
        if physical.is_empty() {
            return Err(Error::NoDriver("no device has Vulkan 1.1".into()));
        }
        Ok(Loader { entry, instance, physical })
    }

    pub(crate) fn devices(&self) -> Vec<Device> {
        (0..self.physical.len()).map(|index| self.adapter(index).description).collect()
    }

    pub(crate) fn open(&self, wanted: Option<&str>) -> Result<Adapter, Error> {
        let wanted = wanted.unwrap_or("0");
        let devices = self.devices();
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
        Adapter::new(self.entry, self.instance.clone(), self.physical[index], index)
    }
}
