//! The names of Vulkan's extensions and features.

use std::ffi::CStr;

use ash::vk;

/// A device extension.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Extension {
    pub name: &'static CStr,
    /// The minor version of Vulkan that includes it.
    pub core_since: u32,
    /// Those that must be enabled with it.
    pub needs: &'static [Extension],
}

impl Extension {
    pub(crate) const fn core_in(core_since: u32, name: &'static CStr) -> Extension {
        Extension { name, core_since, needs: &[] }
    }

    /// One that no version up to 1.3 includes.
    pub(crate) const fn new(name: &'static CStr) -> Extension {
        Extension::core_in(u32::MAX, name)
    }

    pub(crate) const fn with(self, needs: &'static [Extension]) -> Extension {
        Extension { needs, ..self }
    }

    /// Itself, and all that it needs.
    pub(crate) fn closure(self) -> Vec<Extension> {
        self.needs.iter().flat_map(|needed| needed.closure()).chain([self]).collect()
    }
}

/// Vulkan 1.1, which every device here has.
pub(crate) const CORE: Extension = Extension::core_in(1, c"");
pub(crate) const ADDRESSES: Extension = Extension::core_in(2, c"VK_KHR_buffer_device_address");
pub(crate) const ATOMIC64: Extension = Extension::core_in(2, c"VK_KHR_shader_atomic_int64");
pub(crate) const ATOMIC_FLOAT: Extension = Extension::new(c"VK_EXT_shader_atomic_float");
pub(crate) const ATOMIC_FLOAT2: Extension =
    Extension::new(c"VK_EXT_shader_atomic_float2").with(&[ATOMIC_FLOAT]);
pub(crate) const CLOCK: Extension = Extension::new(c"VK_KHR_shader_clock");
pub(crate) const FLOAT_CONTROLS: Extension = Extension::core_in(2, c"VK_KHR_shader_float_controls");
pub(crate) const INDEXING: Extension = Extension::core_in(2, c"VK_EXT_descriptor_indexing");
pub(crate) const ROTATE: Extension = Extension::new(c"VK_KHR_shader_subgroup_rotate");
pub(crate) const SPIRV_1_4: Extension =
    Extension::core_in(2, c"VK_KHR_spirv_1_4").with(&[FLOAT_CONTROLS]);
pub(crate) const MESH: Extension = Extension::new(c"VK_EXT_mesh_shader").with(&[SPIRV_1_4]);
pub(crate) const SHADING_RATE: Extension = Extension::new(c"VK_KHR_fragment_shading_rate")
    .with(&[Extension::core_in(2, c"VK_KHR_create_renderpass2")]);
pub(crate) const SIZE_CONTROL: Extension = Extension::core_in(3, c"VK_EXT_subgroup_size_control");
/// Its features name what a device such as MoltenVK may lack. One without it has them all.
pub(crate) const PORTABILITY: Extension = Extension::new(c"VK_KHR_portability_subset");

/// One flag in one of Vulkan's feature structures.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Feature {
    /// The Rust names of the structure and of the flag.
    pub structure: &'static str,
    pub field: &'static str,
    pub structure_type: vk::StructureType,
    /// The index of the flag among those that follow the structure's header.
    pub index: usize,
    /// What brings the structure.
    pub extension: Extension,
}

impl Feature {
    /// The name in the Vulkan specification.
    pub(crate) fn name(&self) -> String {
        let mut words = self.field.split('_');
        let first = words.next().unwrap_or_default().to_owned();
        words.fold(first, |name, word| name + &word[..1].to_uppercase() + &word[1..])
    }
}

macro_rules! device_feature {
    ($field:ident) => {
        $crate::requirements::feature!($crate::requirements::features::CORE, PhysicalDeviceFeatures2, features.$field, $field)
    };
    ($extension:expr, $structure:ident, $field:ident) => {
        $crate::requirements::feature!($extension, $structure, $field, $field)
    };
    ($extension:expr, $structure:ident, $($path:ident).+, $field:ident) => {
        $crate::requirements::Feature {
            structure: stringify!($structure),
            field: stringify!($field),
            structure_type: <ash::vk::$structure as ash::vk::TaggedStructure>::STRUCTURE_TYPE,
            index: (std::mem::offset_of!(ash::vk::$structure, $($path).+) - size_of::<ash::vk::BaseOutStructure>()) / 4,
            extension: $extension,
        }
    };
}

pub(crate) use device_feature as feature;
