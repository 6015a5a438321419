use super::*;
use crate::testing::Case;

fn inline(case: &Case, ids: &str) -> InlineFunction {
    InlineFunction { function_call_id: case.id("call"), result_id_map: case.pairs(ids) }
}

const ONCE: &str = "%call = OpFunctionCall %int %f %int_1
    OpBranch %after
    %after = OpLabel
    %result = OpPhi %int %call %entry";
/// The call is in the back-edge block.
const REPEATED: &str = "OpBranch %header
    %header = OpLabel
    OpLoopMerge %end %continue None
    OpBranchConditional %false %continue %end
    %continue = OpLabel
    %call = OpFunctionCall %int %f %int_1
    OpBranch %header
    %end = OpLabel";
const SQUARE: &str = "%y = OpIMul %int %x %x\nOpReturnValue %y";
const TWO_BLOCKS: &str = "%var = OpVariable %ptr_Function_int Function
    OpStore %var %x
    OpBranch %second
    %second = OpLabel
    %y = OpLoad %int %var
    OpReturnValue %y";

/// `%f` takes `%x`.
fn calling(globals: &str, caller: &str, callee: &str) -> Case {
    let text = format!(
        "{globals}
         %unary = OpTypeFunction %int %int
         %entry = OpLabel
         {caller}
         OpReturn
         %f = OpFunction %int None %unary
         %x = OpFunctionParameter %int
         %start = OpLabel
         {callee}
         OpFunctionEnd"
    );
    Case::new(&text).with_overflow_ids()
}

#[test]
fn the_body_replaces_the_call() {
    let mut case = calling("", ONCE, SQUARE);
    case.rejects(inline(&case, "y:100 x:101"), "a parameter has a new id");
    case.applies("example", inline(&case, "y:100"));
}

#[test]
fn variables_move_and_phis_name_the_returning_block() {
    let mut case = calling("", ONCE, TWO_BLOCKS);
    case.applies("blocks", inline(&case, "second:100"));
}

#[test]
fn copies_follow_a_back_edge_block() {
    let mut case = calling("", REPEATED, TWO_BLOCKS);
    case.applies("back_edge", inline(&case, ""));
}

#[test]
fn debug_instructions_that_would_be_invalid_are_left_out() {
    let callee = "%here = OpExtInst %void %debug DebugFunctionDefinition %info %f
        %declare = OpExtInst %void %debug DebugDeclare %local %x %as_is
        %value = OpExtInst %void %debug DebugValue %local %x %as_is
        OpReturnValue %x";
    let mut case = calling(crate::testing::DEBUG_FUNCTION, ONCE, callee);
    case.applies("debug", inline(&case, ""));
}

#[test]
fn rejections() {
    let not_one = "the callee does not end in just one return";
    let early = "OpSelectionMerge %merge None
        OpBranchConditional %true %then %merge
        %then = OpLabel
        OpReturnValue %x
        %merge = OpLabel
        OpReturnValue %x";
    let endless = "OpBranch %spin
        %spin = OpLabel
        OpLoopMerge %never %spin None
        OpBranch %spin
        %never = OpLabel
        OpReturnValue %x";
    let not_last = "%call = OpFunctionCall %int %f %int_1";
    for (caller, callee, reason) in [
        ("%call = OpUndef %int", SQUARE, "the id is not a call"),
        (not_last, SQUARE, "the call is not followed by a plain branch"),
        (ONCE, early, not_one),
        (ONCE, endless, not_one),
        (ONCE, "OpUnreachable", not_one),
    ] {
        let case = calling("", caller, callee);
        case.rejects(inline(&case, ""), reason);
    }
}

#[test]
fn an_irrelevant_argument_is_not_spread_over_several_uses() {
    let case = calling("", ONCE, SQUARE).irrelevant("int_1");
    case.hazard(inline(&case, ""), "the uses of an irrelevant argument must agree");
    case.clone().irrelevant("x").step(inline(&case, ""));
    let mut case = calling("", ONCE, TWO_BLOCKS).irrelevant("int_1");
    case.step(inline(&case, ""));
}

#[test]
fn an_initializer_takes_effect_only_once() {
    let callee = TWO_BLOCKS.replace("int Function", "int Function %int_1");
    let case = calling("", REPEATED, &callee);
    case.hazard(inline(&case, ""), "a variable would not be initialized on each call");
    let mut case = calling("", ONCE, &callee);
    case.step(inline(&case, ""));
}

#[test]
fn copies_have_no_decorations() {
    let case = calling("OpDecorate %y NoContraction", ONCE, SQUARE);
    case.hazard(inline(&case, ""), "an instruction would lose a decoration that matters");
}

#[test]
fn a_sampler_stays_in_the_block_that_loads_it() {
    let case = Case::new(
        "%sampler = OpTypeSampler
         %var = OpVariable %ptr_UniformConstant_sampler UniformConstant
         %takes = OpTypeFunction %void %sampler
         %entry = OpLabel
         %loaded = OpLoad %sampler %var
         %call = OpFunctionCall %void %f %loaded
         OpBranch %after
         %after = OpLabel
         OpReturn
         %f = OpFunction %void None %takes
         %x = OpFunctionParameter %sampler
         %start = OpLabel
         OpBranch %second
         %second = OpLabel
         %copy = OpCopyObject %sampler %x
         OpReturn
         OpFunctionEnd",
    );
    case.hazard(inline(&case, "second:100 copy:101"), "an image would be parted from its use");
}

#[test]
fn recursion_in_a_kernel_is_left_alone() {
    let case = calling(
        "OpCapability Kernel
         OpCapability Addresses
         OpMemoryModel Physical32 OpenCL
         OpEntryPoint Kernel %main \"main\"
         %int = OpTypeInt 32 0",
        "",
        "%call = OpFunctionCall %int %f %x\nOpReturnValue %call",
    );
    case.rejects(inline(&case, ""), "the function calls itself");
}

#[test]
fn an_imported_function_has_nothing_to_inline() {
    let case = Case::new(
        "OpCapability Linkage
        OpDecorate %f LinkageAttributes \"f\" Import
        %f = OpFunction %void None %fn
        OpFunctionEnd
        %main = OpFunction %void None %fn
        %entry = OpLabel
        %call = OpFunctionCall %void %f
        OpReturn
        OpFunctionEnd",
    );
    case.rejects(inline(&case, ""), "the function has no body");
    assert_eq!(crate::functions::find_wrapper(&case.state.ir, Op::Kill), None);
}

#[test]
fn a_copied_label_keeps_its_line() {
    let callee = TWO_BLOCKS.replace("%second = ", "OpLine %file 7 0\n%second = ");
    let mut case = calling("%file = OpString \"file\"", ONCE, &callee);
    case.step(inline(&case, "second:100"));
    let ir = &case.state.ir;
    assert!(ir.has_line(ir.def(Id(100)).unwrap()));
}
