//! Each reduction on a few lines. A snapshot shows the lines that its first site changes.

use spirv_interp::interface::Inputs;
use spirv_ir::{Module, Version};

use super::REDUCTIONS;
use crate::gate::{self, Best};
use crate::{Case, Reducer};

/// `text` has annotations, globals, the body of `%main` and other functions, with `---` between.
fn shader(text: &str) -> String {
    let mut parts = text.split("---");
    let [annotations, globals, body, functions] =
        [(); 4].map(|()| parts.next().unwrap_or_default());
    format!(
        "OpCapability Shader
         OpMemoryModel Logical GLSL450
         OpEntryPoint GLCompute %main \"main\"
         OpExecutionMode %main LocalSize 1 1 1
         {annotations}
         OpDecorate %words ArrayStride 4
         OpDecorate %Block Block
         OpMemberDecorate %Block 0 Offset 0
         OpDecorate %data DescriptorSet 0
         OpDecorate %data Binding 0
         %void = OpTypeVoid
         %signature = OpTypeFunction %void
         %bool = OpTypeBool
         %uint = OpTypeInt 32 0
         %zero = OpConstant %uint 0
         %one = OpConstant %uint 1
         %nine = OpConstant %uint 9
         %words = OpTypeRuntimeArray %uint
         %Block = OpTypeStruct %words
         %p_Block = OpTypePointer StorageBuffer %Block
         %p_word = OpTypePointer StorageBuffer %uint
         %data = OpVariable %p_Block StorageBuffer
         {globals}
         %main = OpFunction %void None %signature
         %entry = OpLabel
         {}
         OpReturn
         OpFunctionEnd
         {functions}",
        body.replace(
            "START",
            "%out = OpAccessChain %p_word %data %zero %zero \n %x = OpLoad %uint %out"
        )
    )
}

/// The lines that the first site of a reduction which gives a candidate removes and adds.
fn change(name: &str, text: &str) -> String {
    change_for(name, text, true)
}

fn change_for(name: &str, text: &str, must_be_defined: bool) -> String {
    let (module, mut names) = Module::assemble_with(&shader(text), Version(1, 3)).unwrap();
    module.verify().unwrap();
    let inputs = Inputs::parse(
        "version = 1\nworkgroups = [1, 1, 1]\n[[buffer]]\nbinding = 0\nvalues = { 0 = [5, 6] }",
    )
    .unwrap();
    let reducer = Reducer { must_be_defined, ..Reducer::default() };
    let mut case = Case::new(module.clone(), Some(inputs.resolve(&module).unwrap()));
    gate::assess(&mut case, &reducer, &reducer.limits).unwrap();
    let best = Best::new(case, &reducer);
    let view = best.view(&reducer, false);
    let reduction =
        REDUCTIONS.iter().copied().flatten().find(|reduction| reduction.name == name).unwrap();
    let after =
        reduction.sites(&view).iter().find_map(|site| best.edited(&view, reduction, &[site]));
    let after = after.unwrap_or_else(|| panic!("'{name}' gives no candidate"));

    names.extend(&after.module);
    let lines = |case: &Case| {
        let inputs = case.setup().unwrap().to_inputs_file(&case.module, reducer.tolerance).unwrap();
        let text = case.module.disassemble_with(&names) + &inputs;
        text.lines().map(|line| line.trim().to_owned()).collect::<Vec<String>>()
    };
    let only_in = |sign: char, ours: Vec<String>, mut theirs: Vec<String>| {
        let mut is_shared = |line: &String| {
            theirs.iter().position(|other| other == line).map(|at| theirs.remove(at)).is_some()
        };
        ours.into_iter()
            .filter(|line| !is_shared(line))
            .map(|line| format!("{sign} {line}\n"))
            .collect::<String>()
    };
    format!(
        "# {name}\n{}{}",
        only_in('-', lines(&best.case), lines(&after)),
        only_in('+', lines(&after), lines(&best.case))
    )
}

fn changes(text: &str, names: &[&str]) -> String {
    names.iter().map(|name| change(name, text)).collect::<Vec<String>>().join("\n")
}

#[test]
fn values() {
    let text = "OpName %x \"x\" \n OpDecorate %sum NoSignedWrap --- --- START
        %dead = OpIMul %uint %x %nine
        %same = OpBitwiseOr %uint %x %zero
        %sum = OpIAdd %uint %same %nine
        OpStore %out %sum";
    insta::assert_snapshot!(changes(
        text,
        &[
            "drop debug information",
            "drop unused code",
            "drop outputs",
            "use constant values",
            "use equal operands",
            "use operands",
            "use zeros",
            "use earlier values",
            "drop decorations",
            "simplify constants",
            "shorten inputs",
            "simplify inputs",
        ]
    ));
}

#[test]
fn selections() {
    let text = "--- --- START
        %is_small = OpULessThan %bool %x %nine
        OpSelectionMerge %merge Flatten
        OpBranchConditional %is_small %then %else
        %then = OpLabel
        %next = OpIAdd %uint %x %one
        OpBranch %merge
        %else = OpLabel
        OpBranch %merge
        %merge = OpLabel
        %joined = OpPhi %uint %next %then %x %else
        OpBranch %last
        %last = OpLabel
        OpStore %out %joined";
    insta::assert_snapshot!(changes(
        text,
        &[
            "cut what never ran",
            "skip constructs",
            "choose a branch",
            "merge blocks",
            "bypass empty blocks",
            "drop hints",
        ]
    ));
}

