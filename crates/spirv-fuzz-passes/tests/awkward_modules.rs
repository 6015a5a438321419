//! The passes on a module with much that they must leave alone: a function without a body, a phi
//! of pointers, a runtime array, and arrays of samplers and of specialized length.

use spirv_fuzz_passes::{Generator, Options, Variant};
use spirv_fuzz_transformations::State;
use spirv_ir::{Id, Module, Version};

const MODULE: &str = "
    OpCapability Shader
    OpCapability Linkage
    OpCapability VariablePointers
    OpMemoryModel Logical GLSL450
    OpEntryPoint GLCompute %main \"main\"
    OpExecutionMode %main LocalSize 1 1 1
    OpDecorate %imported LinkageAttributes \"imported\" Import
    OpDecorate %ints ArrayStride 4
    OpDecorate %block Block
    OpMemberDecorate %block 0 Offset 0
    %void = OpTypeVoid
    %fn = OpTypeFunction %void
    %bool = OpTypeBool
    %int = OpTypeInt 32 1
    %takes = OpTypeFunction %int %int
    %true = OpConstantTrue %bool
    %zero = OpConstant %int 0
    %two = OpConstant %int 2
    %length = OpSpecConstant %int 3
    %ints = OpTypeRuntimeArray %int
    %block = OpTypeStruct %ints
    %sampler = OpTypeSampler
    %samplers = OpTypeArray %sampler %two
    %list = OpTypeArray %int %length
    %block_pointer = OpTypePointer StorageBuffer %block
    %cell = OpTypePointer StorageBuffer %int
    %samplers_pointer = OpTypePointer UniformConstant %samplers
    %sampler_pointer = OpTypePointer UniformConstant %sampler
    %list_pointer = OpTypePointer Private %list
    %buffer = OpVariable %block_pointer StorageBuffer
    %bound = OpVariable %samplers_pointer UniformConstant
    %own = OpVariable %list_pointer Private
    %imported = OpFunction %int None %takes
    %argument = OpFunctionParameter %int
    OpFunctionEnd
    %main = OpFunction %void None %fn
    %entry = OpLabel
    %first = OpAccessChain %cell %buffer %zero %zero
    %third = OpAccessChain %cell %buffer %zero %two
    %handle = OpAccessChain %sampler_pointer %bound %zero
    %items = OpLoad %list %own
    OpBranch %header
    %header = OpLabel
    OpLoopMerge %merge %continue None
    OpBranch %body
    %body = OpLabel
    OpBranch %more
    %more = OpLabel
    OpBranchConditional %true %merge %last
    %last = OpLabel
    OpBranch %continue
    %continue = OpLabel
    %step = OpPhi %cell %third %last
    OpBranch %header
    %merge = OpLabel
    %chosen = OpPhi %cell %first %more
    %result = OpFunctionCall %int %imported %two
    OpStore %chosen %result
    OpSelectionMerge %end None
    OpBranchConditional %true %then %end
    %then = OpLabel
    OpBranch %end
    %end = OpLabel
    OpReturn
    OpFunctionEnd";

/// Some variants, each of them valid. Without a pass, all passes are enabled.
fn variants(pass: Option<&str>) -> Vec<Variant> {
    let state = State::new(Module::assemble_with(MODULE, Version(1, 3)).unwrap().0).unwrap();
    let mut options = Options::default();
    options.passes = pass.into_iter().map(String::from).collect();
    (options.enable_all_passes, options.max_transformations) = (pass.is_none(), 300);
    let generator = Generator::new(state, [], options).unwrap();
    let variants: Vec<Variant> = (0..24).map(|seed| generator.variant(seed)).collect();
    variants.iter().for_each(|variant| variant.state.module().verify().unwrap());
    variants
}

#[test]
fn the_passes_work_around_it() {
    let steps: usize = variants(None).iter().map(|variant| variant.steps.len()).sum();
    assert!(steps > 2000, "only {steps} steps");
}

#[test]
fn no_dead_edge_leads_to_a_phi_of_pointers() {
    let names = Module::assemble_with(MODULE, Version(1, 3)).unwrap().1;
    for (pass, phi) in [("add_dead_breaks", "chosen"), ("add_dead_continues", "step")] {
        let phi: Id = names.id(phi).unwrap();
        let variants = variants(Some(pass));
        assert!(variants.iter().any(|variant| !variant.steps.is_empty()), "{pass} did nothing");
        for variant in variants {
            let ir = variant.state.module();
            assert_eq!(ir.phi_pairs(ir.def(phi).unwrap()).len(), 1, "{pass}");
        }
    }
}
