//! What a module needs from a device: features, extensions and subgroup operations.

use std::ffi::CStr;
use std::mem::offset_of;

use ash::vk::{self, TaggedStructure};
use spirv_interp::interface::{Interface, Stage};
use spirv_ir::Module;
use spirv_ir::spirv::{Capability, Dim};

use crate::outcome::{Stop, unsupported};

/// A device extension.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Extension {
    pub name: &'static CStr,
    /// The minor version of Vulkan that includes it.
    pub core_since: u32,
}

const NEVER: u32 = u32::MAX;

const fn extension(name: &'static CStr, core_since: u32) -> Extension {
    Extension { name, core_since }
}

const CORE: Extension = extension(c"", 1);
const FLOAT16_INT8: Extension = extension(c"VK_KHR_shader_float16_int8", 2);
const STORAGE8: Extension = extension(c"VK_KHR_8bit_storage", 2);
const ATOMIC64: Extension = extension(c"VK_KHR_shader_atomic_int64", 2);
const INDEXING: Extension = extension(c"VK_EXT_descriptor_indexing", 2);
const MEMORY_MODEL: Extension = extension(c"VK_KHR_vulkan_memory_model", 2);
const DEMOTE: Extension = extension(c"VK_EXT_shader_demote_to_helper_invocation", 3);
const TERMINATE: Extension = extension(c"VK_KHR_shader_terminate_invocation", 3);
const DOT_PRODUCT: Extension = extension(c"VK_KHR_shader_integer_dot_product", 3);
pub(crate) const FLOAT_CONTROLS: Extension = extension(c"VK_KHR_shader_float_controls", 2);

/// One flag in one of Vulkan's feature structures.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Feature {
    /// The Rust names of the structure and of the flag.
    pub structure: &'static str,
    field: &'static str,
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

macro_rules! feature {
    ($field:ident) => {
        feature!(CORE, PhysicalDeviceFeatures2, features.$field, $field)
    };
    ($extension:expr, $structure:ident, $field:ident) => {
        feature!($extension, $structure, $field, $field)
    };
    ($extension:expr, $structure:ident, $($path:ident).+, $field:ident) => {
        Feature {
            structure: stringify!($structure),
            field: stringify!($field),
            structure_type: vk::$structure::STRUCTURE_TYPE,
            index: (offset_of!(vk::$structure, $($path).+) - size_of::<vk::BaseOutStructure>()) / 4,
            extension: $extension,
        }
    };
}

/// What no capability announces. These are enabled where the device has them.
#[rustfmt::skip]
pub(crate) const WELCOME: &[Feature] = &[
    feature!(shader_uniform_buffer_array_dynamic_indexing),
    feature!(shader_sampled_image_array_dynamic_indexing),
    feature!(shader_storage_buffer_array_dynamic_indexing),
    feature!(shader_storage_image_array_dynamic_indexing),
    feature!(ATOMIC64, PhysicalDeviceShaderAtomicInt64Features, shader_shared_int64_atomics),
    feature!(extension(c"VK_EXT_scalar_block_layout", 2), PhysicalDeviceScalarBlockLayoutFeatures, scalar_block_layout),
    feature!(extension(c"VK_KHR_uniform_buffer_standard_layout", 2), PhysicalDeviceUniformBufferStandardLayoutFeatures, uniform_buffer_standard_layout),
    feature!(extension(c"VK_KHR_shader_subgroup_extended_types", 2), PhysicalDeviceShaderSubgroupExtendedTypesFeatures, shader_subgroup_extended_types),
    feature!(extension(c"VK_KHR_maintenance4", 3), PhysicalDeviceMaintenance4Features, maintenance4),
    feature!(extension(c"VK_KHR_zero_initialize_workgroup_memory", 3), PhysicalDeviceZeroInitializeWorkgroupMemoryFeatures, shader_zero_initialize_workgroup_memory),
];

/// What a device must have to be given a module.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Requirements {
    pub features: Vec<Feature>,
    pub extensions: Vec<Extension>,
    pub subgroup_operations: vk::SubgroupFeatureFlags,
}

enum Need {
    Nothing,
    Feature(Feature),
    Extension(Extension),
    Subgroup(vk::SubgroupFeatureFlags),
}

