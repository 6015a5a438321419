use spirv_fuzz_proto::SideEffectWrapperInfo;

use super::*;
use crate::testing::Case;

fn flatten(case: &Case) -> FlattenConditionalBranch {
    let header_block_id = case.id("header");
    FlattenConditionalBranch { header_block_id, true_branch_first: true, ..Default::default() }
}

/// An if/else with code at the start of `%then`, `%else` and `%merge`.
fn diamond(globals: &str, [then, otherwise, merge]: [&str; 3]) -> Case {
    Case::new(&format!(
        "{globals}
         %header = OpLabel
         %var = OpVariable %ptr_Function_int Function
         %n = OpLoad %int %var
         %less = OpSLessThan %bool %n %int_2
         OpSelectionMerge %merge None
         OpBranchConditional %less %then %else
         %then = OpLabel
         {then}
         OpBranch %merge
         %else = OpLabel
         {otherwise}
         OpBranch %merge
         %merge = OpLabel
         {merge}
         OpReturn"
    ))
}

fn with_arm(globals: &str, code: &str) -> Case {
    diamond(globals, [code, "", ""]).with_overflow_ids()
}

fn guarding(case: &Case, place: &str, stand_in: &str) -> FlattenConditionalBranch {
    let info = SideEffectWrapperInfo {
        instruction: case.at(place),
        merge_block_id: 100,
        execute_block_id: 101,
        actual_result_id: 102,
        alternative_block_id: 103,
        placeholder_result_id: 104,
        value_to_copy_id: case.id(stand_in),
    };
    FlattenConditionalBranch { side_effect_wrapper_info: vec![info], ..flatten(case) }
}

const LOAD: &str = "%x = OpLoad %int %var";

#[test]
fn a_store_is_guarded_and_a_phi_selects() {
    let arms = ["%x = OpIAdd %int %n %n", "OpStore %var %n", "%y = OpPhi %int %n %else %x %then"];
    let mut case = diamond("", arms);
    case.rejects(flatten(&case), "the message lacks a fresh id that it needs");
    case.applies("example", guarding(&case, "else/Store", "0"));
}

#[test]
fn a_guarded_value_gets_a_placeholder() {
    let mut case = with_arm("", LOAD);
    case.rejects(guarding(&case, "x", "less"), "a placeholder has the wrong type");
    case.applies("placeholder", guarding(&case, "x", "int_2"));
}

#[test]
fn a_phi_of_the_second_arm_follows_the_first() {
    let mut case = diamond("", ["%x = OpPhi %int %n %header", "OpStore %var %n", ""]);
    let step =
        FlattenConditionalBranch { true_branch_first: false, ..guarding(&case, "else/Store", "0") };
    case.applies("false_first", step);
}

#[test]
fn the_second_arm_draws_overflow_ids_first_and_only_first_guards_are_dead() {
    let case = Case::new(
        "%header = OpLabel
         %var = OpVariable %ptr_Function_int Function
         OpSelectionMerge %merge None
         OpBranchConditional %true %then %else
         %then = OpLabel
         %x = OpLoad %int %var
         OpBranch %merge
         %else = OpLabel
         OpStore %var %int_0
         OpStore %var %int_1
         OpBranch %merge
         %merge = OpLabel
         OpReturn",
    );
    case.clone().with_overflow_ids().dead("header then else").applies("overflow", flatten(&case));
}

#[test]
fn vectors_need_a_selector_before_1_4() {
    let phi = ["", "", "%y = OpPhi %v2int %zero %then %ones %else"];
    let globals = "%zero = OpConstantNull %v2int\n%ones = OpConstantComposite %v2int %int_1 %int_1";
    let with_id = |case: &Case| FlattenConditionalBranch {
        fresh_id_for_bvec2_selector: 100,
        ..flatten(case)
    };
    let mut case = diamond(&format!("{globals}\n; needs %v2bool"), phi);
    case.rejects(flatten(&case), "a vector selector lacks its id or type");
    case.applies("selector", with_id(&case));
    let mut case = diamond(&format!("{globals}\n; Version: 1.4"), phi);
    case.rejects(with_id(&case), "a vector selector lacks its id or type");
    case.step(flatten(&case));
}

#[test]
fn structs_are_selected_from_1_4() {
    let phi = ["", "", "%y = OpPhi %box %zero %then %zero %else"];
    let globals = "%box = OpTypeStruct %int\n%zero = OpConstantNull %box";
    let case = diamond(globals, phi);
    case.rejects(flatten(&case), "a select cannot have the type of a phi");
    let mut case = diamond(&format!("; Version: 1.4\n{globals}"), phi);
    case.step(flatten(&case));
}

