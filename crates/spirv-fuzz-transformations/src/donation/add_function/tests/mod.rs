//! Each case's module holds a function `%f`. The message adds a copy of it, with ids 100 higher.

mod hazards;

use spirv_fuzz_proto::steps::AddFunction;
use spirv_fuzz_proto::{
    AccessChainClampingInfo, Instruction, InstructionOperand, LoopLimiterInfo, UInt32Pair,
};

use crate::Rules;
use crate::prelude::*;
use crate::testing::Case;

const SHIFT: u32 = 100;
const FOR_LOOPS: &str = "; needs %bool %uint_0 %uint_1 %uint_5 %ptr_Function_uint";
const OUT_OF_RANGE: &str = "an operand or index is not kept in range";

/// `%f` takes an integer `%i` and a float `%x`, and its first block is `%start`.
fn case(globals: &str, body: &str) -> Case {
    Case::fragment(&format!(
        "{FOR_LOOPS}
         {globals}
         %signature = OpTypeFunction %void %int %float
         %f = OpFunction %void None %signature
         %i = OpFunctionParameter %int
         %x = OpFunctionParameter %float
         %start = OpLabel
         {body}
         OpFunctionEnd"
    ))
}

fn straight(globals: &str, body: &str) -> Case {
    case(globals, &format!("{body}\nOpReturn"))
}

/// A loop whose back edge is spelt by `back_edge`, and that is followed by `after`.
fn looping(back_edge: &str, after: &str) -> Case {
    let body = format!(
        "OpBranch %header
         %header = OpLabel
         OpLoopMerge %merge %next None
         OpBranch %inside
         %inside = OpLabel
         OpBranchConditional %true %leave %next
         %leave = OpLabel
         %late = OpIAdd %int %i %i
         OpBranch %merge
         %next = OpLabel
         {back_edge}
         %merge = OpLabel
         {after}"
    );
    straight("", &body)
}

fn dead(case: &Case) -> AddFunction {
    let ir = &case.state.ir;
    let function = ir.function(Id(case.id("f"))).unwrap();
    let rename = |id: Id| match ir.def(id).and_then(|def| ir.enclosing_function(def)) {
        Some(_) => id.0 + SHIFT,
        None => id.0,
    };
    let instruction = ir.function_insts(function).map(|inst| {
        let operands = ir.operands(inst).iter().enumerate().map(|(index, &word)| {
            let (operand_type, word) =
                if ir.is_id_operand(inst, index) { (1, rename(Id(word))) } else { (6, word) };
            InstructionOperand { operand_type, operand_data: vec![word] }
        });
        Instruction {
            opcode: ir.op(inst) as u32,
            result_type_id: ir.result_type(inst).0,
            result_id: ir.result(inst).non_zero().map_or(0, |id| id.0 + SHIFT),
            input_operand: operands.collect(),
        }
    });
    AddFunction { instruction: instruction.collect(), ..AddFunction::default() }
}

fn livesafe(case: &Case) -> AddFunction {
    let ir = &case.state.ir;
    let mut message = dead(case);
    let mut ids = 300..;
    let mut fresh = || ids.next().unwrap();
    message.is_livesafe = true;
    message.loop_limiter_variable_id = fresh();
    message.loop_limit_constant_id = ir
        .int_type(32, false)
        .map_or(0, |uint| ir.find_declaration(Op::Constant, uint, &[5]).unwrap_or_default().0);
    for inst in ir.body(ir.function(Id(case.id("f"))).unwrap()) {
        if ir.op(inst) == Op::LoopMerge {
            message.loop_limiter_info.push(LoopLimiterInfo {
                loop_header_id: ir.label(ir.block_of(inst).unwrap()).0 + SHIFT,
                load_id: fresh(),
                increment_id: fresh(),
                compare_id: fresh(),
                logical_op_id: fresh(),
                phi_id: vec![],
            });
        } else if ir.op(inst).is_access_chain() {
            let pairs = ir.operands(inst)[1..]
                .iter()
                .map(|_| UInt32Pair { first: fresh(), second: fresh() });
            message.access_chain_clamping_info.push(AccessChainClampingInfo {
                access_chain_id: ir.result(inst).0 + SHIFT,
                compare_and_select_ids: pairs.collect(),
            });
        }
    }
    message
}

