//! Functions that can be made livesafe as stored sequences do it, and are still not safe to call.

use spirv_fuzz_proto::steps::FunctionCall;

use super::*;

const UNDEFINED: &str = "the function may compute with an undefined value";
const MEMORY: &str = "the function reaches memory that matters or is shared";

#[test]
fn limiters_that_do_not_hold() {
    assert_hazard(
        looping("OpBranchConditional %true %header %header", ""),
        "a cycle has no limiter",
    );
    for constant in ["uint_1", "uint_5"] {
        let case = looping("OpBranch %header", "").irrelevant(constant);
        assert_hazard(case, "a loop limiter rests on an irrelevant constant");
    }
    assert_safe(looping("OpBranch %header", "").irrelevant("uint_0"));
}

#[test]
fn promises_are_hazards() {
    let promise = "a control mask promises what may no longer hold";
    let case = looping("OpBranch %header", "");
    case.hazard(with_word(livesafe(&case), Op::LoopMerge, 2, 4), promise);
    case.hazard(with_word(livesafe(&case), Op::Function, 0, 4), promise);
}

#[test]
fn only_a_checked_function_can_be_called_from_live_code() {
    for (body, is_safe) in [("", true), ("%q = OpSDiv %int %i %i", false)] {
        let mut case = straight("; needs %int_1 %float_1", body);
        case.state.apply(&livesafe(&case).into(), Rules::Reference).unwrap();
        let call = FunctionCall {
            fresh_id: 400,
            callee_id: case.id("f") + SHIFT,
            argument_id: case.ids("int_1 float_1"),
            instruction_to_insert_before: case.at("main_entry/Return"),
        };
        match is_safe {
            true => case.step(call),
            false => case.hazard(call, "the callee is not known to be safe to call"),
        }
    }
}

#[test]
fn partial_instructions_need_guards() {
    let guard = "%ok = OpULessThanEqual %bool %i %int_31\n%g = OpSelect %int %ok %i %int_31";
    let shift = format!("{guard}\n%r = OpShiftLeftLogical %int %i %g");
    assert_safe(straight("", &shift));
    assert_hazard(straight("", &shift).irrelevant("int_31"), OUT_OF_RANGE);
    assert_hazard(straight("", &shift.replace("OpULess", "OpSLess")), OUT_OF_RANGE);
    assert_hazard(straight("", &shift.replace("int_31", "int_32")), OUT_OF_RANGE);
    assert_hazard(straight("", &shift.replace("%ok %i %int_31", "%ok %int_31 %i")), OUT_OF_RANGE);
    // The comparison and the select could be given different values.
    assert_hazard(
        straight("", &shift.replace("%i %int_31", "%int_2 %int_31")).irrelevant("int_2"),
        OUT_OF_RANGE,
    );
    for body in [
        "%r = OpSDiv %int %i %int_0",
        "%r = OpSDiv %int %i %int_n1",
        "%r = OpSMod %int %i %int_3",
        "%r = OpConvertFToS %int %x",
        "%r = OpBitFieldUExtract %int %i %int_20 %int_13",
        "%v = OpCompositeConstruct %v2int %i %i\n%r = OpVectorExtractDynamic %int %v %i",
        "%r = OpExtInst %float %glsl Sqrt %x",
        "%r = OpExtInst %float %glsl FMin %x %float_1",
        "%r = OpExtInst %int %glsl SClamp %i %int_2 %int_1",
        "%r = OpExtInst %float %glsl SmoothStep %float_1 %float_1 %float_1",
    ] {
        assert_hazard(straight("", body), OUT_OF_RANGE);
    }
    assert_safe(straight(
        "",
        "%a = OpSDiv %int %i %int_3
         %b = OpBitFieldUExtract %int %i %int_20 %int_12
         %c = OpExtInst %int %glsl SClamp %i %int_1 %int_2
         %d = OpExtInst %float %glsl NMin %x %x",
    ));
}

#[test]
fn undefined_values_are_hazards() {
    for (globals, body) in [
        ("", "%r = OpUndef %int"),
        ("", "%v = OpVariable %ptr_Function_int Function"),
        (
            "%u = OpUndef %int\n%c = OpConstantComposite %v2int %u %int_1",
            "%r = OpCopyObject %v2int %c",
        ),
        ("%c = OpSpecConstantOp %int SDiv %int_1 %int_0", "%r = OpCopyObject %int %c"),
        ("%c = OpConstantNull %v2int", "%r = OpVectorShuffle %v2int %c %c 0 4294967295"),
        ("", "%r = OpExtInst %float %glsl Ldexp %x %i"),
    ] {
        assert_hazard(straight(globals, body), UNDEFINED);
    }
    assert_safe(straight(
        "%c = OpSpecConstantOp %int IAdd %int_1 %int_0",
        "%r = OpCopyObject %int %c",
    ));
}

#[test]
fn only_irrelevant_private_memory_is_safe() {
    let storing = |variable: &str| straight(variable, "OpStore %g %i");
    let private = "%g = OpVariable %ptr_Private_int Private %int_0";
    assert_safe(storing(private).irrelevant_pointee("g"));
    assert_hazard(storing(private), MEMORY);
    assert_hazard(
        storing("%g = OpVariable %ptr_Private_int Private").irrelevant_pointee("g"),
        UNDEFINED,
    );
    assert_hazard(
        storing("%g = OpVariable %ptr_Workgroup_int Workgroup").irrelevant_pointee("g"),
        MEMORY,
    );
}

