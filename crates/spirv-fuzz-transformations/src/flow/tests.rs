//! Each kind on selections and loops that the interpreter runs.

use spirv_fuzz_proto::Step;
use spirv_fuzz_proto::steps::*;

use crate::testing::running::{DO_WHILE, IF_ELSE, WHILE};
use crate::testing::{Case, IDS};

/// A loop with a break and a return, in which a value of the body is used after it.
const LEAVING: &str = "OpBranch %header
    %header = OpLabel
    %i = OpPhi %uint %uint_0 %entry %next %latch
    OpLoopMerge %merge %latch None
    OpBranch %body
    %body = OpLabel
    %next = OpIAdd %uint %i %uint_1
    %is_done = OpUGreaterThan %bool %next %index
    OpBranchConditional %is_done %merge %more
    %more = OpLabel
    %is_late = OpIEqual %bool %i %uint_2
    OpSelectionMerge %goes_on None
    OpBranchConditional %is_late %leave %goes_on
    %leave = OpLabel
    OpStore %out %x
    OpReturn
    %goes_on = OpLabel
    OpBranch %latch
    %latch = OpLabel
    OpBranch %header
    %merge = OpLabel
    %r = OpIMul %int %next %y
    OpStore %out %r";

/// Case 0 falls into the default, which falls into case 2. Case 3 does nothing.
const SWITCH: &str = "OpStore %out %y
    OpBranch %top
    %top = OpLabel
    OpSelectionMerge %merge None
    OpSwitch %index %default 3 %merge 0 %zero 2 %two
    %zero = OpLabel
    OpStore %out %x
    OpBranch %default
    %default = OpLabel
    %old = OpAtomicIAdd %int %out %uint_1 %uint_0 %seven
    OpBranch %two
    %two = OpLabel
    %older = OpAtomicXor %int %out %uint_1 %uint_0 %int_3
    OpBranch %merge
    %merge = OpLabel
    %taken = OpPhi %int %int_1 %top %older %two
    OpStore %at_x %taken";

const BARRIER: &str = "OpControlBarrier %uint_2 %uint_2 %uint_0";
const DIVERGENT: &str = "a convergent instruction would run in divergent control flow";

fn loop_steps(case: &Case) -> [Step; 4] {
    let header_id = case.id("header");
    [
        PeelLoop { header_id, fresh_ids: IDS }.into(),
        SplitLoop { header_id, trips: 2, fresh_ids: IDS }.into(),
        UnrollLoop { header_id, fresh_ids: IDS }.into(),
        RotateLoop { header_id, fresh_ids: IDS }.into(),
    ]
}

#[test]
fn loops_of_every_shape() {
    let case = Case::running("", WHILE);
    loop_steps(&case).into_iter().for_each(|step| case.clone().applies("example", step));
    let with_phi = WHILE.replace(
        "%more = OpIAdd %int %sum",
        "%own = OpPhi %int %sum %header\n%more = OpIAdd %int %own",
    );
    for case in [LEAVING, &with_phi].map(|body| Case::running("", body)) {
        loop_steps(&case).into_iter().for_each(|step| case.clone().step(step));
    }
    let case = Case::running("", DO_WHILE);
    let [peel, split, unroll, rotate] = loop_steps(&case);
    [peel, split, unroll].into_iter().for_each(|step| case.clone().step(step));
    case.rejects(rotate, "the loop is not tested at its top");
}

#[test]
fn loops_that_are_refused() {
    let case = Case::running("", WHILE);
    case.rejects(
        PeelLoop { header_id: case.id("body"), fresh_ids: IDS },
        "the block heads no plain loop",
    );
    let pointer = "%goes_on = OpULessThan %bool %i %index\n%escapes = OpCopyObject %ptr_StorageBuffer_int %out";
    let text = WHILE
        .replace("%goes_on = OpULessThan %bool %i %index", pointer)
        .replace("Store %out", "Store %escapes");
    let case = Case::running("", &text);
    case.rejects(loop_steps(&case)[0].clone(), "a value cannot go through a variable");
    let case = Case::running("OpDecorate %next Uniform", WHILE);
    case.rejects(loop_steps(&case)[0].clone(), "the code cannot be copied");
    let text = WHILE
        .replace("%i %index", "%i %uint_2")
        .replace("%body = OpLabel", &format!("%body = OpLabel\n{BARRIER}"));
    let case = Case::running("", &text);
    loop_steps(&case).into_iter().for_each(|step| case.hazard(step, DIVERGENT));
}

