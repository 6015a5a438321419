//! What the capabilities and extensions that a module declares need.
//!
//! These tables agree with `vk.xml` of Vulkan 1.4.341. Where that names several features of which one
//! is enough, the first stands here, and [`super::implied`] adds those that the code uses.

use ash::vk::SubgroupFeatureFlags as Operations;
use spirv_ir::spirv::Capability;

use super::features::*;

pub(super) enum Need {
    Features(Vec<Feature>),
    Extension(Extension),
    Subgroup(Operations),
}

const ACCELERATION: Extension = Extension::new(c"VK_KHR_acceleration_structure").with(&[
    INDEXING,
    ADDRESSES,
    Extension::new(c"VK_KHR_deferred_host_operations"),
]);
const BALLOT: Extension = Extension::new(c"VK_EXT_shader_subgroup_ballot");
const BARYCENTRIC: Extension = Extension::new(c"VK_KHR_fragment_shader_barycentric");
const COOPERATIVE: Extension = Extension::new(c"VK_KHR_cooperative_matrix");
const DEMOTE: Extension = Extension::core_in(3, c"VK_EXT_shader_demote_to_helper_invocation");
const DOT_PRODUCT: Extension = Extension::core_in(3, c"VK_KHR_shader_integer_dot_product");
const EXPECT: Extension = Extension::new(c"VK_KHR_shader_expect_assume");
const FLOAT16_INT8: Extension = Extension::core_in(2, c"VK_KHR_shader_float16_int8");
const FLOAT_CONTROLS2: Extension =
    Extension::new(c"VK_KHR_shader_float_controls2").with(&[FLOAT_CONTROLS]);
const IMAGE64: Extension = Extension::new(c"VK_EXT_shader_image_atomic_int64");
const INTERLOCK: Extension = Extension::new(c"VK_EXT_fragment_shader_interlock");
/// Enabling it also enables the two features that Vulkan 1.2 has in its place.
const LAYERS: Extension = Extension::new(c"VK_EXT_shader_viewport_index_layer");
const MEMORY_MODEL: Extension = Extension::core_in(2, c"VK_KHR_vulkan_memory_model");
const POSITION_FETCH: Extension =
    Extension::new(c"VK_KHR_ray_tracing_position_fetch").with(&[ACCELERATION]);
const QUAD_CONTROL: Extension =
    Extension::new(c"VK_KHR_shader_quad_control").with(&[MEMORY_MODEL, RECONVERGENCE]);
const RAY_MAINTENANCE: Extension =
    Extension::new(c"VK_KHR_ray_tracing_maintenance1").with(&[ACCELERATION]);
const RAY_QUERY: Extension = Extension::new(c"VK_KHR_ray_query").with(&[SPIRV_1_4, ACCELERATION]);
const RAY_TRACING: Extension =
    Extension::new(c"VK_KHR_ray_tracing_pipeline").with(&[SPIRV_1_4, ACCELERATION]);
const RECONVERGENCE: Extension = Extension::new(c"VK_KHR_shader_maximal_reconvergence");
const STENCIL: Extension = Extension::new(c"VK_EXT_shader_stencil_export");
const STORAGE8: Extension = Extension::core_in(2, c"VK_KHR_8bit_storage");
const TERMINATE: Extension = Extension::core_in(3, c"VK_KHR_shader_terminate_invocation");
const UNIFORM_FLOW: Extension = Extension::new(c"VK_KHR_shader_subgroup_uniform_control_flow");
const VOTE: Extension = Extension::new(c"VK_EXT_shader_subgroup_vote");

/// `None` if this runner cannot provide for the capability.
#[rustfmt::skip]
pub(super) fn of_capability(capability: Capability) -> Option<Need> {
    use Capability::*;
    let structures = feature!(ACCELERATION, PhysicalDeviceAccelerationStructureFeaturesKHR, acceleration_structure);
    Some(match capability {
        Matrix | Shader | InputAttachment | Sampled1D | Image1D | SampledBuffer | ImageBuffer | ImageQuery
        | DerivativeControl | DeviceGroup | StorageImageExtendedFormats => Need::Extension(CORE),
        GroupNonUniform => Need::Subgroup(Operations::BASIC),
        GroupNonUniformVote => Need::Subgroup(Operations::VOTE),
        GroupNonUniformArithmetic => Need::Subgroup(Operations::ARITHMETIC),
        GroupNonUniformBallot => Need::Subgroup(Operations::BALLOT),
        GroupNonUniformShuffle => Need::Subgroup(Operations::SHUFFLE),
        GroupNonUniformShuffleRelative => Need::Subgroup(Operations::SHUFFLE_RELATIVE),
        GroupNonUniformClustered => Need::Subgroup(Operations::CLUSTERED),
        GroupNonUniformQuad => Need::Subgroup(Operations::QUAD),
        DenormPreserve | DenormFlushToZero | SignedZeroInfNanPreserve | RoundingModeRTE
        | RoundingModeRTZ => Need::Extension(FLOAT_CONTROLS),
        ShaderNonUniform => Need::Extension(INDEXING),
        ShaderClockKHR => Need::Extension(CLOCK),
        ShaderLayer | ShaderViewportIndex | ShaderViewportIndexLayerEXT => Need::Extension(LAYERS),
        StencilExportEXT => Need::Extension(STENCIL),
        SubgroupBallotKHR => Need::Extension(BALLOT),
        SubgroupVoteKHR => Need::Extension(VOTE),
        RayQueryKHR => Need::Features(vec![structures, feature!(RAY_QUERY, PhysicalDeviceRayQueryFeaturesKHR, ray_query)]),
        RayTracingKHR => Need::Features(vec![structures, feature!(RAY_TRACING, PhysicalDeviceRayTracingPipelineFeaturesKHR, ray_tracing_pipeline)]),
        _ => Need::Features(vec![feature_of(capability)?]),
    })
}