#[test]
fn observable_and_convergent_instructions_are_hazards() {
    let extension = "OpExtension \"SPV_KHR_terminate_invocation\"";
    for case in [
        case(extension, "OpTerminateInvocation"),
        straight("", "%d = OpDPdx %float %x"),
        straight("", "OpControlBarrier %uint_2 %uint_2 %uint_0"),
    ] {
        assert_hazard(case, "an instruction can be observed, or involves other invocations");
    }
}

#[test]
fn variables_must_suit_vulkan() {
    let globals =
        "%block = OpTypeStruct %int\nOpDecorate %block Block\nOpMemberDecorate %block 0 Offset 0";
    let case = straight(globals, "%v = OpVariable %ptr_Function_block Function");
    case.hazard(dead(&case), "Vulkan does not allow a variable of that type");
}

#[test]
fn output_and_demotion_are_hazards() {
    let printf = "OpExtension \"SPV_KHR_non_semantic_info\"
        %printf = OpExtInstImport \"NonSemantic.DebugPrintf\"
        %format = OpString \"text\"";
    let demote = "; Version: 1.6\nOpCapability DemoteToHelperInvocation";
    for (globals, body) in [
        (printf, "%printed = OpExtInst %void %printf 1 %format"),
        (demote, "OpDemoteToHelperInvocation"),
        ("OpCapability Geometry", "OpEmitVertex"),
        ("OpCapability GroupNonUniform", "%first = OpGroupNonUniformElect %bool %uint_3"),
    ] {
        let reason = "an instruction can be observed, or involves other invocations";
        assert_hazard(straight(globals, body), reason);
    }
}

#[test]
fn a_limiter_breaks_promises_about_the_number_of_iterations() {
    let with = |control: &str| {
        let body = format!(
            "OpBranch %header
            %header = OpLabel
            OpLoopMerge %merge %header {control}
            OpBranchConditional %true %header %merge
            %merge = OpLabel"
        );
        straight("; Version: 1.4", &body)
    };
    for control in ["MinIterations 8", "IterationMultiple 4"] {
        assert_hazard(with(control), "a control mask promises what may no longer hold");
    }
    assert_safe(with("PeelCount 2"));
}

#[test]
fn pointers_must_come_from_variables_and_parameters() {
    let globals = "OpCapability VariablePointers
        OpDecorate %ptr_Workgroup_int ArrayStride 4
        %null = OpConstantNull %ptr_Workgroup_int";
    for body in [
        "%p = OpPtrAccessChain %ptr_Workgroup_int %null %i",
        "%p = OpSelect %ptr_Workgroup_int %true %null %null",
    ] {
        assert_hazard(straight(globals, body), MEMORY);
    }
    let sampler = "%sampler = OpTypeSampler
        %bound = OpVariable %ptr_UniformConstant_sampler UniformConstant";
    assert_hazard(straight(sampler, "%s = OpLoad %sampler %bound"), MEMORY);
}

#[test]
fn each_guard_is_accepted_only_with_its_own_bound() {
    let vector = "%v = OpCompositeConstruct %v2int %i %i";
    for (test, ty, value, [fits, too_wide], operation) in [
        (
            "OpULessThanEqual",
            "%int",
            "%i",
            ["%int_1", "%int_2"],
            "OpVectorInsertDynamic %v2int %v %i %g",
        ),
        ("OpUGreaterThanEqual", "%uint", "%u", ["%uint_1", "%uint_0"], "OpUDiv %uint %u %g"),
        (
            "OpFOrdGreaterThanEqual",
            "%float",
            "%x",
            ["%float_0", "%float_n1"],
            "OpExtInst %float %glsl Sqrt %g",
        ),
    ] {
        let guarded = |limit: &str| {
            let guard = format!(
                "%ok = {test} %bool {value} {limit}\n%g = OpSelect {ty} %ok {value} {limit}"
            );
            straight("", &format!("{vector}\n%u = OpBitcast %uint %i\n{guard}\n%r = {operation}"))
        };
        assert_safe(guarded(fits));
        assert_hazard(guarded(too_wide), OUT_OF_RANGE);
    }
}

#[test]
fn a_callee_that_is_not_proven_spoils_its_caller() {
    let mut case = calling("%a %b");
    let callee = Id(case.id("g"));
    Edit::new(&mut case.state, None).mark_livesafe(callee);
    assert_hazard(case, "the callee is not known to be safe to call");
}

#[test]
fn a_negative_constant_is_no_index() {
    let body = "%pair = OpVariable %ptr_Function_v2int Function
                %part = OpAccessChain %ptr_Function_int %pair %int_0";
    let case = straight("; needs %int_n1", body);
    let mut step = dead(&case);
    let chain = step.instruction.iter_mut().find(|inst| inst.opcode == Op::AccessChain as u32);
    chain.unwrap().input_operand[1].operand_data = vec![case.id("int_n1")];
    let refused = case.state.clone().apply(&step.into(), Rules::Strict);
    assert_eq!(refused.map(drop).map_err(Rejection::reason), Err("a constant index is negative"));
}