#[test]
fn counters() {
    let mut case = Case::running("OpCapability Int64\nOpCapability Int8", WHILE);
    let phi_id = case.id("i");
    let change =
        |factor, offset, width| ChangeLoopCounter { phi_id, factor, offset, width, fresh_ids: IDS };
    case.clone().applies("example", change(u64::MAX, 10, 32));
    case.clone().step(change(7, u64::MAX, 64));
    case.rejects(change(2, 0, 32), "the new counter would lose values");
    case.rejects(change(1, 0, 8), "the new counter would lose values");
    case.rejects(
        ChangeLoopCounter { phi_id: case.id("sum"), ..change(1, 0, 32) },
        "the id is no counter of a loop",
    );
    case.step(case.assumption(&[("i", 0, 3)]));
    case.step(change(101, 250, 8));
}

fn wrap(case: &Case, entry: &str, exit: &str, form: &str) -> WrapRegionInLoop {
    WrapRegionInLoop {
        entry_block_id: case.id(entry),
        exit_block_id: case.id(exit),
        form: form.into(),
        fresh_ids: IDS,
    }
}

fn machine(case: &Case, entry: &str, exit: &str) -> MakeStateMachine {
    MakeStateMachine {
        entry_block_id: case.id(entry),
        exit_block_id: case.id(exit),
        stride: 3,
        fresh_ids: IDS,
    }
}

fn duplicate(case: &Case, entry: &str, exit: &str, value: &str) -> DuplicateRegionDivergently {
    let [entry_block_id, exit_block_id, value_id] = [entry, exit, value].map(|name| case.id(name));
    DuplicateRegionDivergently { entry_block_id, exit_block_id, value_id, bit: 0, fresh_ids: IDS }
}

#[test]
fn regions() {
    let case = Case::running("", IF_ELSE);
    for (form, _) in super::WRAPPINGS {
        case.clone().step(wrap(&case, "entry", "merge", form));
    }
    case.clone().applies("example", wrap(&case, "then", "then", "counted"));
    case.clone().applies("example", machine(&case, "top", "merge"));
    case.clone().applies("example", duplicate(&case, "then", "then", "index"));
    case.clone().step(duplicate(&case, "top", "merge", "y"));
    case.clone().step(duplicate(&case, "top", "top", "y"));
    let case = Case::running("", SWITCH);
    case.clone().step(machine(&case, "top", "merge"));
}

#[test]
fn regions_that_are_refused() {
    let case = Case::running("", WHILE);
    case.rejects(machine(&case, "entry", "merge"), "the region cannot be a state machine");
    case.rejects(machine(&case, "header", "merge"), "a loop header cannot be split");
    let case = Case::running(
        "",
        &format!("{IF_ELSE}\nOpReturn\n%lost = OpLabel\nOpBranch %else\n%unused = OpLabel"),
    );
    case.rejects(wrap(&case, "top", "merge", "once"), "an unreachable block enters the code");
    let case = Case::running("%junk = OpUndef %int", &format!("{IF_ELSE}\n{BARRIER}"));
    case.rejects(duplicate(&case, "then", "then", "is_less"), "the value has no such bit");
    case.hazard(duplicate(&case, "then", "then", "junk"), "the condition may be undefined");
    case.hazard(duplicate(&case, "end", "end", "index"), DIVERGENT);
}

#[test]
fn a_branch_becomes_a_switch() {
    let mut case = Case::running("", IF_ELSE);
    let step = ReplaceBranchWithSwitch {
        header_id: case.id("top"),
        number: u32::MAX,
        falls_through: false,
        fresh_ids: IDS,
    };
    case.clone().step(step);
    case.rejects(
        ReplaceBranchWithSwitch { header_id: case.id("then"), ..step },
        "the selection cannot be a switch",
    );
    case.applies("example", ReplaceBranchWithSwitch { number: 4, falls_through: true, ..step });
}

#[test]
fn a_switch_becomes_branches() {
    let branches = |case: &Case, header: &str| ReplaceSwitchWithBranches {
        header_id: case.id(header),
        fresh_ids: IDS,
    };
    let case = Case::running("", SWITCH);
    case.clone().applies("example", branches(&case, "top"));
    case.rejects(branches(&case, "zero"), "the block heads no plain switch");
    case.clone()
        .irrelevant("index")
        .hazard(branches(&case, "top"), "the uses of an operand might not agree");
    let mut case = Case::running("", &SWITCH.replace("3 %merge ", "").replace("%int_1 %top ", ""));
    case.step(branches(&case, "top"));
    // A continue construct could not hold one.
    assert!(!case.state.ir.disassemble().contains("OpUnreachable"));
}