fn edited(mut message: AddFunction, change: impl FnOnce(&mut AddFunction)) -> AddFunction {
    change(&mut message);
    message
}

/// Changes an operand word of the first instruction with an opcode.
fn with_word(message: AddFunction, op: Op, index: usize, word: u32) -> AddFunction {
    edited(message, |message| {
        let found = message.instruction.iter_mut().find(|inst| inst.opcode == op as u32);
        found.unwrap().input_operand[index].operand_data = vec![word];
    })
}

#[track_caller]
fn assert_hazard(case: Case, reason: &str) {
    case.hazard(livesafe(&case), reason);
    case.clone().step(dead(&case));
}

#[track_caller]
fn assert_safe(mut case: Case) {
    case.step(livesafe(&case));
}

const ELEMENT: &str = "%v = OpVariable %ptr_Function_v4float Function %null
                       %p = OpAccessChain %ptr_Function_float %v %i";
const FOR_ELEMENT: &str = "; needs %int_3\n%null = OpConstantNull %v4float";

#[test]
fn indexes_are_clamped_and_kills_return() {
    let mut case = case(FOR_ELEMENT, &format!("{ELEMENT}\nOpStore %p %x\nOpKill"));
    case.applies("example", livesafe(&case));
}

#[test]
fn a_dead_function_is_added_as_it_is() {
    let mut case = case(FOR_ELEMENT, &format!("{ELEMENT}\nOpKill"));
    case.applies("dead", dead(&case));
}

#[test]
fn a_jump_back_gains_an_exit() {
    let mut case = looping("OpBranch %header", "%out = OpPhi %int %late %leave");
    let message = livesafe(&case);
    case.rejects(message.clone(), "a phi after a loop has no value for the limiter's exit");
    let with_value = |name: &str| {
        edited(message.clone(), |m| m.loop_limiter_info[0].phi_id = vec![case.id(name) + SHIFT])
    };
    case.rejects(with_value("late"), "the function is not valid once it is made livesafe");
    case.applies("jump_back", with_value("i"));
}

#[test]
fn a_condition_is_combined_with_the_limit() {
    let mut case = looping("OpBranchConditional %true %header %merge", "");
    case.applies("conditional", livesafe(&case));
    assert_safe(looping("OpBranchConditional %true %merge %header", ""));
}

#[test]
fn wide_switches_are_decoded() {
    let mut case = straight(
        "OpCapability Int64\n%long = OpTypeInt 64 1\n%wide = OpConstant %long 3",
        "OpSelectionMerge %end None\nOpSwitch %wide %end 4294967296 %end\n%end = OpLabel",
    );
    case.step(dead(&case));
}

#[test]
fn malformed_functions() {
    let case = straight("", "%sum = OpIAdd %int %i %i");
    let outline = "the instructions do not spell one function";
    case.rejects(AddFunction::default(), outline);
    for missing in [0, 3, 6] {
        case.rejects(edited(dead(&case), |m| _ = m.instruction.remove(missing)), outline);
    }
    // Without a parameter, and without a terminator.
    for missing in [2, 5] {
        let message = edited(dead(&case), |m| _ = m.instruction.remove(missing));
        case.rejects(message, "the function is not valid");
    }
    case.rejects(
        with_word(dead(&case), Op::IAdd, 0, case.id("x") + SHIFT),
        "the function is not valid",
    );
    for absent in [0, 99, case.id("i"), u32::MAX] {
        let message = with_word(dead(&case), Op::IAdd, 0, absent);
        case.rejects(message, "the function uses an id that is not there");
    }
    let clash = edited(livesafe(&case), |m| m.loop_limiter_variable_id = case.id("sum") + SHIFT);
    case.rejects(clash, "the fresh ids are not distinct");
}

