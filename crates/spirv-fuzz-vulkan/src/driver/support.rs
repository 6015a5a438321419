//! Whether a device can take a pipeline. A driver may do anything with what it does not support, and
//! that must not pass for a bug.

use ash::vk;
use spirv_ir::spirv::{Capability, ExecutionMode, Op};
use spirv_ir::{Id, NumericKind, Version};

use super::adapter::Adapter;
use super::limits;
use crate::outcome::{Stop, lacks};
use crate::pipeline::Pipeline;
use crate::requirements::features::FLOAT_CONTROLS;
use crate::shader::{Shader, Stage, stage_flags};

pub(super) fn check(adapter: &Adapter, pipeline: &Pipeline<'_>) -> Result<(), Stop> {
    let Pipeline { shader, requirements, .. } = pipeline;
    for module in pipeline.modules() {
        if module.version() > newest_spirv(adapter) {
            return lacks(format_args!("SPIR-V {}", module.version()));
        }
    }
    for feature in &requirements.features {
        if !adapter.has_feature(feature) {
            return lacks(feature.name());
        }
    }
    for extension in requirements.extensions() {
        if !adapter.has(extension) {
            return lacks(extension.name.to_string_lossy());
        }
    }
    check_subgroups(adapter, shader, requirements.subgroup_operations)?;
    if adapter.has(FLOAT_CONTROLS) {
        check_float_controls(adapter, shader)?;
    }
    if shader.module.has_capability(Capability::CooperativeMatrixKHR) {
        check_cooperative_matrices(adapter, shader)?;
    }
    limits::check(adapter, pipeline)
}

/// What the device's version of Vulkan takes without an extension.
fn newest_spirv(adapter: &Adapter) -> Version {
    match adapter.minor_version {
        0 => Version(1, 0),
        1 => Version(1, 3),
        2 => Version(1, 5),
        _ => Version(1, 6),
    }
}

fn check_subgroups(
    adapter: &Adapter,
    shader: &Shader<'_>,
    needed: vk::SubgroupFeatureFlags,
) -> Result<(), Stop> {
    let has: vk::PhysicalDeviceSubgroupProperties = adapter.properties();
    let mut operations = has.supported_operations;
    if !has.supported_stages.contains(stage_flags(shader.stage)) {
        operations = vk::SubgroupFeatureFlags::empty();
    }
    if has.quad_operations_in_all_stages == vk::FALSE
        && ![Stage::Fragment, Stage::GLCompute].contains(&shader.stage)
    {
        operations &= !vk::SubgroupFeatureFlags::QUAD;
    }
    if operations.contains(needed) {
        return Ok(());
    }
    lacks(format_args!("the subgroup operations {:?} in this stage", needed & !operations))
}

fn check_float_controls(adapter: &Adapter, shader: &Shader<'_>) -> Result<(), Stop> {
    use ExecutionMode::{DenormFlushToZero, DenormPreserve, RoundingModeRTE, RoundingModeRTZ};
    let has: vk::PhysicalDeviceFloatControlsProperties = adapter.properties();
    for (modes, independence) in [
        ([DenormPreserve, DenormFlushToZero], has.denorm_behavior_independence),
        ([RoundingModeRTE, RoundingModeRTZ], has.rounding_mode_independence),
    ] {
        let has_both = modes.iter().all(|&mode| shader.entry.mode(mode).is_some());
        if has_both && independence != vk::ShaderFloatControlsIndependence::ALL {
            return lacks(format_args!("{:?} and {:?} side by side", modes[0], modes[1]));
        }
    }
    let entries = shader.module.entry_points();
    for (mode, operands) in entries.flat_map(|entry| shader.module.execution_modes(entry.function))
    {
        #[rustfmt::skip]
        let by_width = match mode {
            ExecutionMode::DenormPreserve => [has.shader_denorm_preserve_float16, has.shader_denorm_preserve_float32, has.shader_denorm_preserve_float64],
            ExecutionMode::DenormFlushToZero => [has.shader_denorm_flush_to_zero_float16, has.shader_denorm_flush_to_zero_float32, has.shader_denorm_flush_to_zero_float64],
            ExecutionMode::SignedZeroInfNanPreserve => [has.shader_signed_zero_inf_nan_preserve_float16, has.shader_signed_zero_inf_nan_preserve_float32, has.shader_signed_zero_inf_nan_preserve_float64],
            ExecutionMode::RoundingModeRTE => [has.shader_rounding_mode_rte_float16, has.shader_rounding_mode_rte_float32, has.shader_rounding_mode_rte_float64],
            ExecutionMode::RoundingModeRTZ => [has.shader_rounding_mode_rtz_float16, has.shader_rounding_mode_rtz_float32, has.shader_rounding_mode_rtz_float64],
            _ => continue,
        };
        let width = operands.first().copied().unwrap_or(0);
        // The widths 16, 32 and 64 give the indexes 0, 1 and 2.
        if by_width.get(width as usize / 32) != Some(&vk::TRUE) {
            return lacks(format_args!("{mode:?} for {width}-bit floats"));
        }
    }
    Ok(())
}