#[rustfmt::skip]
fn feature_of(capability: Capability) -> Option<Feature> {
    use Capability::*;
    macro_rules! storage16 { ($field:ident) => { feature!(CORE, PhysicalDevice16BitStorageFeatures, $field) } }
    macro_rules! storage8 { ($field:ident) => { feature!(STORAGE8, PhysicalDevice8BitStorageFeatures, $field) } }
    macro_rules! indexing { ($field:ident) => { feature!(INDEXING, PhysicalDeviceDescriptorIndexingFeatures, $field) } }
    macro_rules! float_atomics { ($field:ident) => { feature!(ATOMIC_FLOAT, PhysicalDeviceShaderAtomicFloatFeaturesEXT, $field) } }
    macro_rules! float_atomics2 { ($field:ident) => { feature!(ATOMIC_FLOAT2, PhysicalDeviceShaderAtomicFloat2FeaturesEXT, $field) } }
    Some(match capability {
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
        TessellationPointSize | GeometryPointSize => feature!(shader_tessellation_and_geometry_point_size),
        StorageImageMultisample | ImageMSArray => feature!(shader_storage_image_multisample),
        InputAttachmentArrayDynamicIndexing => indexing!(shader_input_attachment_array_dynamic_indexing),
        UniformTexelBufferArrayDynamicIndexing => indexing!(shader_uniform_texel_buffer_array_dynamic_indexing),
        StorageTexelBufferArrayDynamicIndexing => indexing!(shader_storage_texel_buffer_array_dynamic_indexing),
        InputAttachmentArrayNonUniformIndexing => indexing!(shader_input_attachment_array_non_uniform_indexing),
        UniformTexelBufferArrayNonUniformIndexing => indexing!(shader_uniform_texel_buffer_array_non_uniform_indexing),
        StorageTexelBufferArrayNonUniformIndexing => indexing!(shader_storage_texel_buffer_array_non_uniform_indexing),
        AtomicFloat16AddEXT => float_atomics2!(shader_buffer_float16_atomic_add),
        AtomicFloat32AddEXT => float_atomics!(shader_buffer_float32_atomic_add),
        AtomicFloat64AddEXT => float_atomics!(shader_buffer_float64_atomic_add),
        AtomicFloat16MinMaxEXT => float_atomics2!(shader_buffer_float16_atomic_min_max),
        AtomicFloat32MinMaxEXT => float_atomics2!(shader_buffer_float32_atomic_min_max),
        AtomicFloat64MinMaxEXT => float_atomics2!(shader_buffer_float64_atomic_min_max),
        Int64ImageEXT => feature!(IMAGE64, PhysicalDeviceShaderImageAtomicInt64FeaturesEXT, shader_image_int64_atomics),
        PhysicalStorageBufferAddresses => feature!(ADDRESSES, PhysicalDeviceBufferDeviceAddressFeatures, buffer_device_address),
        MeshShadingEXT => feature!(MESH, PhysicalDeviceMeshShaderFeaturesEXT, mesh_shader),
        RayTraversalPrimitiveCullingKHR => feature!(RAY_TRACING, PhysicalDeviceRayTracingPipelineFeaturesKHR, ray_traversal_primitive_culling),
        RayCullMaskKHR => feature!(RAY_MAINTENANCE, PhysicalDeviceRayTracingMaintenance1FeaturesKHR, ray_tracing_maintenance1),
        RayTracingPositionFetchKHR | RayQueryPositionFetchKHR => feature!(POSITION_FETCH, PhysicalDeviceRayTracingPositionFetchFeaturesKHR, ray_tracing_position_fetch),
        FragmentBarycentricKHR => feature!(BARYCENTRIC, PhysicalDeviceFragmentShaderBarycentricFeaturesKHR, fragment_shader_barycentric),
        FragmentShadingRateKHR => feature!(SHADING_RATE, PhysicalDeviceFragmentShadingRateFeaturesKHR, pipeline_fragment_shading_rate),
        FragmentShaderSampleInterlockEXT => feature!(INTERLOCK, PhysicalDeviceFragmentShaderInterlockFeaturesEXT, fragment_shader_sample_interlock),
        FragmentShaderPixelInterlockEXT => feature!(INTERLOCK, PhysicalDeviceFragmentShaderInterlockFeaturesEXT, fragment_shader_pixel_interlock),
        CooperativeMatrixKHR => feature!(COOPERATIVE, PhysicalDeviceCooperativeMatrixFeaturesKHR, cooperative_matrix),
        GroupNonUniformRotateKHR => feature!(ROTATE, PhysicalDeviceShaderSubgroupRotateFeaturesKHR, shader_subgroup_rotate),
        ExpectAssumeKHR => feature!(EXPECT, PhysicalDeviceShaderExpectAssumeFeaturesKHR, shader_expect_assume),
        FloatControls2 => feature!(FLOAT_CONTROLS2, PhysicalDeviceShaderFloatControls2FeaturesKHR, shader_float_controls2),
        QuadControlKHR => feature!(QUAD_CONTROL, PhysicalDeviceShaderQuadControlFeaturesKHR, shader_quad_control),
        _ => return None,
    })
}