#[test]
fn debug_information_is_refused() {
    let case = straight(
        "OpExtension \"SPV_KHR_non_semantic_info\"
         %debug = OpExtInstImport \"NonSemantic.Shader.DebugInfo.100\"",
        "%root = OpExtInst %float %glsl Floor %x",
    );
    let message = with_word(dead(&case), Op::ExtInst, 0, case.id("debug"));
    case.rejects(message, "the function holds debug information");
}

/// Whatever one word of a message is changed to, the module stays one that the verifier accepts.
#[test]
fn no_change_to_a_message_gets_past_the_verifier() {
    let case = looping("OpBranch %header", "%p = OpCopyObject %int %i");
    let original = livesafe(&case);
    let words = (0..64).chain(SHIFT..SHIFT + 30).chain(244..256).chain([300, u32::MAX]);
    let mut applied = 0;
    for (at, word) in
        words.flat_map(|word| (0..original.instruction.len()).map(move |at| (at, word)))
    {
        for field in 0..3 + original.instruction[at].input_operand.len() {
            let mut message = original.clone();
            let inst = &mut message.instruction[at];
            *match field {
                0 => &mut inst.opcode,
                1 => &mut inst.result_type_id,
                2 => &mut inst.result_id,
                _ => &mut inst.input_operand[field - 3].operand_data[0],
            } = word;
            let mut state = case.state.clone();
            if state.apply(&message.into(), Rules::Reference).is_ok() {
                state.ir.verify().unwrap();
                applied += 1;
            }
        }
    }
    assert!(applied > 0);
}

#[test]
fn limiters_need_their_parts() {
    let case = looping("OpBranch %header", "");
    case.rejects(
        edited(livesafe(&case), |m| m.loop_limiter_info.clear()),
        "a loop has no ids for its limiter",
    );
    case.rejects(
        edited(livesafe(&case), |m| m.loop_limit_constant_id = case.id("true")),
        "the loop limit is not a 32-bit integer constant",
    );
    case.rejects(
        edited(livesafe(&case), |m| m.loop_limiter_variable_id = 0),
        "a fresh id is 0 or too large",
    );
    let case = looping("OpBranch %header", "%after = OpIAdd %int %late %i");
    case.rejects(livesafe(&case), "the function is not valid once it is made livesafe");
    let endless = "OpBranch %header\n%header = OpLabel\nOpLoopMerge %merge %header None
                   OpBranch %header\n%merge = OpLabel";
    let case = straight("", endless);
    case.rejects(livesafe(&case), "a loop's merge block is unreachable");
}

fn kernel(body: &str) -> Case {
    Case::new(&format!(
        "OpCapability Kernel
         OpCapability Addresses
         OpMemoryModel Physical32 OpenCL
         OpEntryPoint Kernel %main \"main\"
         {FOR_LOOPS}
         %f = OpFunction %void None %fn
         %start = OpLabel
         OpBranch %header
         %header = OpLabel
         {body}
         %merge = OpLabel
         OpReturn
         OpFunctionEnd"
    ))
}

#[test]
fn unstructured_loops() {
    assert_hazard(kernel("OpBranchConditional %true %header %merge"), "a cycle has no limiter");
    let case = kernel(
        "OpLoopMerge %merge %next None\nOpBranch %next\n%next = OpLabel\nOpSwitch %uint_0 %merge 1 %header",
    );
    case.rejects(livesafe(&case), "a back edge comes from a switch");
}

#[test]
fn clamps_need_their_parts() {
    let case = straight(FOR_ELEMENT, ELEMENT);
    case.rejects(
        edited(livesafe(&case), |m| m.access_chain_clamping_info.clear()),
        "an access chain lacks a pair of ids for each index",
    );
    assert_hazard(case.irrelevant("int_3"), OUT_OF_RANGE);
    let case = straight("%null = OpConstantNull %v4float", ELEMENT);
    case.rejects(livesafe(&case), "a constant for a limiter or clamp is missing");
    let case = straight(
        &format!("OpCapability Int64\n%long = OpTypeInt 64 1\n{FOR_ELEMENT}"),
        &ELEMENT.replace("%i", "%long_1"),
    );
    case.rejects(livesafe(&case), "an index is not 32 bits wide");
    let case = straight(
        "%n = OpSpecConstant %int 2\n%array = OpTypeArray %int %n",
        "%v = OpVariable %ptr_Function_array Function\n%p = OpAccessChain %ptr_Function_int %v %i",
    );
    case.rejects(livesafe(&case), "an index has no known bound");
}

