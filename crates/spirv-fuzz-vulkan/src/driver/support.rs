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
    let Pipeline { shader, requirements, partners, .. } = pipeline;
    let newest = Version(1, [0, 3, 5, 6][adapter.minor_version as usize]);
    let modules = partners.iter().map(|partner| &partner.module).chain([shader.module]);
    if let Some(version) = modules.map(|module| module.version()).find(|&version| version > newest)
    {
        return lacks(format_args!("SPIR-V {version}"));
    }
    if let Some(feature) =
        requirements.features.iter().find(|feature| !adapter.has_feature(feature))
    {
        return lacks(feature.name());
    }
    if let Some(extension) =
        requirements.extensions().into_iter().find(|&extension| !adapter.has(extension))
    {
        return lacks(extension.name.to_string_lossy());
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
    let scope = listed.scope.as_raw() as u64;
    let [m, n, k] = [listed.m_size, listed.n_size, listed.k_size].map(u64::from);
    [
        (listed.a_type, [scope, m, k, 0]),
        (listed.b_type, [scope, k, n, 1]),
        (listed.c_type, [scope, m, n, 2]),
        (listed.result_type, [scope, m, n, 2]),
    ]
}

fn matrix(shader: &Shader<'_>, ty: Id) -> Option<Matrix> {
    use vk::ComponentTypeKHR as Component;
    let module = shader.module;
    let inst = module.def_with(ty, Op::TypeCooperativeMatrixKHR)?;
    let shape = module.numeric(module.operand(inst, 0))?;
    let of_width: [Component; 4] = match (shape.kind, shape.signed) {
        (NumericKind::Float, _) if shape.width > 8 => {
            [Component::FLOAT16, Component::FLOAT16, Component::FLOAT32, Component::FLOAT64]
        }
        (NumericKind::Int, true) => {
            [Component::SINT8, Component::SINT16, Component::SINT32, Component::SINT64]
        }
        (NumericKind::Int, false) => {
            [Component::UINT8, Component::UINT16, Component::UINT32, Component::UINT64]
        }
        _ => return None,
    };
    let component = *of_width.get((shape.width / 8).checked_ilog2()? as usize)?;
    let [scope, rows, columns, role] =
        [1, 2, 3, 4].map(|at| shader.entry.value(module.operand(inst, at)));
    Some((component, [scope?, rows?, columns?, role?]))
}
