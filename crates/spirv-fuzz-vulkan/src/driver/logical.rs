//! A logical device, with just what one pipeline needs.

use std::collections::BTreeMap;

use ash::vk;

use super::adapter::{Adapter, Flags};
use crate::outcome::{Stop, unsupported};
use crate::requirements::Requirements;
use crate::requirements::features::PORTABILITY;

pub(super) struct Logical {
    pub requirements: Requirements,
    pub device: ash::Device,
    pub family: u32,
}

impl Logical {
    pub(super) fn new(adapter: &Adapter, requirements: Requirements) -> Result<Logical, Stop> {
        let mut extensions = requirements.extensions();
        extensions.retain(|extension| adapter.minor_version < extension.core_since);
        // A device that has it must be opened with it.
        extensions.extend(adapter.has(PORTABILITY).then_some(PORTABILITY));
        let names: Vec<_> = extensions.iter().map(|extension| extension.name.as_ptr()).collect();

        let family = queue_family(adapter)?;
        let queues = [vk::DeviceQueueCreateInfo::default()
            .queue_family_index(family)
            .queue_priorities(&[1.0])];
        let mut info = vk::DeviceCreateInfo::default()
            .queue_create_infos(&queues)
            .enabled_extension_names(&names);
        let mut structures = BTreeMap::new();
        for feature in requirements.features.iter().filter(|feature| adapter.has(feature.extension))
        {
            let ty = feature.structure_type;
            structures.entry(ty).or_insert(Flags::new(ty)).flags[feature.index] = vk::TRUE;
        }
        for structure in structures.values_mut() {
            structure.header.p_next = info.p_next.cast_mut().cast();
            info.p_next = std::ptr::from_mut(structure).cast();
        }
        let device = unsafe { adapter.instance.create_device(adapter.physical, &info, None) }?;
        Ok(Logical { requirements, device, family })
    }
}

impl Drop for Logical {
    fn drop(&mut self) {
        unsafe { self.device.destroy_device(None) };
    }
}

fn queue_family(adapter: &Adapter) -> Result<u32, Stop> {
    let families =
        unsafe { adapter.instance.get_physical_device_queue_family_properties(adapter.physical) };
    let both = vk::QueueFlags::GRAPHICS | vk::QueueFlags::COMPUTE;
    match families.iter().position(|family| family.queue_flags.contains(both)) {
        Some(family) => Ok(family as u32),
        None => unsupported("a device without a queue for both graphics and compute"),
    }
}
