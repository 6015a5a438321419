//! Force-render-red gives a valid module, or says why it cannot.

use spirv_fuzz_passes::{ForceRedError, force_render_red};
use spirv_fuzz_transformations::State;
use spirv_ir::{Module, Version};

const SHADER: &str = r#"
    OpCapability Shader
    OpMemoryModel Logical GLSL450
    OpEntryPoint Fragment %main "main" %colour
    OpExecutionMode %main OriginUpperLeft
    OpDecorate %colour Location 0
    OpDecorate %block Block
    OpMemberDecorate %block 0 Offset 0
    OpMemberDecorate %block 1 Offset 4
    OpDecorate %uniforms DescriptorSet 0
    OpDecorate %uniforms Binding 0
    %void = OpTypeVoid
    %signature = OpTypeFunction %void
    %float = OpTypeFloat 32
    %vec4 = OpTypeVector %float 4
    %output = OpTypePointer Output %vec4
    %colour = OpVariable %output Output
    %block = OpTypeStruct %float %float
    %uniform = OpTypePointer Uniform %block
    %uniforms = OpVariable %uniform Uniform
    %local = OpTypePointer Function %float
    %main = OpFunction %void None %signature
    %body = OpLabel
    %variable = OpVariable %local Function
    OpReturn
    OpFunctionEnd"#;

/// The facts give the bits of the first members of the uniform block.
fn forced(text: &str, values: &[f32]) -> Result<String, ForceRedError> {
    let (module, names) = Module::assemble_with(text, Version(1, 4)).unwrap();
    let mut state = State::new(module).unwrap();
    for (member, value) in values.iter().enumerate() {
        let json = format!(
            r#"{{"fact": [{{"constantUniformFact": {{"constantWord": [{}],
                 "uniformBufferElementDescriptor": {{"index": [{member}]}}}}}}]}}"#,
            value.to_bits()
        );
        assert!(state.add_fact(&spirv_fuzz_proto::decode_facts(json.as_bytes()).unwrap()[0]));
    }
    let module = force_render_red(state)?;
    module.verify().unwrap();
    let listing = module.disassemble_with(&names);
    let lines = listing.lines().map(str::trim).filter(|line| !line.contains("Decorate"));
    Ok(lines.collect::<Vec<&str>>().join("\n"))
}

#[test]
fn the_body_stays_behind_a_false_constant() {
    insta::assert_snapshot!(forced(SHADER, &[]).unwrap());
}

#[test]
fn known_uniforms_hide_the_condition() {
    insta::assert_snapshot!(forced(SHADER, &[1.0, 0.0]).unwrap());
}

#[test]
fn equal_uniforms_and_those_without_constants_are_not_used() {
    for values in [[1.0, 1.0], [1.0, 2.0]] {
        assert_eq!(forced(SHADER, &values), forced(SHADER, &[]));
    }
}

#[test]
fn refusals() {
    let second = "%other = OpVariable %output Output\n%block = ";
    for (old, new, error) in [
        ("Capability Shader", "Capability Geometry", ForceRedError::NotAShader),
        ("Fragment", "Vertex", ForceRedError::NoFragmentEntryPoint),
        ("%block = ", second, ForceRedError::SeveralOutputs),
        ("Output", "Private", ForceRedError::NoOutput),
        ("%float 4", "%float 3", ForceRedError::OutputIsNotVec4),
        ("OpTypeFloat 32", "OpTypeFloat 64", ForceRedError::OutputIsNotVec4),
    ] {
        assert_eq!(forced(&SHADER.replace(old, new), &[]), Err(error));
    }
}
