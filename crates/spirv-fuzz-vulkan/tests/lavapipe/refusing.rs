//! What a device lacks never reaches its driver, and what a module needs is enabled.

use spirv_fuzz_vulkan::amber_script_for;

use super::*;

fn assert_unsupported(runner: &mut Runner, name: &str, named: &str) {
    let path = fixtures().join("../faults/runner").join(name);
    let shader = load(&path, &path.with_extension("toml"));
    for task in [Task::default(), compiling()] {
        let outcome = perform_cleanly(runner, &shader, &task);
        assert!(
            matches!(&outcome, Outcome::Unsupported(what) if what.contains(named)),
            "{name}: {outcome}"
        );
    }
}

#[test]
#[ignore = "needs lavapipe and SwiftShader"]
fn limits_and_properties_are_checked() {
    let mut lavapipe = validating_runner();
    assert_unsupported(&mut lavapipe, "shared_specialized.spv", "maxComputeSharedMemorySize");
    assert_unsupported(&mut lavapipe, "shared_doubles.spv", "maxComputeSharedMemorySize");
    assert_unsupported(&mut lavapipe, "gather_offset.spv", "TexelGatherOffset");
    assert_unsupported(&mut lavapipe, "no_wrap_extension.spvasm", "no_integer_wrap");
    assert_unsupported(&mut validating(swiftshader()), "quad_in_vertex.spv", "QUAD");
}

/// A shader that reads the second member of a uniform block.
fn block(first: &str, second: &str, offset: u32, stride: u32) -> (Module, Setup) {
    let text = format!(
        "OpCapability Shader
         OpMemoryModel Logical GLSL450
         OpEntryPoint GLCompute %main \"main\"
         OpExecutionMode %main LocalSize 1 1 1
         OpDecorate %array ArrayStride {stride}
         OpDecorate %block Block
         OpMemberDecorate %block 0 Offset 0
         OpMemberDecorate %block 1 Offset {offset}
         OpDecorate %buffer DescriptorSet 0
         OpDecorate %buffer Binding 0
         %void = OpTypeVoid
         %signature = OpTypeFunction %void
         %uint = OpTypeInt 32 0
         %one = OpConstant %uint 1
         %two = OpConstant %uint 2
         %uvec2 = OpTypeVector %uint 2
         %uvec4 = OpTypeVector %uint 4
         %array = OpTypeArray %uint %two
         %block = OpTypeStruct {first} {second}
         %to_block = OpTypePointer Uniform %block
         %to_second = OpTypePointer Uniform {second}
         %buffer = OpVariable %to_block Uniform
         %main = OpFunction %void None %signature
         %entry = OpLabel
         %place = OpAccessChain %to_second %buffer %one
         %value = OpLoad {second} %place
         OpReturn
         OpFunctionEnd"
    );
    (Module::assemble(&text).unwrap(), Setup::default())
}

#[test]
#[ignore = "needs lavapipe"]
fn a_layout_asks_for_just_the_feature_that_it_needs() {
    let mut runner = validating_runner();
    for (shader, feature) in [
        (block("%uint", "%uvec2", 4, 16), None),
        (block("%array", "%uint", 32, 16), None),
        (block("%uint", "%array", 4, 4), Some("uniformBufferStandardLayout")),
        (block("%array", "%uint", 20, 16), Some("uniformBufferStandardLayout")),
        (block("%uint", "%uvec4", 4, 16), Some("scalarBlockLayout")),
        (block("%uint", "%uvec2", 12, 16), Some("scalarBlockLayout")),
    ] {
        assert_eq!(perform_cleanly(&mut runner, &shader, &compiling()), Outcome::Compiled);
        let script = amber_script_for(
            &compiling(),
            &shader.0,
            &shader.1,
            &Outputs::default(),
            Default::default(),
        )
        .unwrap();
        let needed = script
            .lines()
            .find_map(|line| line.strip_prefix("# It also needs ")?.split(',').next());
        assert_eq!(needed, feature);
    }
}
