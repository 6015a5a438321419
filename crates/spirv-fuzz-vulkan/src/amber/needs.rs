//! What a script asks of the device.

use ash::vk::SubgroupFeatureFlags as Operations;
use spirv_ir::Version;

use crate::PipelineState;
use crate::pipeline::Pipeline;
use crate::requirements::Feature;
use crate::requirements::features::PORTABILITY;
use crate::shader::Stage;

const OPERATIONS: [(Operations, &str); 8] = [
    (Operations::BASIC, "basic"),
    (Operations::VOTE, "vote"),
    (Operations::ARITHMETIC, "arithmetic"),
    (Operations::BALLOT, "ballot"),
    (Operations::SHUFFLE, "shuffle"),
    (Operations::SHUFFLE_RELATIVE, "shuffleRelative"),
    (Operations::CLUSTERED, "clustered"),
    (Operations::QUAD, "quad"),
];

/// Amber takes the version of Vulkan only on its command line.
pub(super) fn command(pipeline: &Pipeline<'_>) -> String {
    let minor = match pipeline.modules().map(|module| module.version()).max() {
        Some(version) if version > Version(1, 5) => 3,
        Some(version) if version > Version(1, 3) => 2,
        _ => 1,
    };
    format!("# It needs Vulkan 1.{minor}: amber -v 1.{minor} -t vulkan1.{minor} FILE")
}

/// What Amber has no word for becomes a comment.
pub(super) fn lines(pipeline: &Pipeline<'_>, state: &[PipelineState]) -> Vec<String> {
    let requirements = &pipeline.requirements;
    let extensions = requirements.extensions().into_iter();
    let mut lines: Vec<String> = extensions
        .map(|extension| format!("DEVICE_EXTENSION {}", extension.name.to_string_lossy()))
        .collect();
    let features = requirements.features.iter().filter(|feature| feature.extension != PORTABILITY);
    lines.extend(features.map(feature_line));
    for (operations, name) in OPERATIONS {
        if requirements.subgroup_operations.contains(operations) {
            lines.push(format!("DEVICE_FEATURE SubgroupSupportedOperations.{name}"));
            if let Some(stage) = stage_name(pipeline.shader.stage) {
                lines.push(format!("DEVICE_FEATURE SubgroupSupportedStages.{stage}"));
            }
        }
    }
    lines.extend(state.iter().flat_map(|&state| state_lines(state)).map(|&line| line.to_owned()));
    lines.sort();
    lines.dedup();
    lines
}

fn feature_line(feature: &Feature) -> String {
    let group = match feature.structure.trim_start_matches("PhysicalDevice") {
        "Features2" => "",
        "VariablePointersFeatures" => "VariablePointerFeatures.",
        "ShaderFloat16Int8Features" => "Float16Int8Features.",
        "8BitStorageFeatures" => "Storage8BitFeatures.",
        "16BitStorageFeatures" => "Storage16BitFeatures.",
        "SubgroupSizeControlFeatures" => "SubgroupSizeControl.",
        same @ ("VulkanMemoryModelFeatures"
        | "CooperativeMatrixFeaturesKHR"
        | "ZeroInitializeWorkgroupMemoryFeatures"
        | "AccelerationStructureFeaturesKHR"
        | "BufferDeviceAddressFeatures") => &format!("{same}."),
        "RayTracingPipelineFeaturesKHR" if feature.field == "ray_tracing_pipeline" => {
            "RayTracingPipelineFeaturesKHR."
        }
        _ => return format!("# It also needs {}, which Amber cannot enable.", feature.name()),
    };
    format!("DEVICE_FEATURE {group}{}", feature.name())
}

fn stage_name(stage: Stage) -> Option<&'static str> {
    Some(match stage {
        Stage::GLCompute => "compute",
        Stage::Vertex => "vertex",
        Stage::TessellationControl => "tessellationControl",
        Stage::TessellationEvaluation => "tessellationEvaluation",
        Stage::Geometry => "geometry",
        Stage::Fragment => "fragment",
        _ => return None,
    })
}

fn state_lines(state: PipelineState) -> &'static [&'static str] {
    match state {
        PipelineState::RobustAccess => &["DEVICE_FEATURE robustBufferAccess"],
        PipelineState::RobustAccess2 => &[
            "DEVICE_FEATURE robustBufferAccess",
            "# It also needs the features of VK_EXT_robustness2, which Amber cannot enable.",
        ],
        PipelineState::SmallSubgroups | PipelineState::LargeSubgroups => &[
            "DEVICE_EXTENSION VK_EXT_subgroup_size_control",
            "DEVICE_FEATURE SubgroupSizeControl.subgroupSizeControl",
        ],
        PipelineState::NoOptimization => &[
            "# It also needs VK_PIPELINE_CREATE_DISABLE_OPTIMIZATION_BIT, which Amber cannot set.",
        ],
    }
}
