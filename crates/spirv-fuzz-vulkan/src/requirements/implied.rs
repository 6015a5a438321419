//! The features that a module needs although no capability announces them.

use ash::vk::DescriptorType as Kind;
use spirv_ir::spirv::{
    BuiltIn, Capability, Decoration, Dim, ExecutionMode, Op, Scope, StorageClass,
};
use spirv_ir::{Id, Inst, Module, NumericKind, OpInfo};

use super::block_layout;
use super::features::*;
use crate::outcome::{Stop, unsupported};
use crate::shader::{Shader, Stage};

macro_rules! portable {
    ($field:ident) => {
        feature!(PORTABILITY, PhysicalDevicePortabilitySubsetFeaturesKHR, $field)
    };
}

pub(super) fn features(shader: &Shader<'_>) -> Result<Vec<Feature>, Stop> {
    let module = shader.module;
    // Only `Vulkan12Features` has that feature, and it may not be chained with the structures used here.
    if module.all_insts().any(|inst| broadcasts_from_computed_lane(module, inst)) {
        return unsupported("a broadcast from a lane that is not constant");
    }
    let mut features = of_stage(shader);
    features.extend(module.all_insts().filter_map(|inst| of_instruction(shader, inst)));
    features.extend(block_layout::feature(&shader.entry)?);
    Ok(features)
}

#[rustfmt::skip]
fn of_stage(shader: &Shader<'_>) -> Vec<Feature> {
    let Shader { module, stage, .. } = *shader;
    let stores = shader.descriptors.iter().any(|descriptor| descriptor.writable);
    let is_before_raster = shader.is_graphics() && ![Stage::Fragment, Stage::TaskEXT, Stage::MeshEXT].contains(&stage);
    let has_payload = shader.variables_in(StorageClass::TaskPayloadWorkgroupEXT).next().is_some();
    let writes_rate = shader.writes(BuiltIn::PrimitiveShadingRateKHR);
    let rules = [
        (stores && stage == Stage::Fragment, feature!(fragment_stores_and_atomics)),
        (stores && is_before_raster, feature!(vertex_pipeline_stores_and_atomics)),
        // Each attachment has a write mask of its own.
        (stage == Stage::Fragment, feature!(independent_blend)),
        (stage == Stage::TaskEXT || has_payload, feature!(MESH, PhysicalDeviceMeshShaderFeaturesEXT, task_shader)),
        (writes_rate, feature!(SHADING_RATE, PhysicalDeviceFragmentShadingRateFeaturesKHR, primitive_fragment_shading_rate)),
        (writes_rate && stage == Stage::MeshEXT, feature!(MESH, PhysicalDeviceMeshShaderFeaturesEXT, primitive_fragment_shading_rate_mesh_shader)),
        (module.has_execution_mode(ExecutionMode::LocalSizeId), feature!(Extension::core_in(3, c"VK_KHR_maintenance4"), PhysicalDeviceMaintenance4Features, maintenance4)),
        (module.has_capability(Capability::CooperativeMatrixKHR), feature!(SIZE_CONTROL, PhysicalDeviceSubgroupSizeControlFeatures, compute_full_subgroups)),
        (rotates_in_clusters(module), feature!(ROTATE, PhysicalDeviceShaderSubgroupRotateFeaturesKHR, shader_subgroup_rotate_clustered)),
        (module.has_capability(Capability::InterpolationFunction), portable!(shader_sample_rate_interpolation_functions)),
        (module.has_execution_mode(ExecutionMode::Isolines), portable!(tessellation_isolines)),
        (module.has_execution_mode(ExecutionMode::PointMode), portable!(tessellation_point_mode)),
    ];
    rules.into_iter().filter_map(|(applies, feature)| applies.then_some(feature)).collect()
}

#[rustfmt::skip]
fn of_instruction(shader: &Shader<'_>, inst: Inst) -> Option<Feature> {
    const CUBE: u32 = Dim::DimCube as u32;
    const WORKGROUP: u32 = StorageClass::Workgroup as u32;
    let module = shader.module;
    match (module.op(inst), module.operands(inst)) {
        // Some compilers leave out the capability.
        (Op::TypeImage, &[_, CUBE, _, 1, ..]) => Some(feature!(image_cube_array)),
        (Op::Variable, &[WORKGROUP, _]) => Some(feature!(Extension::core_in(3, c"VK_KHR_zero_initialize_workgroup_memory"), PhysicalDeviceZeroInitializeWorkgroupMemoryFeatures, shader_zero_initialize_workgroup_memory)),
        (Op::ReadClockKHR, &[scope]) if shader.entry.value(Id(scope)) == Some(Scope::Device as u64) => Some(feature!(CLOCK, PhysicalDeviceShaderClockFeaturesKHR, shader_device_clock)),
        (Op::ReadClockKHR, _) => Some(feature!(CLOCK, PhysicalDeviceShaderClockFeaturesKHR, shader_subgroup_clock)),
        (op, &[base, index, ..]) if op.is_access_chain() && !module.is_constant(Id(index)) => of_dynamic_index(shader, Id(base)),
        (op, &[pointer, ..]) if op.is_atomic() => of_atomic(module, op, Id(pointer)),
        (op, _) if is_subgroup_operation(op) && has_extended_type(module, inst) => Some(feature!(Extension::core_in(2, c"VK_KHR_shader_subgroup_extended_types"), PhysicalDeviceShaderSubgroupExtendedTypesFeatures, shader_subgroup_extended_types)),
        _ => None,
    }
}

