//! The stages that have a pipeline here.

use ash::vk::ShaderStageFlags as Flags;
pub(crate) use spirv_ir::spirv::ExecutionModel as Stage;

use crate::outcome::{Stop, unsupported};

/// Empty for a stage that has no pipeline here.
pub(crate) fn stage_flags(stage: Stage) -> Flags {
    match stage {
        Stage::GLCompute => Flags::COMPUTE,
        Stage::Vertex => Flags::VERTEX,
        Stage::TessellationControl => Flags::TESSELLATION_CONTROL,
        Stage::TessellationEvaluation => Flags::TESSELLATION_EVALUATION,
        Stage::Geometry => Flags::GEOMETRY,
        Stage::Fragment => Flags::FRAGMENT,
        Stage::TaskEXT => Flags::TASK_EXT,
        Stage::MeshEXT => Flags::MESH_EXT,
        Stage::RayGenerationKHR => Flags::RAYGEN_KHR,
        Stage::IntersectionKHR => Flags::INTERSECTION_KHR,
        Stage::AnyHitKHR => Flags::ANY_HIT_KHR,
        Stage::ClosestHitKHR => Flags::CLOSEST_HIT_KHR,
        Stage::MissKHR => Flags::MISS_KHR,
        Stage::CallableKHR => Flags::CALLABLE_KHR,
        _ => Flags::empty(),
    }
}

pub(crate) fn is_ray_tracing(stage: Stage) -> bool {
    (Stage::RayGenerationKHR..=Stage::CallableKHR).contains(&stage)
}

pub(super) fn check(stage: Stage) -> Result<Stage, Stop> {
    if stage_flags(stage).is_empty() {
        unsupported(format!("the {stage:?} stage"))
    } else {
        Ok(stage)
    }
}