/// A cooperative matrix: its components, scope, rows, columns and use.
type Matrix = (vk::ComponentTypeKHR, [u64; 4]);

/// A device lists the products that it has. Each type must be part of one, and each product one of them.
fn check_cooperative_matrices(adapter: &Adapter, shader: &Shader<'_>) -> Result<(), Stop> {
    let has: vk::PhysicalDeviceCooperativeMatrixPropertiesKHR = adapter.properties();
    let subgroups: vk::PhysicalDeviceSubgroupProperties = adapter.properties();
    let is_in_stage = has.cooperative_matrix_supported_stages.contains(stage_flags(shader.stage));
    if !is_in_stage || !shader.local_size[0].is_multiple_of(subgroups.subgroup_size) {
        return lacks("cooperative matrices in this stage, or with this workgroup size");
    }
    let functions = ash::khr::cooperative_matrix::Instance::new(adapter.entry, &adapter.instance);
    let listed =
        unsafe { functions.get_physical_device_cooperative_matrix_properties(adapter.physical) }?;
    let products: Vec<[Matrix; 4]> = listed.iter().map(product).collect();
    let module = shader.module;
    let is_supported = |inst| match module.op(inst) {
        Op::TypeCooperativeMatrixKHR => matrix(shader, module.result(inst))
            .is_some_and(|matrix| products.as_flattened().contains(&matrix)),
        Op::CooperativeMatrixMulAddKHR => {
            let values = [
                module.operand(inst, 0),
                module.operand(inst, 1),
                module.operand(inst, 2),
                module.result(inst),
            ];
            let matrices = values.map(|value| matrix(shader, module.type_of(value)?));
            products.iter().any(|product| product.map(Some) == matrices)
        }
        _ => true,
    };
    if module.all_insts().all(is_supported) {
        Ok(())
    } else {
        lacks("cooperative matrices of these types and sizes")
    }
}

/// The two factors, the addend and the result.
fn product(listed: &vk::CooperativeMatrixPropertiesKHR<'_>) -> [Matrix; 4] {
    // The values of the operand `Use` of a type.
    const MATRIX_A: u64 = 0;
    const MATRIX_B: u64 = 1;
    const ACCUMULATOR: u64 = 2;
    let scope = listed.scope.as_raw() as u64;
    let [m, n, k] = [listed.m_size, listed.n_size, listed.k_size].map(u64::from);
    [
        (listed.a_type, [scope, m, k, MATRIX_A]),
        (listed.b_type, [scope, k, n, MATRIX_B]),
        (listed.c_type, [scope, m, n, ACCUMULATOR]),
        (listed.result_type, [scope, m, n, ACCUMULATOR]),
    ]
}

fn matrix(shader: &Shader<'_>, ty: Id) -> Option<Matrix> {
    use vk::ComponentTypeKHR as Component;
    let module = shader.module;
    let inst = module.def_with(ty, Op::TypeCooperativeMatrixKHR)?;
    let shape = module.numeric(module.operand(inst, 0))?;
    let component = match (shape.kind, shape.signed, shape.width) {
        (NumericKind::Float, _, 16) => Component::FLOAT16,
        (NumericKind::Float, _, 32) => Component::FLOAT32,
        (NumericKind::Float, _, 64) => Component::FLOAT64,
        (NumericKind::Int, true, 8) => Component::SINT8,
        (NumericKind::Int, true, 16) => Component::SINT16,
        (NumericKind::Int, true, 32) => Component::SINT32,
        (NumericKind::Int, true, 64) => Component::SINT64,
        (NumericKind::Int, false, 8) => Component::UINT8,
        (NumericKind::Int, false, 16) => Component::UINT16,
        (NumericKind::Int, false, 32) => Component::UINT32,
        (NumericKind::Int, false, 64) => Component::UINT64,
        _ => return None,
    };
    let [scope, rows, columns, role] =
        [1, 2, 3, 4].map(|at| shader.entry.value(module.operand(inst, at)));
    Some((component, [scope?, rows?, columns?, role?]))
}