impl Requirements {
    pub(crate) fn new(module: &Module, interface: &Interface) -> Result<Requirements, Stop> {
        let mut needs = Vec::new();
        for &capability in module.capabilities() {
            let Some(need) = capability_need(capability) else {
                return unsupported(format!("the capability {capability:?}"));
            };
            needs.push(need);
        }
        for name in module.extensions() {
            let Some(need) = extension_need(name) else {
                return unsupported(format!("the extension {}", name.escape_debug()));
            };
            needs.push(need);
        }
        let writes = interface.bindings.iter().any(|binding| binding.writable);
        match interface.stage {
            Stage::Fragment if writes => {
                needs.push(Need::Feature(feature!(fragment_stores_and_atomics)))
            }
            Stage::Vertex if writes => {
                needs.push(Need::Feature(feature!(vertex_pipeline_stores_and_atomics)))
            }
            _ => {}
        }
        let mut images = interface.bindings.iter().filter_map(|binding| binding.resource.image());
        if images.any(|image| image.dim == Dim::DimCube && image.arrayed) {
            // Some compilers leave out the capability.
            needs.push(Need::Feature(feature!(image_cube_array)));
        }
        if interface.stage == Stage::Fragment {
            // Each attachment has a write mask of its own.
            needs.push(Need::Feature(feature!(independent_blend)));
        }
        let mut requirements = Requirements::default();
        for need in needs {
            match need {
                Need::Nothing => {}
                Need::Feature(feature) => requirements.features.push(feature),
                Need::Extension(extension) => requirements.extensions.push(extension),
                Need::Subgroup(operations) => requirements.subgroup_operations |= operations,
            }
        }
        Ok(requirements)
    }
}

/// `None` if this runner cannot provide for the capability.
#[rustfmt::skip]
fn capability_need(capability: Capability) -> Option<Need> {
    use Capability::*;
    use vk::SubgroupFeatureFlags as Operations;
    macro_rules! storage16 { ($field:ident) => { feature!(CORE, PhysicalDevice16BitStorageFeatures, $field) } }
    macro_rules! storage8 { ($field:ident) => { feature!(STORAGE8, PhysicalDevice8BitStorageFeatures, $field) } }
    macro_rules! indexing { ($field:ident) => { feature!(INDEXING, PhysicalDeviceDescriptorIndexingFeatures, $field) } }
    let subgroup = |operations| Some(Need::Subgroup(operations));
    Some(Need::Feature(match capability {
        Matrix | Shader | InputAttachment | Sampled1D | Image1D | SampledBuffer | ImageBuffer
        | ImageQuery | DerivativeControl | DeviceGroup => return Some(Need::Nothing),
        GroupNonUniform => return subgroup(Operations::BASIC),
        GroupNonUniformVote => return subgroup(Operations::VOTE),
        GroupNonUniformArithmetic => return subgroup(Operations::ARITHMETIC),
        GroupNonUniformBallot => return subgroup(Operations::BALLOT),
        GroupNonUniformShuffle => return subgroup(Operations::SHUFFLE),
        GroupNonUniformShuffleRelative => return subgroup(Operations::SHUFFLE_RELATIVE),
        GroupNonUniformClustered => return subgroup(Operations::CLUSTERED),
        GroupNonUniformQuad => return subgroup(Operations::QUAD),
        DenormPreserve | DenormFlushToZero | SignedZeroInfNanPreserve | RoundingModeRTE
        | RoundingModeRTZ => return Some(Need::Extension(FLOAT_CONTROLS)),
        ShaderNonUniform => return Some(Need::Extension(INDEXING)),
        Geometry => feature!(geometry_shader),
        Tessellation => feature!(tessellation_shader),
        Float64 => feature!(shader_float64),
        Int64 => feature!(shader_int64),
        Int16 => feature!(shader_int16),
        ImageGatherExtended => feature!(shader_image_gather_extended),
        UniformBufferArrayDynamicIndexing => feature!(shader_uniform_buffer_array_dynamic_indexing),
        SampledImageArrayDynamicIndexing => feature!(shader_sampled_image_array_dynamic_indexing),
        StorageBufferArrayDynamicIndexing => feature!(shader_storage_buffer_array_dynamic_indexing),
        StorageImageArrayDynamicIndexing => feature!(shader_storage_image_array_dynamic_indexing),
        ClipDistance => feature!(shader_clip_distance),
        CullDistance => feature!(shader_cull_distance),
        ImageCubeArray | SampledCubeArray => feature!(image_cube_array),
        SampleRateShading | InterpolationFunction => feature!(sample_rate_shading),
        SparseResidency => feature!(shader_resource_residency),
        MinLod => feature!(shader_resource_min_lod),
        MultiViewport => feature!(multi_viewport),
        StorageImageExtendedFormats => feature!(shader_storage_image_extended_formats),
        StorageImageReadWithoutFormat => feature!(shader_storage_image_read_without_format),
        StorageImageWriteWithoutFormat => feature!(shader_storage_image_write_without_format),
        DrawParameters => feature!(CORE, PhysicalDeviceShaderDrawParametersFeatures, shader_draw_parameters),
        MultiView => feature!(CORE, PhysicalDeviceMultiviewFeatures, multiview),
        VariablePointers => feature!(CORE, PhysicalDeviceVariablePointersFeatures, variable_pointers),
        VariablePointersStorageBuffer => feature!(CORE, PhysicalDeviceVariablePointersFeatures, variable_pointers_storage_buffer),
        Float16 => feature!(FLOAT16_INT8, PhysicalDeviceShaderFloat16Int8Features, shader_float16),
        Int8 => feature!(FLOAT16_INT8, PhysicalDeviceShaderFloat16Int8Features, shader_int8),
        Int64Atomics => feature!(ATOMIC64, PhysicalDeviceShaderAtomicInt64Features, shader_buffer_int64_atomics),
        StorageBuffer16BitAccess => storage16!(storage_buffer16_bit_access),
        UniformAndStorageBuffer16BitAccess => storage16!(uniform_and_storage_buffer16_bit_access),
        StoragePushConstant16 => storage16!(storage_push_constant16),
        StorageInputOutput16 => storage16!(storage_input_output16),
        StorageBuffer8BitAccess => storage8!(storage_buffer8_bit_access),
        UniformAndStorageBuffer8BitAccess => storage8!(uniform_and_storage_buffer8_bit_access),
        StoragePushConstant8 => storage8!(storage_push_constant8),
        RuntimeDescriptorArray => indexing!(runtime_descriptor_array),
        UniformBufferArrayNonUniformIndexing => indexing!(shader_uniform_buffer_array_non_uniform_indexing),
        SampledImageArrayNonUniformIndexing => indexing!(shader_sampled_image_array_non_uniform_indexing),
        StorageBufferArrayNonUniformIndexing => indexing!(shader_storage_buffer_array_non_uniform_indexing),
        StorageImageArrayNonUniformIndexing => indexing!(shader_storage_image_array_non_uniform_indexing),
        VulkanMemoryModel => feature!(MEMORY_MODEL, PhysicalDeviceVulkanMemoryModelFeatures, vulkan_memory_model),
        VulkanMemoryModelDeviceScope => feature!(MEMORY_MODEL, PhysicalDeviceVulkanMemoryModelFeatures, vulkan_memory_model_device_scope),
        DemoteToHelperInvocation => feature!(DEMOTE, PhysicalDeviceShaderDemoteToHelperInvocationFeatures, shader_demote_to_helper_invocation),
        DotProduct | DotProductInputAll | DotProductInput4x8Bit | DotProductInput4x8BitPacked => {
            feature!(DOT_PRODUCT, PhysicalDeviceShaderIntegerDotProductFeatures, shader_integer_dot_product)
        }
        _ => return None,
    }))
}

