use super::*;
use crate::testing::Case;

/// A message without maps, for overflow ids to complete.
fn duplicate(case: &Case, entry: &str, exit: &str) -> DuplicateRegionWithSelection {
    DuplicateRegionWithSelection {
        new_entry_fresh_id: 100,
        merge_label_fresh_id: 101,
        condition_id: case.id("true"),
        entry_block_id: case.id(entry),
        exit_block_id: case.id(exit),
        ..Default::default()
    }
}

/// `inside` starts in `%body`, and `after` in the block that follows.
fn around(globals: &str, inside: &str, after: &str) -> Case {
    let text = format!(
        "; needs %true
         {globals}
         %entry = OpLabel
         OpBranch %body
         %body = OpLabel
         {inside}
         OpBranch %after
         %after = OpLabel
         {after}
         OpReturn"
    );
    Case::fragment(&text).irrelevant("true").with_overflow_ids()
}

const SUM: &str = "%sum = OpIAdd %int %int_1 %int_2";
const IF: &str = "%sum = OpIAdd %int %int_1 %int_2
    OpSelectionMerge %merge None
    OpBranchConditional %false %then %merge
    %then = OpLabel
    %inner = OpIAdd %int %sum %sum
    OpBranch %merge
    %merge = OpLabel
    %either = OpPhi %int %sum %body %inner %then";

#[test]
fn later_uses_take_the_phi() {
    let mut case = around("", SUM, "%twice = OpIAdd %int %sum %sum");
    case.state.set_overflow(None);
    let step = duplicate(&case, "body", "body");
    case.rejects(step.clone(), "the message lacks a fresh id that it needs");
    let step = DuplicateRegionWithSelection {
        original_label_to_duplicate_label: case.pairs("body:102"),
        original_id_to_duplicate_id: case.pairs("sum:103"),
        original_id_to_phi_id: case.pairs("sum:104"),
        ..step
    };
    case.applies("example", step);
}

#[test]
fn overflow_ids_go_in_layout_order() {
    let mut case = around("", IF, "");
    case.applies("overflow", duplicate(&case, "body", "merge"));
}

#[test]
fn any_terminator_moves_to_the_merge_block() {
    let mut case = around("; Version: 1.6", "OpTerminateInvocation\n%unused = OpLabel", "");
    case.applies("terminate", duplicate(&case, "body", "body"));
}

#[test]
fn shapes_that_are_no_region() {
    let case = around("", IF, "%late = OpLogicalNot %bool %true");
    for (entry, exit, reason) in [
        ("entry", "merge", "the entry does not have exactly one predecessor"),
        ("body", "body", "the exit is a header"),
    ] {
        case.rejects(duplicate(&case, entry, exit), reason);
    }
    let on = |condition: &str| DuplicateRegionWithSelection {
        condition_id: case.id(condition),
        ..duplicate(&case, "then", "then")
    };
    case.rejects(on("sum"), "the condition is not a bool");
    case.rejects(on("late"), "the value is not available there");

    let case = around(
        "",
        "OpLoopMerge %end %continue None
         OpBranch %first
         %first = OpLabel
         OpBranchConditional %false %continue %break
         %break = OpLabel
         OpBranch %end
         %continue = OpLabel
         OpBranch %body
         %end = OpLabel",
        "",
    );
    case.rejects(duplicate(&case, "first", "break"), "control leaves the region in between");
    case.rejects(duplicate(&case, "end", "end"), "the region cuts through a construct");

    let endless = "OpSelectionMerge %merge None
        OpBranchConditional %false %spin %merge
        %spin = OpLabel
        OpLoopMerge %never %spin None
        OpBranch %spin
        %never = OpLabel
        OpUnreachable
        %merge = OpLabel";
    let case = around("", endless, "");
    case.rejects(duplicate(&case, "body", "merge"), "control leaves the region in between");
}

#[test]
fn unreachable_blocks_can_be_in_the_way() {
    let entering = "OpBranch %exit
        %stray = OpLabel
        OpBranch %exit
        %exit = OpLabel
        %either = OpPhi %int %int_1 %body %int_2 %stray";
    let case = around("", entering, "");
    case.rejects(duplicate(&case, "body", "exit"), "a phi of the region has a parent outside it");
    let using = "OpBranch %exit
        %stray = OpLabel
        %copy = OpCopyObject %int %sum
        OpUnreachable
        %exit = OpLabel";
    let case = around("", &format!("{SUM}\n{using}"), "");
    let reason = "an unreachable block would use a value before its definition";
    case.rejects(duplicate(&case, "body", "exit"), reason);
}

#[test]
fn an_image_or_a_pointer_gets_no_phi() {
    let globals = "%image = OpTypeImage %float 2D 0 0 0 1 Unknown
        %texture = OpVariable %ptr_UniformConstant_image UniformConstant
        %var = OpVariable %ptr_Private_int Private";
    let inside = "%loaded = OpLoad %image %texture\n%pointer = OpCopyObject %ptr_Private_int %var";
    let mut case = around(globals, inside, "");
    case.applies("no_phi", duplicate(&case, "body", "body"));
    let case = around(globals, inside, "OpStore %pointer %int_1");
    case.rejects(duplicate(&case, "body", "body"), "a value that cannot have a phi is used later");
}

#[test]
fn an_acceleration_structure_gets_a_phi_that_vulkan_forbids() {
    let case = around(
        "OpCapability RayQueryKHR
         OpExtension \"SPV_KHR_ray_query\"
         %scene = OpTypeAccelerationStructureKHR
         %var = OpVariable %ptr_UniformConstant_scene UniformConstant",
        "%loaded = OpLoad %scene %var",
        "",
    );
    case.hazard(duplicate(&case, "body", "body"), "Vulkan does not allow a phi of that value");
}

#[test]
fn decorations_move_to_the_phi() {
    let case = around("; Version: 1.4\nOpDecorate %sum NoSignedWrap", SUM, "");
    let reason = "a decoration would move to an instruction that cannot have it";
    case.rejects(duplicate(&case, "body", "body"), reason);
    let case = around("OpDecorate %sum NoContraction", SUM, "");
    let reason = "an instruction would lose a decoration that matters";
    case.hazard(duplicate(&case, "body", "body"), reason);
}

#[test]
fn a_derivative_stays_out_of_divergent_flow() {
    let case = around("", "%slope = OpDPdx %float %float_1", "");
    let reason = "a convergent instruction would run in divergent control flow";
    case.hazard(duplicate(&case, "body", "body"), reason);
    case.clone().dead("body").step(duplicate(&case, "body", "body"));
}

#[test]
fn a_returned_pointer_counts_as_used_later() {
    let case = Case::new(
        "OpCapability VariablePointersStorageBuffer
        OpDecorate %block Block
        OpMemberDecorate %block 0 Offset 0
        %block = OpTypeStruct %int
        %buffer = OpVariable %ptr_StorageBuffer_block StorageBuffer
        %gives = OpTypeFunction %ptr_StorageBuffer_int
        ; needs %true
        %f = OpFunction %ptr_StorageBuffer_int None %gives
        %start = OpLabel
        OpBranch %body
        %body = OpLabel
        %pointer = OpAccessChain %ptr_StorageBuffer_int %buffer %int_0
        OpReturnValue %pointer
        OpFunctionEnd",
    );
    case.rejects(duplicate(&case, "body", "body"), "a value that cannot have a phi is used later");
}
