use super::*;
use crate::testing::Case;

/// A message without maps, for overflow ids to complete.
fn outline(case: &Case, entry: &str, exit: &str) -> OutlineFunction {
    OutlineFunction {
        entry_block: case.id(entry),
        exit_block: case.id(exit),
        new_function_struct_return_type_id: 900,
        new_function_type_id: 901,
        new_function_id: 902,
        new_function_region_entry_block: 903,
        new_caller_result_id: 904,
        new_callee_result_id: 905,
        ..Default::default()
    }
}

/// Code for `%entry`, `%body` and `%after`, which follow each other.
fn chain(globals: &str, [before, inside, after]: [&str; 3]) -> Case {
    let text = format!(
        "{globals}
         %entry = OpLabel
         {before}
         OpBranch %body
         %body = OpLabel
         {inside}
         OpBranch %after
         %after = OpLabel
         {after}
         OpReturn"
    );
    Case::new(&text).with_overflow_ids()
}

const SUMS: [&str; 3] =
    ["%a = OpIAdd %int %int_1 %int_2", "%b = OpIMul %int %a %a", "%c = OpISub %int %b %a"];

#[test]
fn values_go_in_and_out() {
    let mut case = chain("", SUMS);
    let step = OutlineFunction {
        input_id_to_fresh_id: case.pairs("a:906"),
        output_id_to_fresh_id: case.pairs("b:907"),
        ..outline(&case, "body", "body")
    };
    let beyond = OutlineFunction { input_id_to_fresh_id: case.pairs("c:4194303"), ..step.clone() };
    case.rejects(beyond, "a fresh id is 0 or too large");
    case.applies("example", step);
}

#[test]
fn facts_carry_over_and_the_exit_leaves_its_selection_behind() {
    let case = Case::new(
        "%f = OpFunction %void None %fn
         %start = OpLabel
         %var = OpVariable %ptr_Function_int Function
         OpBranch %body
         %body = OpLabel
         OpStore %var %int_1
         OpBranch %exit
         %exit = OpLabel
         OpSelectionMerge %merge None
         OpBranchConditional %true %then %merge
         %then = OpLabel
         OpBranch %merge
         %merge = OpLabel
         %either = OpPhi %int %int_1 %exit %int_2 %then
         OpReturn
         OpFunctionEnd",
    );
    let mut case = case.with_overflow_ids().livesafe("f").dead("body").irrelevant_pointee("var");
    case.applies("facts", outline(&case, "body", "exit"));
}

#[test]
fn shapes_that_cannot_be_outlined() {
    let looping = "OpLoopMerge %end %body None
        OpBranchConditional %false %body %end
        %end = OpLabel";
    let stray = "OpReturn\n%stray = OpLabel\nOpBranch %after\n%spare = OpLabel";
    let case = chain("", ["%var = OpVariable %ptr_Function_int Function", looping, stray]);
    for (block, reason) in [
        ("entry", "the entry starts with a variable or a phi"),
        ("body", "the entry or the exit is a loop header"),
        ("end", "the exit is a merge block or continue target"),
        ("after", "an unreachable block enters the region"),
    ] {
        case.rejects(outline(&case, block, block), reason);
    }
}

#[test]
fn an_output_must_be_computed_on_every_path() {
    let inside = "OpSelectionMerge %merge None
        OpBranchConditional %true %then %merge
        %then = OpLabel
        %x = OpIAdd %int %int_1 %int_2
        OpBranch %merge
        %merge = OpLabel";
    let case = chain("", ["", inside, "OpReturn\n%stray = OpLabel\n%y = OpCopyObject %int %x"]);
    case.rejects(outline(&case, "body", "after"), "an output is not always computed");
}