#[test]
fn loops() {
    let text = "--- --- START
        OpBranch %header
        %header = OpLabel
        %count = OpPhi %uint %zero %entry %more %latch
        %total = OpPhi %uint %x %entry %doubled %latch
        %goes_on = OpULessThan %bool %count %nine
        OpLoopMerge %merge %latch None
        OpBranchConditional %goes_on %latch %merge
        %latch = OpLabel
        %doubled = OpIAdd %uint %total %total
        %more = OpIAdd %uint %count %one
        OpBranch %header
        %merge = OpLabel
        OpStore %out %total";
    insta::assert_snapshot!(changes(
        text,
        &["shorten loops", "run loops once", "turn loops into selections", "use first values"]
    ));
}

#[test]
fn functions() {
    let text = "--- %of_two = OpTypeFunction %uint %uint %uint --- START
        %result = OpFunctionCall %uint %helper %x %nine
        OpStore %out %result ---
        %helper = OpFunction %uint None %of_two
        %a = OpFunctionParameter %uint
        %b = OpFunctionParameter %uint
        %start = OpLabel
        OpSelectionMerge %end None
        OpSwitch %a %end 5 %early 7 %end
        %early = OpLabel
        OpReturnValue %b
        %end = OpLabel
        OpReturnValue %a
        OpFunctionEnd";
    insta::assert_snapshot!(changes(
        text,
        &["drop parameters", "drop results", "drop cases", "drop statements"]
    ));
    let with_selection = text
        .replace("OpSelectionMerge", "%is_less = OpULessThan %bool %a %b \n OpSelectionMerge")
        .replace("OpSwitch %a %end 5 %early 7 %end", "OpBranchConditional %is_less %early %end");
    insta::assert_snapshot!(change("inline", &with_selection));
}

#[test]
fn memory() {
    let text = "---
        %list = OpTypeArray %uint %nine
        %Pair = OpTypeStruct %bool %list
        %p_Pair = OpTypePointer Function %Pair
        %p_list = OpTypePointer Function %list
        %p_uint = OpTypePointer Function %uint ---
        %pair = OpVariable %p_Pair Function
        %local = OpVariable %p_uint Function
        START
        %member = OpAccessChain %p_list %pair %one
        %element = OpAccessChain %p_uint %member %zero
        OpStore %element %x
        %copy = OpLoad %uint %element
        OpStore %local %copy
        %again = OpLoad %uint %local
        OpStore %out %again";
    insta::assert_snapshot!(changes(
        text,
        &[
            "forward stores",
            "promote variables",
            "drop variables",
            "drop members",
            "shorten arrays",
            "join access chains",
            "use plain variables",
        ]
    ));
}

#[test]
fn types() {
    let text = "OpDecorate %special SpecId 0 ---
        %int = OpTypeInt 32 1
        %special = OpSpecConstant %uint 3
        %twin = OpConstant %uint 9
        %Box = OpTypeStruct %uint
        %quad = OpTypeVector %uint 4
        %factors = OpConstantComposite %quad %one %twin %nine %zero --- START
        %signed = OpBitcast %int %x
        %back = OpBitcast %uint %signed
        %box = OpCompositeConstruct %Box %back
        %inner = OpCompositeExtract %uint %box 0
        %vector = OpCompositeConstruct %quad %x %inner %special %x
        %product = OpIMul %quad %vector %factors
        %lane = OpCompositeExtract %uint %product 1
        OpStore %out %lane";
    insta::assert_snapshot!(changes(
        text,
        &[
            "narrow vectors",
            "simplify composites",
            "freeze specialization",
            "merge equal declarations",
            "unwrap aggregates",
            "make integers unsigned",
        ]
    ));
}

#[test]
fn a_long_computation_gives_way_to_a_load_of_its_value() {
    let step = |n: u32| format!("%v{} = OpIAdd %uint %v{n} %v{n}\n", n + 1);
    let text = format!(
        "--- --- START \n %v0 = OpIAdd %uint %x %x \n {} OpStore %out %v9",
        (0..9).map(step).collect::<String>()
    );
    insta::assert_snapshot!(change("load held values", &text));
}

#[test]
fn an_earlier_value_goes_to_a_buffer_of_its_own() {
    let step = |n: u32| format!("%v{} = OpIAdd %uint %v{n} %v{n}\n", n + 1);
    let steps: String = (0..9).map(step).collect();
    let text = format!("--- --- START \n %v0 = OpIMul %uint %x %x \n {steps} OpStore %out %v9");
    insta::assert_snapshot!(change("store one value alone", &text));
}

#[test]
fn an_operation_on_constants_is_taken_out_of_its_loop() {
    let text = "--- --- START
        OpBranch %loop
        %loop = OpLabel
        %i = OpPhi %uint %x %entry %next %loop
        %step = OpUDiv %uint %nine %one
        %next = OpIAdd %uint %i %step
        %more = OpULessThan %bool %next %nine
        OpLoopMerge %end %loop None
        OpBranchConditional %more %loop %end
        %end = OpLabel
        OpStore %out %next";
    let change = change("fold one operation alone", text);
    assert!(change.contains("- OpLoopMerge") && change.contains(" %step\n"), "{change}");
}

#[test]
fn a_null_scalar_becomes_a_zero() {
    let text = "--- %null = OpConstantNull %uint --- START
        %sum = OpIAdd %uint %x %null
        OpStore %out %sum";
    assert!(change("spell out zeros", text).contains("+ %sum = OpIAdd %uint %x %zero"));
}

#[test]
fn a_specialization_constant_gives_way_to_an_undefined_value() {
    let text = "--- %late = OpSpecConstantOp %uint IAdd %one %nine --- START
        OpStore %out %late";
    let change = change_for("leave constants undefined", text, false);
    assert!(change.contains("- %late") && change.contains("= OpUndef %uint"), "{change}");
}
