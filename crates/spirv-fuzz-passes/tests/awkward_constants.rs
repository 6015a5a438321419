//! The passes that work on constants, on the kinds of constant that are easy to get wrong.

use std::collections::BTreeSet;

use spirv_fuzz_passes::{Generator, Options};
use spirv_fuzz_proto::decode_facts;
use spirv_fuzz_transformations::State;
use spirv_ir::{Module, Version};

const MODULE: &str = "
    OpCapability Shader
    OpCapability Int16
    OpCapability Int64
    OpCapability Float16
    OpMemoryModel Logical GLSL450
    OpEntryPoint GLCompute %main \"main\"
    OpExecutionMode %main LocalSize 1 1 1
    OpDecorate %block Block
    OpMemberDecorate %block 0 Offset 0
    OpMemberDecorate %block 1 Offset 4
    OpMemberDecorate %block 2 Offset 8
    OpDecorate %uniform DescriptorSet 0
    OpDecorate %uniform Binding 0
    %void = OpTypeVoid
    %fn = OpTypeFunction %void
    %bool = OpTypeBool
    %short = OpTypeInt 16 1
    %int = OpTypeInt 32 1
    %long = OpTypeInt 64 1
    %half = OpTypeFloat 16
    %v2int = OpTypeVector %int 2
    %block = OpTypeStruct %int %int %long
    %block_pointer = OpTypePointer Uniform %block
    %int_pointer = OpTypePointer Uniform %int
    %uniform = OpVariable %block_pointer Uniform
    %true = OpConstantTrue %bool
    %one = OpConstant %int 1
    %negative = OpConstant %short -3
    %wide = OpConstant %long 4294967298
    %small = OpConstant %half 2
    %null = OpConstantNull %int
    %undef = OpUndef %int
    %special = OpSpecConstant %int 1
    %with_null = OpConstantComposite %v2int %one %null
    %with_undef = OpConstantComposite %v2int %one %undef
    %main = OpFunction %void None %fn
    %entry = OpLabel
    %member = OpAccessChain %int_pointer %uniform %one
    %a = OpIAdd %short %negative %negative
    %b = OpIAdd %long %wide %wide
    %c = OpIAdd %v2int %with_null %with_undef
    %d = OpIAdd %int %null %special
    %e = OpFAdd %half %small %small
    %f = OpLogicalNot %bool %true
    OpSelectionMerge %merge None
    OpSwitch %one %merge
    %merge = OpLabel
    OpReturn
    OpFunctionEnd";

const FACTS: &str = r#"{"fact": [
    {"constantUniformFact": {"uniformBufferElementDescriptor": {"index": [0]}, "constantWord": [0]}},
    {"constantUniformFact": {"uniformBufferElementDescriptor": {"index": [1]}, "constantWord": [1]}},
    {"constantUniformFact": {"uniformBufferElementDescriptor": {"index": [2]}, "constantWord": [2, 1]}}
]}"#;

/// The kinds that a pass emits over several seeds. Every variant must be valid.
fn kinds_from(pass: &str) -> BTreeSet<&'static str> {
    let mut state = State::new(Module::assemble_with(MODULE, Version(1, 3)).unwrap().0).unwrap();
    assert!(decode_facts(FACTS.as_bytes()).unwrap().iter().all(|fact| state.add_fact(fact)));
    let mut options = Options::default();
    options.passes = vec![pass.to_owned()];
    options.max_transformations = 60;
    let generator = Generator::new(state, [], options).unwrap();
    let mut kinds = BTreeSet::new();
    for variant in (0..12).map(|seed| generator.variant(seed)) {
        variant.state.module().verify().unwrap();
        kinds.extend(variant.steps.iter().map(|step| step.kind().name()));
    }
    kinds
}

#[test]
fn each_pass_works_around_them() {
    for (pass, kind) in [
        ("obfuscate_constants", "replace_constant_with_uniform"),
        ("obfuscate_constants", "replace_boolean_constant_with_constant_binary"),
        ("add_synonyms", "add_synonym"),
        ("add_loops_to_create_int_constant_synonyms", "add_loop_to_create_int_constant_synonym"),
        ("interchange_signedness_of_integer_operands", "replace_id_with_synonym"),
        ("interchange_zero_like_constants", "replace_id_with_synonym"),
    ] {
        assert!(kinds_from(pass).contains(kind), "{pass} emits no {kind}");
    }
}
