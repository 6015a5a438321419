//! Creates a pipeline of any kind, which is where a driver compiles.

use std::ffi::CString;

use ash::vk;
use spirv_ir::Module;

use super::graphics::{self, Created};
use super::layout::Layout;
use super::scope::Scope;
use super::state::Granted;
use crate::Outcome;
use crate::outcome::Stop;
use crate::pipeline::Pipeline;
use crate::shader::{Shader, Stage, stage_flags};

type StageInfo<'a> = vk::PipelineShaderStageCreateInfo<'a>;

/// What a pipeline is created against. None of it takes memory of the device.
pub(super) struct Frame {
    pub layout: Layout,
    /// For a graphics pipeline.
    pub pass: Option<vk::RenderPass>,
}

impl Frame {
    pub(super) fn new(scope: &mut Scope<'_>, pipeline: &Pipeline<'_>) -> Result<Frame, Stop> {
        let pass =
            pipeline.graphics.as_ref().map(|graphics| graphics::create_pass(scope, graphics));
        Ok(Frame { pass: pass.transpose()?, layout: Layout::new(scope, &pipeline.shader)? })
    }
}

pub(super) fn compile(
    scope: &mut Scope<'_>,
    pipeline: &Pipeline<'_>,
    frame: &Frame,
    state: &Granted,
) -> Result<vk::Pipeline, Stop> {
    let shader = &pipeline.shader;
    let (entries, data) = specializations(shader);
    let specialization = vk::SpecializationInfo::default().map_entries(&entries).data(&data);
    let name =
        CString::new(shader.entry.point.name()).expect("a SPIR-V string ends at its first nul");
    let mut tested =
        stage_info(scope, shader.stage, shader.module)?.name(&name).flags(state.stage_flags);
    if !entries.is_empty() {
        tested = tested.specialization_info(&specialization);
    }
    let mut size = state.subgroup_size.map(|size| {
        vk::PipelineShaderStageRequiredSubgroupSizeCreateInfo::default()
            .required_subgroup_size(size)
    });
    if let Some(size) = &mut size {
        tested = tested.push_next(size);
    }
    let mut stages = vec![tested];
    for partner in &pipeline.partners {
        stages.push(stage_info(scope, partner.stage, &partner.module)?);
    }
    let created = create(scope, pipeline, frame, state.pipeline_flags, &stages);
    let handles = created.map_err(|(_, code)| refused(code))?;
    Ok(scope.own(handles[0], ash::Device::destroy_pipeline))
}

/// Where each specialized constant lies, and the bytes that hold them.
fn specializations(shader: &Shader<'_>) -> (Vec<vk::SpecializationMapEntry>, Vec<u8>) {
    let mut entries = Vec::new();
    let mut data = Vec::new();
    for given in &shader.specializations {
        entries.push(vk::SpecializationMapEntry {
            constant_id: given.id,
            offset: data.len() as u32,
            size: given.size,
        });
        data.extend(given.bits.to_le_bytes());
    }
    (entries, data)
}

fn refused(code: vk::Result) -> Stop {
    match code {
        vk::Result::ERROR_DEVICE_LOST => code.into(),
        _ => Stop::Outcome(Outcome::CompileError(format!("VK_{code:?}"))),
    }
}

fn stage_info(
    scope: &mut Scope<'_>,
    stage: Stage,
    module: &Module,
) -> Result<StageInfo<'static>, Stop> {
    let words = module.to_words();
    let info = vk::ShaderModuleCreateInfo::default().code(&words);
    let handle = unsafe { scope.device.create_shader_module(&info, None) }.map_err(refused)?;
    let handle = scope.own(handle, ash::Device::destroy_shader_module);
    Ok(StageInfo::default().stage(stage_flags(stage)).module(handle).name(c"main"))
}

fn create(
    scope: &Scope<'_>,
    pipeline: &Pipeline<'_>,
    frame: &Frame,
    flags: vk::PipelineCreateFlags,
    stages: &[StageInfo<'_>],
) -> Created {
    let layout = frame.layout.handle;
    let no_cache = vk::PipelineCache::null();
    if let Some((graphics, pass)) = pipeline.graphics.as_ref().zip(frame.pass) {
        let info = vk::GraphicsPipelineCreateInfo::default()
            .flags(flags)
            .stages(stages)
            .layout(layout)
            .render_pass(pass);
        return graphics::create(scope.device, graphics, info);
    }
    if pipeline.shader.stage == Stage::GLCompute {
        let info =
            vk::ComputePipelineCreateInfo::default().flags(flags).stage(stages[0]).layout(layout);
        return unsafe { scope.device.create_compute_pipelines(no_cache, &[info], None) };
    }
    let groups: Vec<_> =
        (0..).zip(stages).map(|(index, stage)| ray_group(index, stage.stage)).collect();
    let info = vk::RayTracingPipelineCreateInfoKHR::default()
        .flags(flags)
        .stages(stages)
        .groups(&groups)
        .max_pipeline_ray_recursion_depth(1)
        .layout(layout);
    let functions =
        ash::khr::ray_tracing_pipeline::Device::new(&scope.adapter.instance, scope.device);
    unsafe {
        functions.create_ray_tracing_pipelines(
            vk::DeferredOperationKHR::null(),
            no_cache,
            &[info],
            None,
        )
    }
}

/// A group of just the stage at an index.
fn ray_group(
    index: u32,
    stage: vk::ShaderStageFlags,
) -> vk::RayTracingShaderGroupCreateInfoKHR<'static> {
    use vk::{
        RayTracingShaderGroupTypeKHR as Kind, SHADER_UNUSED_KHR as NONE, ShaderStageFlags as Flags,
    };
    let empty = vk::RayTracingShaderGroupCreateInfoKHR::default()
        .general_shader(NONE)
        .closest_hit_shader(NONE)
        .any_hit_shader(NONE)
        .intersection_shader(NONE);
    match stage {
        Flags::CLOSEST_HIT_KHR => empty.ty(Kind::TRIANGLES_HIT_GROUP).closest_hit_shader(index),
        Flags::ANY_HIT_KHR => empty.ty(Kind::TRIANGLES_HIT_GROUP).any_hit_shader(index),
        Flags::INTERSECTION_KHR => empty.ty(Kind::PROCEDURAL_HIT_GROUP).intersection_shader(index),
        _ => empty.ty(Kind::GENERAL).general_shader(index),
    }
}