/// `None` if this runner cannot provide for the SPIR-V extension.
#[rustfmt::skip]
fn extension_need(name: &str) -> Option<Need> {
    Some(Need::Extension(match name {
        "SPV_KHR_storage_buffer_storage_class" | "SPV_KHR_variable_pointers" | "SPV_KHR_16bit_storage"
        | "SPV_KHR_shader_draw_parameters" | "SPV_KHR_multiview" | "SPV_KHR_device_group" => CORE,
        "SPV_KHR_terminate_invocation" => {
            return Some(Need::Feature(feature!(TERMINATE, PhysicalDeviceShaderTerminateInvocationFeatures, shader_terminate_invocation)));
        }
        "SPV_KHR_8bit_storage" => STORAGE8,
        "SPV_KHR_float_controls" => FLOAT_CONTROLS,
        "SPV_KHR_no_integer_wrap_decoration" => extension(c"VK_KHR_spirv_1_4", 2),
        "SPV_KHR_vulkan_memory_model" => MEMORY_MODEL,
        "SPV_KHR_integer_dot_product" => DOT_PRODUCT,
        "SPV_KHR_non_semantic_info" => extension(c"VK_KHR_shader_non_semantic_info", 3),
        "SPV_EXT_descriptor_indexing" => INDEXING,
        "SPV_EXT_demote_to_helper_invocation" => DEMOTE,
        "SPV_GOOGLE_decorate_string" => extension(c"VK_GOOGLE_decorate_string", NEVER),
        "SPV_GOOGLE_hlsl_functionality1" => extension(c"VK_GOOGLE_hlsl_functionality1", NEVER),
        "SPV_GOOGLE_user_type" => extension(c"VK_GOOGLE_user_type", NEVER),
        _ => return None,
    }))
}