/// `None` if this runner cannot provide for the SPIR-V extension, or Vulkan does not allow it.
#[rustfmt::skip]
pub(super) fn of_extension(name: &str) -> Option<Need> {
    let feature = |feature| Some(Need::Features(vec![feature]));
    Some(Need::Extension(match name {
        "SPV_KHR_storage_buffer_storage_class" | "SPV_KHR_variable_pointers" | "SPV_KHR_16bit_storage"
        | "SPV_KHR_shader_draw_parameters" | "SPV_KHR_multiview" | "SPV_KHR_device_group" => CORE,
        "SPV_KHR_terminate_invocation" => return feature(feature!(TERMINATE, PhysicalDeviceShaderTerminateInvocationFeatures, shader_terminate_invocation)),
        "SPV_KHR_maximal_reconvergence" => return feature(feature!(RECONVERGENCE, PhysicalDeviceShaderMaximalReconvergenceFeaturesKHR, shader_maximal_reconvergence)),
        "SPV_KHR_subgroup_uniform_control_flow" => return feature(feature!(UNIFORM_FLOW, PhysicalDeviceShaderSubgroupUniformControlFlowFeaturesKHR, shader_subgroup_uniform_control_flow)),
        "SPV_KHR_8bit_storage" => STORAGE8,
        "SPV_KHR_cooperative_matrix" => COOPERATIVE,
        "SPV_KHR_expect_assume" => EXPECT,
        "SPV_KHR_float_controls" => FLOAT_CONTROLS,
        "SPV_KHR_float_controls2" => FLOAT_CONTROLS2,
        "SPV_KHR_fragment_shader_barycentric" => BARYCENTRIC,
        "SPV_KHR_fragment_shading_rate" => SHADING_RATE,
        "SPV_KHR_integer_dot_product" => DOT_PRODUCT,
        "SPV_KHR_non_semantic_info" => Extension::core_in(3, c"VK_KHR_shader_non_semantic_info"),
        "SPV_KHR_physical_storage_buffer" => ADDRESSES,
        "SPV_KHR_quad_control" => QUAD_CONTROL,
        "SPV_KHR_ray_cull_mask" => RAY_MAINTENANCE,
        "SPV_KHR_ray_query" => RAY_QUERY,
        "SPV_KHR_ray_tracing" => RAY_TRACING,
        "SPV_KHR_ray_tracing_position_fetch" => POSITION_FETCH,
        "SPV_KHR_shader_ballot" => BALLOT,
        "SPV_KHR_shader_clock" => CLOCK,
        "SPV_KHR_subgroup_rotate" => ROTATE,
        "SPV_KHR_subgroup_vote" => VOTE,
        "SPV_KHR_vulkan_memory_model" => MEMORY_MODEL,
        "SPV_EXT_demote_to_helper_invocation" => DEMOTE,
        "SPV_EXT_descriptor_indexing" => INDEXING,
        "SPV_EXT_fragment_shader_interlock" => INTERLOCK,
        "SPV_EXT_mesh_shader" => MESH,
        "SPV_EXT_shader_atomic_float_add" => ATOMIC_FLOAT,
        "SPV_EXT_shader_atomic_float_min_max" | "SPV_EXT_shader_atomic_float16_add" => ATOMIC_FLOAT2,
        "SPV_EXT_shader_image_int64" => IMAGE64,
        "SPV_EXT_shader_stencil_export" => STENCIL,
        "SPV_EXT_shader_viewport_index_layer" => LAYERS,
        "SPV_GOOGLE_decorate_string" => Extension::new(c"VK_GOOGLE_decorate_string"),
        "SPV_GOOGLE_hlsl_functionality1" => Extension::new(c"VK_GOOGLE_hlsl_functionality1"),
        "SPV_GOOGLE_user_type" => Extension::new(c"VK_GOOGLE_user_type"),
        _ => return None,
    }))
}