#[test]
fn facts_and_instructions_that_forbid_it() {
    let case = with_arm("", LOAD);
    let step = flatten(&case);
    let then = FlattenConditionalBranch { header_block_id: case.id("then"), ..step.clone() };
    case.rejects(then, "the block opens no if/else");
    case.clone().irrelevant("less").rejects(step.clone(), "the condition is irrelevant");
    case.clone().dead("then").rejects(step.clone(), "an arm is dead");
    case.synonym("x", "n").rejects(step, "a value of an arm has synonyms");

    let image = "%image = OpTypeImage %float 2D 0 0 0 1 Unknown
        %texture = OpVariable %ptr_UniformConstant_image UniformConstant";
    let printf = "OpExtension \"SPV_KHR_non_semantic_info\"
        %set = OpExtInstImport \"NonSemantic.Note\"
        OpName %x \"x\"";
    let nested = "OpSelectionMerge %inner None
        OpBranchConditional %less %inner %inner
        %inner = OpLabel";
    for (globals, code, reason) in [
        ("", "OpControlBarrier %uint_2 %uint_2 %uint_0", "an arm holds a barrier"),
        (image, "%x = OpLoad %image %texture", "a phi cannot have that type"),
        (printf, "%x = OpExtInst %void %set 1", "a void result is used"),
        ("", nested, "an arm is not a straight chain of blocks"),
    ] {
        let case = with_arm(globals, code);
        case.rejects(flatten(&case), reason);
    }
}

#[test]
fn a_variable_pointer_needs_an_entry() {
    let case = with_arm(
        "OpCapability VariablePointers
         %shared = OpVariable %ptr_Workgroup_int Workgroup
         %holder = OpVariable %ptr_Private_ptr_Workgroup_int Private",
        "%x = OpLoad %ptr_Workgroup_int %holder",
    );
    case.rejects(flatten(&case), "a pointer has no placeholder");
}

#[test]
fn edges_that_forbid_it() {
    let case = Case::new(
        "%header = OpLabel
         OpSelectionMerge %merge None
         OpBranchConditional %true %join %join
         %join = OpLabel
         OpBranchConditional %true %merge %rest
         %rest = OpLabel
         OpBranch %merge
         %merge = OpLabel
         OpReturn",
    );
    case.rejects(flatten(&case), "a later block breaks out");
    let case = Case::new(
        "%entry = OpLabel
         OpBranch %loop
         %loop = OpLabel
         OpLoopMerge %end %continue None
         OpBranch %header
         %header = OpLabel
         OpSelectionMerge %merge None
         OpBranchConditional %false %then %merge
         %then = OpLabel
         OpBranch %continue
         %merge = OpLabel
         OpBranch %end
         %continue = OpLabel
         OpBranch %loop
         %end = OpLabel
         OpReturn",
    );
    case.rejects(flatten(&case), "an arm leaves the selection");
    let stray = "OpReturn\n%stray = OpLabel\nOpBranch %else\n%spare = OpLabel";
    let case = diamond("", ["", "%x = OpPhi %int %int_2 %stray %n %header", stray]);
    case.rejects(flatten(&case), "an unreachable block enters an arm");
}

#[test]
fn a_loop_header_as_the_join_would_lose_its_carried_value() {
    let join = |pairs: &str| {
        let code = format!(
            "%i = OpPhi %int {pairs}
             %next = OpIAdd %int %i %int_1
             OpLoopMerge %end %merge None
             OpBranchConditional %false %merge %end
             %end = OpLabel"
        );
        diamond("", ["", "", &code])
    };
    let case = join("%n %then %int_2 %else %next %merge");
    case.hazard(flatten(&case), "a phi would lose the values of its other parents");
    let case = join("%next %merge %n %then %int_2 %else");
    case.rejects(flatten(&case), "a phi takes a value from beyond the arms");
}

#[test]
fn partial_instructions_are_not_speculated() {
    let reason = "a partial instruction would run when its arm is not chosen";
    let array = "%array = OpTypeArray %int %int_2\n%list = OpVariable %ptr_Private_array Private";
    for (globals, code) in [
        ("", "%x = OpSDiv %int %int_2 %n"),
        (array, "%x = OpAccessChain %ptr_Private_int %list %n"),
        (array, "%x = OpAccessChain %ptr_Private_int %list %int_2"),
        ("; Version: 1.4\nOpDecorate %x NoSignedWrap", "%x = OpIAdd %int %n %n"),
    ] {
        let case = with_arm(globals, code);
        case.hazard(flatten(&case), reason);
    }
    let case = with_arm("", "%x = OpSDiv %int %n %int_2");
    case.clone().step(flatten(&case));
    case.clone().irrelevant("int_2").hazard(flatten(&case), reason);
}

#[test]
fn guarded_values_keep_what_they_need() {
    let case = with_arm(
        "OpDecorate %x NoContraction",
        "%x = OpExtInst %float %glsl Fma %float_1 %float_1 %float_1",
    );
    case.hazard(flatten(&case), "an instruction would lose a decoration that matters");
    let case = with_arm(
        "%sampler = OpTypeSampler\n%one = OpUndef %sampler",
        "%x = OpCopyObject %sampler %one",
    );
    case.hazard(flatten(&case), "an arm computes an opaque value");
}

/// Each use of a placeholder can be replaced, so no fact may rest on the value that it stands for.
#[test]
fn no_placeholder_goes_to_a_value_that_a_fact_mentions() {
    let reason = "a value of an arm has synonyms";
    let case =
        with_arm("%pair = OpVariable %ptr_Private_v2int Private", "%x = OpLoad %v2int %pair");
    case.clone().step(flatten(&case));
    case.clone().synonym("x 1", "n").rejects(flatten(&case), reason);
    let mut case = with_arm("", &format!("{LOAD}\n%negated = OpSNegate %int %x"));
    let [negated, x] = ["negated", "x"].map(|name| Id(case.id(name)));
    case.state.facts.add_equation(&case.state.ir, negated, Op::SNegate, &[x]);
    case.rejects(flatten(&case), reason);
}
