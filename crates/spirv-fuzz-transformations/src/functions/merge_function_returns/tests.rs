use super::*;
use crate::testing::Case;

fn merge(case: &Case) -> MergeFunctionReturns {
    MergeFunctionReturns {
        function_id: case.id("f"),
        outer_header_id: 100,
        unreachable_continue_id: 101,
        outer_return_id: 102,
        return_val_id: 103,
        ..Default::default()
    }
}

fn filling(case: &Case, fillers: &str) -> MergeFunctionReturns {
    let info = ReturnMergingInfo {
        merge_block_id: case.id("end"),
        is_returning_id: 104,
        maybe_return_val_id: 105,
        opphi_to_suitable_id: case.pairs(fillers),
    };
    MergeFunctionReturns { return_merging_info: vec![info], ..merge(case) }
}

fn function(body: &str) -> Case {
    Case::new(&format!(
        "; needs %true %false
         %gives = OpTypeFunction %int
         %f = OpFunction %int None %gives
         %start = OpLabel
         {body}
         OpFunctionEnd"
    ))
}

/// A loop that returns early, and otherwise computes `%late` before it may break to `%end`.
fn looping(in_end: &str, after: &str) -> String {
    format!(
        "OpBranch %header
         %header = OpLabel
         OpLoopMerge %end %continue None
         OpBranch %if
         %if = OpLabel
         OpSelectionMerge %continue_if None
         OpBranchConditional %true %early %continue_if
         %early = OpLabel
         OpReturnValue %int_1
         %continue_if = OpLabel
         %late = OpIAdd %int %int_1 %int_2
         OpBranchConditional %true %end %continue
         %continue = OpLabel
         OpBranch %header
         %end = OpLabel
         {in_end}
         OpBranch %after
         %after = OpLabel
         {after}"
    )
}

const PHI: &str = "%phi = OpPhi %int %late %continue_if";
const RETURN: &str = "OpReturnValue %int_2";

/// The loop, inside another that is left after it.
fn nested(after: &str) -> Case {
    let rest = format!(
        "{after}
         OpBranch %latch
         %latch = OpLabel
         OpBranchConditional %false %outer %outer_end
         %outer_end = OpLabel
         OpBranch %last
         %last = OpLabel
         {RETURN}"
    );
    let start = "OpBranch %outer\n%outer = OpLabel\nOpLoopMerge %outer_end %latch None";
    function(&format!("{start}\n{}", looping("", &rest))).with_overflow_ids()
}

#[test]
fn returns_become_breaks() {
    let mut case = function(
        "OpBranch %if
         %if = OpLabel
         OpSelectionMerge %else None
         OpBranchConditional %true %then %else
         %then = OpLabel
         OpReturnValue %int_1
         %else = OpLabel
         OpReturnValue %int_2",
    );
    case.applies("example", merge(&case));
}

#[test]
fn a_return_passes_through_the_merge_block_of_its_loop() {
    let case = function(&looping(PHI, "OpReturnValue %phi"));
    case.rejects(merge(&case), "the message lacks a fresh id that it needs");
    case.clone().applies("loop", filling(&case, "phi:int_2"));
    // The default stands in for a filler that shrinking has removed.
    case.clone().step(filling(&case, "phi:999"));
    case.rejects(filling(&case, "phi:true"), "a filler has the wrong type");
    case.rejects(filling(&case, "phi:late"), "a filler is not available at a break");
}

#[test]
fn inner_loops_draw_overflow_ids_first() {
    let mut case = nested("");
    case.applies("nested", merge(&case));
}

#[test]
fn definitions_must_still_dominate_their_uses() {
    let reason = "a break would bypass a definition";
    let case = function(&looping("", "OpReturnValue %late"));
    case.rejects(filling(&case, ""), reason);
    let case = nested("%copy = OpCopyObject %int %late");
    case.rejects(merge(&case), reason);
}

#[test]
fn rejections() {
    let never_left = "OpBranch %header
        %header = OpLabel
        OpLoopMerge %end %continue None
        OpBranch %body
        %body = OpLabel
        OpReturnValue %int_1
        %continue = OpLabel
        OpBranch %header
        %end = OpLabel
        OpUnreachable";
    for (body, reason) in [
        (RETURN, "the entry does not end in a plain branch"),
        (never_left, "a loop is left only by returning"),
        (&looping("OpNop", RETURN), "a merge block holds more than phis and a branch"),
        (
            &looping("", RETURN).replace("%late = ", "%real = OpUndef %float\n%late = ").replace(
                "%end = OpLabel",
                "%end = OpLabel\n%phi = OpPhi %float %real %continue_if",
            ),
            "there is no value to fill a phi with",
        ),
    ] {
        let case = function(body).with_overflow_ids();
        case.rejects(merge(&case), reason);
    }
    let case = function(&looping("", RETURN)).irrelevant("false");
    case.rejects(merge(&case), "true or false is missing");
}

#[test]
fn a_sampler_cannot_be_returned_through_a_phi() {
    let case = Case::new(
        "%sampler = OpTypeSampler
         %passes = OpTypeFunction %sampler %sampler
         %f = OpFunction %sampler None %passes
         %x = OpFunctionParameter %sampler
         %start = OpLabel
         OpBranch %next
         %next = OpLabel
         OpReturnValue %x
         OpFunctionEnd",
    );
    case.rejects(merge(&case), "a phi cannot have that type");
}

#[test]
fn facts_about_a_merge_block_must_hold_on_the_new_paths() {
    let case = function(&looping(PHI, RETURN));
    let step = filling(&case, "");
    case.clone().dead("end").hazard(step.clone(), "a return would pass through a dead block");
    case.synonym("phi", "late").hazard(step, "a phi with synonyms would get other values");
}

#[test]
fn the_entry_block_keeps_the_line_of_its_branch() {
    let mut case = Case::new(
        "%file = OpString \"file\"
         ; needs %true %false
         %entry = OpLabel
         OpLine %file 7 0
         OpBranch %next
         %next = OpLabel
         OpReturn",
    );
    case.step(MergeFunctionReturns {
        function_id: case.id("main"),
        outer_header_id: 100,
        unreachable_continue_id: 101,
        outer_return_id: 102,
        ..Default::default()
    });
    let ir = &case.state.ir;
    let has_line = |label: u32| ir.has_line(ir.terminator(ir.block(Id(label)).unwrap()));
    assert!(has_line(case.id("entry")) && !has_line(100));
}

#[test]
fn names_and_decorations_are_not_uses() {
    let annotations = "OpName %late \"late\"\nOpDecorate %late RelaxedPrecision";
    let mut case = function(&looping("", &format!("{RETURN}\n{annotations}")));
    case.step(filling(&case, ""));
}
