//! The passes on modules with much that they must leave alone or work around.

use spirv_fuzz_passes::{Generator, Options, Variant};
use spirv_fuzz_transformations::State;
use spirv_ir::spirv::Op;
use spirv_ir::{Id, Module, Version};

/// A function without a body, a phi of pointers, a runtime array, and arrays of samplers and of
/// specialized length.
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
fn variants(module: &str, passes: &[&str]) -> Vec<Variant> {
    let state = State::new(Module::assemble_with(module, Version(1, 3)).unwrap().0).unwrap();
    let mut options = Options::default();
    options.passes = passes.iter().map(|&pass| pass.to_owned()).collect();
    options.enable_all_passes = passes.is_empty();
    options.max_transformations = 300;
    let generator = Generator::new(state, [], options).unwrap();
    let variants: Vec<Variant> = (0..24).map(|seed| generator.variant(seed)).collect();
    variants.iter().for_each(|variant| variant.state.module().verify().unwrap());
    variants
}

#[test]
fn the_passes_work_around_it() {
    let steps: usize = variants(MODULE, &[]).iter().map(|variant| variant.steps.len()).sum();
    assert!(steps > 2000, "only {steps} steps");
}

#[test]
fn no_dead_edge_leads_to_a_phi_of_pointers() {
    let names = Module::assemble_with(MODULE, Version(1, 3)).unwrap().1;
    for (pass, phi) in [("add_dead_breaks", "chosen"), ("add_dead_continues", "step")] {
        let phi: Id = names.id(phi).unwrap();
        let variants = variants(MODULE, &[pass]);
        assert!(variants.iter().any(|variant| !variant.steps.is_empty()), "{pass} did nothing");
        for variant in variants {
            let ir = variant.state.module();
            assert_eq!(ir.phi_pairs(ir.def(phi).unwrap()).len(), 1, "{pass}");
        }
    }
}

/// A fragment shader. `code` follows the first label of `%main`, and may go on to other functions.
fn shader(decorations: &str, globals: &str, code: &str) -> String {
    format!(
        "OpCapability Shader
         OpMemoryModel Logical GLSL450
         OpEntryPoint Fragment %main \"main\"
         OpExecutionMode %main OriginUpperLeft
         {decorations}
         %void = OpTypeVoid
         %fn = OpTypeFunction %void
         %bool = OpTypeBool
         %int = OpTypeInt 32 1
         %true = OpConstantTrue %bool
         %one = OpConstant %int 1
         {globals}
         %main = OpFunction %void None %fn
         %entry = OpLabel
         {code}
         OpReturn
         OpFunctionEnd"
    )
}

/// The instructions with this opcode in all the variants, each with its module.
fn all_with(variants: &[Variant], op: Op) -> Vec<(&Module, spirv_ir::Inst)> {
    let modules = variants.iter().map(|variant| variant.state.module());
    let insts = modules.flat_map(|ir| ir.all_insts().map(move |inst| (ir, inst)));
    insts.filter(|&(ir, inst)| ir.op(inst) == op).collect()
}

#[test]
fn a_continue_target_is_split_before_its_select_becomes_a_branch() {
    let code = "OpBranch %header
                %header = OpLabel
                OpLoopMerge %merge %continue None
                OpBranch %body
                %body = OpLabel
                OpBranch %continue
                %continue = OpLabel
                %chosen = OpSelect %int %true %one %one
                OpBranchConditional %true %merge %header
                %merge = OpLabel";
    let variants =
        variants(&shader("", "", code), &["replace_opselects_with_conditional_branches"]);
    let phis = all_with(&variants, Op::Phi);
    assert!(!phis.is_empty());
    for (ir, phi) in phis {
        assert_eq!(ir.header_of_continue(ir.block_of(phi).unwrap()), None);
    }
}

#[test]
fn a_huge_array_is_not_spelt_out() {
    let globals = "%length = OpConstant %int 70000
                   %huge = OpTypeArray %int %length
                   %pair = OpTypeVector %int 2";
    let variants = variants(&shader("", globals, ""), &["construct_composites"]);
    let constructed = all_with(&variants, Op::CompositeConstruct);
    assert!(!constructed.is_empty());
    assert!(constructed.iter().all(|&(ir, inst)| ir.operands(inst).len() == 2));
}

#[test]
fn a_function_that_takes_a_sampler_gets_no_new_one() {
    let globals = "%sampler = OpTypeSampler
                   %pointer = OpTypePointer UniformConstant %sampler
                   %takes = OpTypeFunction %void %pointer";
    let code = "OpBranch %next
                %next = OpLabel
                OpReturn
                OpFunctionEnd
                %sample = OpFunction %void None %takes
                %handle = OpFunctionParameter %pointer
                %first = OpLabel
                OpReturn
                OpFunctionEnd
                %plain = OpFunction %void None %fn
                %second = OpLabel";
    let passes = ["split_blocks", "add_dead_blocks", "add_function_calls"];
    let variants = variants(&shader("", globals, code), &passes);
    let calls = all_with(&variants, Op::FunctionCall);
    assert!(!calls.is_empty() && all_with(&variants, Op::Variable).is_empty());
    assert!(calls.iter().all(|&(ir, call)| ir.operands(call).len() == 1));
}

#[test]
fn a_sample_in_an_unreachable_block_is_passed_over() {
    let globals = "%float = OpTypeFloat 32
                   %v2float = OpTypeVector %float 2
                   %v4float = OpTypeVector %float 4
                   %image = OpTypeImage %float 2D 0 0 0 1 Unknown
                   %pair = OpTypeSampledImage %image
                   %pointer = OpTypePointer UniformConstant %pair
                   %bound = OpVariable %pointer UniformConstant
                   %origin = OpConstantNull %v2float";
    let code = "%texture = OpLoad %pair %bound
                %reached = OpImageSampleImplicitLod %v4float %texture %origin
                OpReturn
                %lost = OpLabel
                %place = OpCopyObject %v2float %origin
                %again = OpLoad %pair %bound
                %unreached = OpImageSampleImplicitLod %v4float %again %place";
    let variants = variants(&shader("", globals, code), &["add_image_sample_unused_components"]);
    let longer = all_with(&variants, Op::CompositeConstruct);
    assert!(!longer.is_empty());
    assert!(longer.iter().all(|&(ir, inst)| ir.is_reachable(ir.block_of(inst).unwrap())));
}

#[test]
fn precise_arithmetic_is_not_decorated_twice() {
    let code = "%precise = OpIAdd %int %one %one\n%plain = OpIAdd %int %one %one";
    let module = shader("OpDecorate %precise NoContraction", "", code);
    let variants = variants(&module, &["add_no_contraction_decorations"]);
    let counts = variants.chunks(1).map(|variant| all_with(variant, Op::Decorate).len());
    assert_eq!(counts.max(), Some(2));
}

#[test]
fn no_decoration_group_names_an_id_twice() {
    let module = include_str!("../../../fixtures/faults/decoration_group.spvasm");
    for passes in [&["merge_blocks"][..], &[]] {
        let variants = variants(module, passes);
        for (ir, application) in all_with(&variants, Op::GroupDecorate) {
            let ids = ir.operands(application);
            assert!((1..ids.len()).all(|at| !ids[..at].contains(&ids[at])), "{ids:?}");
        }
    }
}