fn broadcasts_from_computed_lane(module: &Module, inst: Inst) -> bool {
    matches!(module.op(inst), Op::GroupNonUniformBroadcast | Op::GroupNonUniformQuadBroadcast)
        && !module.is_constant(module.operand(inst, 2))
}

/// A rotation has a scope, a value and a distance, and perhaps the size of its clusters.
fn rotates_in_clusters(module: &Module) -> bool {
    module.all_insts().any(|inst| {
        matches!(
            (module.op(inst), module.operands(inst)),
            (Op::GroupNonUniformRotateKHR, [_, _, _, _])
        )
    })
}

fn is_subgroup_operation(op: Op) -> bool {
    op.is_within(Op::GroupNonUniformElect, Op::GroupNonUniformQuadSwap)
        || op == Op::GroupNonUniformRotateKHR
}

fn has_extended_type(module: &Module, inst: Inst) -> bool {
    let mut shapes = module.id_operands(inst).filter_map(|(_, id)| module.value_numeric(id));
    shapes.any(|shape| {
        matches!(
            (shape.kind, shape.width),
            (NumericKind::Int, 8 | 16 | 64) | (NumericKind::Float, 16)
        )
    })
}

/// Compilers seldom declare the capability for this.
#[rustfmt::skip]
fn of_dynamic_index(shader: &Shader<'_>, base: Id) -> Option<Feature> {
    macro_rules! indexing { ($field:ident) => { feature!(INDEXING, PhysicalDeviceDescriptorIndexingFeatures, $field) } }
    let module = shader.module;
    let (_, whole) = module.value_pointer(base)?;
    let element = module.innermost_element(whole);
    let is_descriptor_array = element != whole && module.has_decoration(base, Decoration::Binding);
    let mut descriptors = shader.descriptors.iter().filter(|_| is_descriptor_array);
    Some(match descriptors.find(|descriptor| descriptor.types.contains(&element))?.kind {
        Kind::UNIFORM_BUFFER => feature!(shader_uniform_buffer_array_dynamic_indexing),
        Kind::STORAGE_BUFFER => feature!(shader_storage_buffer_array_dynamic_indexing),
        Kind::STORAGE_IMAGE => feature!(shader_storage_image_array_dynamic_indexing),
        Kind::INPUT_ATTACHMENT => indexing!(shader_input_attachment_array_dynamic_indexing),
        Kind::UNIFORM_TEXEL_BUFFER => indexing!(shader_uniform_texel_buffer_array_dynamic_indexing),
        Kind::STORAGE_TEXEL_BUFFER => indexing!(shader_storage_texel_buffer_array_dynamic_indexing),
        Kind::ACCELERATION_STRUCTURE_KHR => return None,
        _ => feature!(shader_sampled_image_array_dynamic_indexing),
    })
}

#[rustfmt::skip]
fn of_atomic(module: &Module, op: Op, pointer: Id) -> Option<Feature> {
    use Op::{AtomicFAddEXT as Add, AtomicFMaxEXT as Max, AtomicFMinEXT as Min};
    use StorageClass::{Image, TaskPayloadWorkgroupEXT as Payload, Workgroup};
    macro_rules! first { ($field:ident) => { feature!(ATOMIC_FLOAT, PhysicalDeviceShaderAtomicFloatFeaturesEXT, $field) } }
    macro_rules! second { ($field:ident) => { feature!(ATOMIC_FLOAT2, PhysicalDeviceShaderAtomicFloat2FeaturesEXT, $field) } }
    let (class, pointee) = module.value_pointer(pointer)?;
    let shape = module.numeric(pointee)?;
    let class = if class == Payload { Workgroup } else { class };
    if shape.kind == NumericKind::Int {
        let shared = feature!(ATOMIC64, PhysicalDeviceShaderAtomicInt64Features, shader_shared_int64_atomics);
        return (shape.width == 64 && class == Workgroup).then_some(shared);
    }
    Some(match (class, shape.width, op) {
        (Image, _, Add) => first!(shader_image_float32_atomic_add),
        (Image, _, Min | Max) => second!(shader_image_float32_atomic_min_max),
        (Image, _, _) => first!(shader_image_float32_atomics),
        (Workgroup, 16, Add) => second!(shader_shared_float16_atomic_add),
        (Workgroup, 16, Min | Max) => second!(shader_shared_float16_atomic_min_max),
        (Workgroup, 16, _) => second!(shader_shared_float16_atomics),
        (Workgroup, 32, Add) => first!(shader_shared_float32_atomic_add),
        (Workgroup, 32, Min | Max) => second!(shader_shared_float32_atomic_min_max),
        (Workgroup, 32, _) => first!(shader_shared_float32_atomics),
        (Workgroup, _, Add) => first!(shader_shared_float64_atomic_add),
        (Workgroup, _, Min | Max) => second!(shader_shared_float64_atomic_min_max),
        (Workgroup, _, _) => first!(shader_shared_float64_atomics),
        // The capability has asked for these in buffers.
        (_, _, Add | Min | Max) => return None,
        (_, 16, _) => second!(shader_buffer_float16_atomics),
        (_, 32, _) => first!(shader_buffer_float32_atomics),
        _ => first!(shader_buffer_float64_atomics),
    })
}