#[test]
fn a_function_with_a_result_needs_a_value_and_a_bool_type() {
    let text = "%signature = OpTypeFunction %int %int
                %null = OpConstantNull %v4float
                %f = OpFunction %int None %signature
                %i = OpFunctionParameter %int
                %start = OpLabel
                BODY
                OpUnreachable
                OpFunctionEnd";
    let mut case = Case::new(&text.replace("BODY", "; needs %int_7"));
    case.rejects(livesafe(&case), "there is no value to return");
    let value = case.id("int_7");
    case.applies("value", edited(livesafe(&case), |m| m.kill_unreachable_return_value_id = value));
    let case = Case::new(&text.replace("BODY", ELEMENT));
    case.rejects(livesafe(&case), "a type for a limiter or clamp is missing");
}

/// `%f` calls `%g`, which takes two pointers. `%other` looks like their type.
fn calling(arguments: &str) -> Case {
    let body = format!(
        "%a = OpVariable %ptr_Function_int Function %int_0
         %b = OpVariable %ptr_Function_int Function %int_0
         %c = OpVariable %other Function %int_0
         %call = OpFunctionCall %void %g {arguments}
         OpReturn
         OpFunctionEnd
         %g = OpFunction %void None %pair
         %p = OpFunctionParameter %ptr_Function_int
         %q = OpFunctionParameter %ptr_Function_int
         %g_start = OpLabel
         OpReturn"
    );
    let globals = "%other = OpTypePointer Function %int
                   %pair = OpTypeFunction %void %ptr_Function_int %ptr_Function_int";
    case(globals, &body)
}

#[test]
fn calls() {
    let case = calling("%a %b");
    case.rejects(livesafe(&case), "the callee is not livesafe");
    let call = |index: usize, word: u32| with_word(dead(&case), Op::FunctionCall, index, word);
    case.rejects(call(1, case.id("c") + SHIFT), "an argument has the wrong type");
    assert_safe(case.clone().livesafe("g"));
    assert_hazard(
        calling("%a %a").livesafe("g"),
        "the callee would reach one variable by two names",
    );

    let case = straight(
        "",
        "%call = OpFunctionCall %void %g\nOpReturn\nOpFunctionEnd
                             %g = OpFunction %void None %fn\n%g_start = OpLabel",
    );
    let to_main = with_word(dead(&case), Op::FunctionCall, 0, case.id("main"));
    case.rejects(to_main.clone(), "an entry point cannot be called");
    let mut to_itself = with_word(to_main, Op::FunctionCall, 0, case.id("f") + SHIFT);
    to_itself.instruction[4].input_operand.extend(
        case.ids("i x")
            .into_iter()
            .map(|id| InstructionOperand { operand_type: 1, operand_data: vec![id + SHIFT] }),
    );
    case.rejects(to_itself, "the call would be recursive");
}

#[test]
fn the_loop_limit_decides_what_a_call_costs() {
    let cost = |limit: &str| {
        let mut case = looping("OpBranch %header", "; needs %uint_5000");
        let limit = case.id(limit);
        case.step(edited(livesafe(&case), |m| m.loop_limit_constant_id = limit));
        case.state.call_cost(case.state.ir.function(Id(case.id("f") + SHIFT)).unwrap())
    };
    assert!(cost("uint_5") < 100 && cost("uint_5000") > 50_000);
}

#[test]
fn an_instruction_must_fit_its_word_count() {
    let mut case = straight(
        "%array = OpTypeArray %int %int_70000\n%pair = OpTypeArray %int %int_2",
        "%built = OpCompositeConstruct %pair %i %i",
    );
    let message = edited(dead(&case), |m| {
        m.instruction[4].result_type_id = case.id("array");
        let operand = m.instruction[4].input_operand[0].clone();
        m.instruction[4].input_operand.resize(70000, operand);
    });
    case.rejects(message, "the function is not valid");
    case.step(dead(&case));
}