#[test]
fn values_that_cannot_cross_the_border() {
    let var = "%var = OpVariable %ptr_Private_int Private";
    let copy = "%p = OpCopyObject %ptr_Private_int %var";
    let store = "OpStore %p %int_1";
    let note =
        "OpExtension \"SPV_KHR_non_semantic_info\"\n%set = OpExtInstImport \"NonSemantic.Note\"";
    let notes = ["", "%x = OpExtInst %void %set 1", "%y = OpExtInst %void %set 1 %x"];
    let built_in = "OpMemberDecorate %vertex 0 BuiltIn PointSize\n%vertex = OpTypeStruct %float";
    let vertices = ["", "%x = OpUndef %vertex", "%y = OpCopyObject %vertex %x"];
    let many: String = (0..256).map(|n| format!("%x{n} = OpUndef %int\n")).collect();
    let uses: String = (0..256).map(|n| format!("%y{n} = OpCopyObject %int %x{n}\n")).collect();
    for (globals, code, reason) in [
        (var, [copy, store, ""], "a derived pointer enters the region"),
        (var, ["", copy, store], "a pointer leaves the region"),
        (note, notes, "a value of that type cannot be passed"),
        (built_in, vertices, "an output cannot be a member of a struct"),
        ("", [&many, &uses, ""], "too many values enter or leave the region"),
        (
            "; Version: 1.4\nOpDecorate %b NoSignedWrap",
            SUMS,
            "a decoration would move to an instruction that cannot have it",
        ),
    ] {
        let case = chain(globals, code);
        case.rejects(outline(&case, "body", "body"), reason);
    }
}

#[test]
fn a_library_may_lack_void() {
    let case = Case::whole(
        "OpCapability Shader
         OpCapability Linkage
         OpMemoryModel Logical GLSL450
         %bool = OpTypeBool
         %true = OpConstantTrue %bool
         %fn = OpTypeFunction %bool
         %f = OpFunction %bool None %fn
         %entry = OpLabel
         OpReturnValue %true
         OpFunctionEnd",
    );
    case.rejects(outline(&case, "entry", "entry"), "the void type is missing");
}

#[test]
fn the_debug_definition_stays_in_its_function() {
    let case = chain(
        crate::testing::DEBUG_FUNCTION,
        ["%here = OpExtInst %void %debug DebugFunctionDefinition %info %main", "", ""],
    );
    let reason = "the region holds the debug definition of its function";
    case.rejects(outline(&case, "entry", "body"), reason);
}

#[test]
fn hazards() {
    let lost = "an instruction would lose a decoration that matters";
    let case = chain("OpDecorate %b NoContraction", SUMS);
    case.hazard(outline(&case, "body", "body"), lost);
    let mut case = chain("OpDecorate %a NoContraction", SUMS);
    case.step(outline(&case, "body", "body"));
    let case =
        chain("; Version: 1.5\nOpCapability ShaderNonUniform\nOpDecorate %a NonUniform", SUMS);
    case.hazard(outline(&case, "body", "body"), lost);
    let case = chain(
        "%sampler = OpTypeSampler\n%var = OpVariable %ptr_UniformConstant_sampler UniformConstant",
        ["", "%x = OpLoad %sampler %var", "%y = OpCopyObject %sampler %x"],
    );
    case.hazard(
        outline(&case, "body", "body"),
        "Vulkan does not allow an opaque value in a struct",
    );
}

#[test]
fn a_number_that_is_only_for_storage_is_not_passed() {
    let globals = "OpCapability StorageBuffer16BitAccess\n%short = OpTypeInt 16 1";
    let case = chain(globals, ["%x = OpSConvert %short %int_1", "%y = OpSConvert %int %x", ""]);
    case.rejects(outline(&case, "body", "body"), "a value of that type cannot be passed");
}

#[test]
fn moved_labels_keep_their_lines_but_the_new_entry_has_none() {
    let before = "OpBranch %first\nOpLine %file 6 0\n%first = OpLabel
        OpBranch %second\nOpLine %file 7 0\n%second = OpLabel";
    let mut case = chain("%file = OpString \"file\"", [before, "", ""]);
    case.step(outline(&case, "first", "body"));
    let ir = &case.state.ir;
    let has_line = |label: u32| ir.has_line(ir.def(Id(label)).unwrap());
    assert!(has_line(case.id("second")) && !has_line(903));
}
