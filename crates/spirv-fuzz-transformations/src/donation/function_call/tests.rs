use spirv_fuzz_proto::steps::FunctionCall;

use crate::edit::Edit;
use crate::prelude::*;
use crate::testing::Case;

const DEAD: &str = "dead/Branch";
const LIVE: &str = "end/Return";

/// `%main` has a dead block. `%f` has parameters of these types, and this body.
fn source(globals: &str, parameters: &str, body: &str) -> String {
    let declared: String = (parameters.split_whitespace().zip(0..))
        .map(|(ty, number)| format!("%parameter{number} = OpFunctionParameter {ty}\n"))
        .collect();
    format!(
        "{globals}
         %signature = OpTypeFunction %int {parameters}
         %entry = OpLabel
         %local = OpVariable %ptr_Function_int Function %int_0
         %unset = OpVariable %ptr_Function_int Function
         %copy = OpCopyObject %ptr_Function_int %local
         OpSelectionMerge %end None
         OpBranchConditional %true %end %dead
         %dead = OpLabel
         OpBranch %end
         %end = OpLabel
         OpReturn
         %f = OpFunction %int None %signature
         {declared}
         %start = OpLabel
         {body}
         OpReturnValue %int_0
         OpFunctionEnd"
    )
}

fn compute(globals: &str, parameters: &str, body: &str) -> Case {
    Case::new(&source(globals, parameters, body)).dead("dead")
}

fn call(case: &Case, arguments: &str, before: &str) -> FunctionCall {
    FunctionCall {
        fresh_id: 100,
        callee_id: case.id("f"),
        argument_id: case.ids(arguments),
        instruction_to_insert_before: case.at(before),
    }
}

fn usual() -> Case {
    compute("%undefined = OpUndef %int", "%int %ptr_Function_int", "")
}

#[test]
fn a_livesafe_function_is_called_from_live_code() {
    let mut case = usual().livesafe("f").irrelevant_pointee("local");
    case.applies("example", call(&case, "int_0 local", LIVE));
}

#[test]
fn anything_is_called_from_dead_code() {
    let mut case = usual();
    case.applies("dead", call(&case, "undefined unset", DEAD));
}

#[test]
fn rejections() {
    let case = usual().irrelevant_pointee("local");
    let to = |callee: &str| FunctionCall { callee_id: case.id(callee), ..call(&case, "", DEAD) };
    case.rejects(to("local"), "the id is not a function");
    case.rejects(to("main"), "an entry point cannot be called");
    case.rejects(to("f"), "the number of arguments is wrong");
    case.rejects(call(&case, "local local", DEAD), "an argument has the wrong type");
    case.rejects(call(&case, "parameter0 local", DEAD), "the value is not available there");
    case.rejects(
        call(&case, "int_0 copy", DEAD),
        "a pointer argument is not a variable or parameter",
    );
    case.rejects(call(&case, "int_0 unset", LIVE), "a live call is given a pointee that matters");
    case.rejects(call(&case, "int_0 local", LIVE), "the callee is not livesafe");
    let case = case.dead("start");
    case.rejects(
        call(&case, "int_0 parameter1", "start/ReturnValue"),
        "the call would be recursive",
    );
}

#[test]
fn some_arguments_cannot_be_passed() {
    let case = compute("%input = OpVariable %ptr_Input_int Input", "%ptr_Input_int", "");
    case.rejects(call(&case, "input", DEAD), "a pointer of that class cannot be passed");
    let globals = "%image = OpTypeImage %float 2D 0 0 0 1 Unknown
                   %sampler = OpTypeSampler
                   %pair = OpTypeSampledImage %image
                   %i = OpUndef %image
                   %s = OpUndef %sampler";
    let text = source(globals, "%pair", "")
        .replace("%copy =", "%both = OpSampledImage %pair %i %s\n%copy =");
    let case = Case::new(&text).dead("dead");
    case.rejects(call(&case, "both", DEAD), "the value cannot be passed to a function");
}

#[test]
fn live_arguments_are_defined_and_distinct() {
    let case = usual().livesafe("f").irrelevant_pointee("local unset");
    case.hazard(call(&case, "undefined local", LIVE), "an argument may be undefined");
    case.hazard(call(&case, "int_0 unset", LIVE), "an argument may be undefined");
    let aliased = "the callee would reach one variable by two names";
    let case = compute("", "%ptr_Function_int %ptr_Function_int", "")
        .livesafe("f")
        .irrelevant_pointee("local");
    case.hazard(call(&case, "local local", LIVE), aliased);
    let global = "%g = OpVariable %ptr_Private_int Private %int_0";
    let case = compute(global, "%ptr_Private_int", "OpStore %g %int_0")
        .livesafe("f")
        .irrelevant_pointee("g");
    case.hazard(call(&case, "g", LIVE), aliased);
}

#[test]
fn an_inherited_livesafe_fact_is_not_enough() {
    let mut case = compute("", "", "");
    let function = Id(case.id("f"));
    Edit::new(&mut case.state, None).mark_livesafe(function);
    case.hazard(call(&case, "", LIVE), "the callee is not known to be safe to call");
    case.step(call(&case, "", DEAD));
}

#[test]
fn stages_and_execution_modes_are_respected() {
    let refusal = "the callee does something that the stage cannot";
    for body in ["OpKill\n%after = OpLabel", "%d = OpDPdx %float %float_1"] {
        let case = compute("", "", body);
        case.rejects(call(&case, "", DEAD), refusal);
        let mut case = Case::fragment(&source("", "", body)).dead("dead");
        case.step(call(&case, "", DEAD));
    }
    let quads = "OpCapability ComputeDerivativeGroupQuadsKHR
                 OpExtension \"SPV_KHR_compute_shader_derivatives\"
                 OpEntryPoint GLCompute %main \"main\"
                 OpExecutionMode %main LocalSize 2 2 1
                 OpExecutionMode %main DerivativeGroupQuadsKHR";
    let mut case = compute(quads, "", "%d = OpDPdx %float %float_1");
    case.step(call(&case, "", DEAD));

    let barrier = source("", "", "OpControlBarrier %uint_2 %uint_2 %uint_0");
    let case = Case::fragment(&barrier).dead("dead");
    case.hazard(call(&case, "", DEAD), "Vulkan may not allow the callee in the stage");
    let case = Case::fragment(&format!("; Version: 1.0\n{barrier}")).dead("dead");
    case.rejects(call(&case, "", DEAD), refusal);
    let mut case = Case::new(&barrier).dead("dead");
    case.step(call(&case, "", DEAD));
}

#[test]
fn the_variables_of_the_callee_must_suit_the_entry_point() {
    let storing = "OpStore %g %int_0";
    let case = compute("; Version: 1.4\n%g = OpVariable %ptr_Private_int Private", "", storing);
    case.rejects(call(&case, "", DEAD), "an entry point cannot use the variable");
    let shared = source("%g = OpVariable %ptr_Workgroup_int Workgroup", "", storing);
    let case = Case::fragment(&shared).dead("dead");
    case.hazard(call(&case, "", DEAD), "an entry point did not use the variable before");
}

#[test]
fn running_time_is_bounded() {
    let mut text = "%entry = OpLabel\nOpBranch %header0\n".to_owned();
    for level in 0..4 {
        text += &format!(
            "%header{level} = OpLabel
             OpLoopMerge %merge{level} %next{level} None
             OpBranchConditional %false %header{} %merge{level}\n",
            level + 1
        );
    }
    text += "%header4 = OpLabel\n";
    for level in (0..4).rev() {
        text += &format!(
            "OpBranch %next{level}\n%next{level} = OpLabel\nOpBranch %header{level}\n%merge{level} = OpLabel\n"
        );
    }
    text += "OpReturn\n%f = OpFunction %void None %fn\n%start = OpLabel\nOpReturn\nOpFunctionEnd";
    let mut case = Case::new(&text).livesafe("f");
    case.hazard(call(&case, "", "header4/Branch"), "the call would add too much running time");
    case.step(call(&case, "", "merge3/Branch"));
}

#[test]
fn a_mesh_shader_may_not_call_a_function_that_reads_an_output() {
    let mesh = "; Version: 1.4
                OpCapability MeshShadingEXT
                OpExtension \"SPV_EXT_mesh_shader\"
                OpEntryPoint MeshEXT %main \"main\" %output
                OpExecutionMode %main LocalSize 1 1 1
                OpExecutionMode %main OutputVertices 1
                OpExecutionMode %main OutputPrimitivesEXT 1
                OpExecutionMode %main OutputPoints
                %array = OpTypeArray %int %int_1
                %pointer = OpTypePointer Output %array
                %output = OpVariable %pointer Output";
    let case = compute(mesh, "", "%read = OpLoad %array %output");
    let hazards = case.state.check(&call(&case, "", DEAD).into()).unwrap();
    assert!(hazards.reasons().contains(&"Vulkan may not allow the callee in the stage"));
}

#[test]
fn a_pure_function_calls_only_what_keeps_its_promise() {
    let case = |parameters: &str, body: &str| {
        let text = source("%g = OpVariable %ptr_Private_int Private %int_0", parameters, body)
            .replace("%entry =", "%main = OpFunction %void Pure %fn\n%entry =")
            .replace("%f =", "OpFunctionEnd\n%f =");
        Case::new(&text).dead("dead").livesafe("f").irrelevant_pointee("g local")
    };
    let reason = "a function is declared Pure or Const";
    let mut writing = case("", "OpStore %g %int_0");
    writing.hazard(call(&writing, "", LIVE), reason);
    writing.step(call(&writing, "", DEAD));
    let given_a_global = case("%ptr_Private_int", "OpStore %parameter0 %int_0");
    given_a_global.hazard(call(&given_a_global, "g", LIVE), reason);
    let mut given_a_local = case("%ptr_Function_int", "OpStore %parameter0 %int_0");
    given_a_local.step(call(&given_a_local, "local", LIVE));
}

#[test]
fn each_stage_keeps_its_own_instructions() {
    let geometry = "OpCapability Geometry";
    let demote = "; Version: 1.6\nOpCapability DemoteToHelperInvocation";
    let interpolation =
        "OpCapability InterpolationFunction\n%in = OpVariable %ptr_Input_float Input";
    let subpass = "OpCapability InputAttachment
        %image = OpTypeImage %float SubpassData 0 0 0 2 Unknown
        %input = OpUndef %image
        %origin = OpConstantNull %v2int";
    let interlock = "OpCapability FragmentShaderPixelInterlockEXT
        OpExtension \"SPV_EXT_fragment_shader_interlock\"";
    let rays = "; Version: 1.4\nOpCapability RayTracingKHR\nOpExtension \"SPV_KHR_ray_tracing\"";
    for (globals, body) in [
        (geometry, "OpEmitVertex"),
        (demote, "OpDemoteToHelperInvocation"),
        (interpolation, "%x = OpExtInst %float %glsl InterpolateAtCentroid %in"),
        (subpass, "%x = OpImageRead %v4float %input %origin"),
        (interlock, "OpBeginInvocationInterlockEXT"),
        (rays, "OpTerminateRayKHR\n%after = OpLabel"),
        (rays, "%x = OpReportIntersectionKHR %bool %float_1 %uint_0"),
    ] {
        let case = compute(globals, "", body);
        case.rejects(call(&case, "", DEAD), "the callee does something that the stage cannot");
    }
}

#[test]
fn the_callee_comes_under_the_rules_of_the_execution_modes() {
    let main = "OpEntryPoint GLCompute %main \"main\"\nOpExecutionMode %main LocalSize 1 1 1";
    let maximal = "OpExtension \"SPV_KHR_maximal_reconvergence\"
                   OpExecutionMode %main MaximallyReconvergesKHR";
    let fast_math = "OpCapability FloatControls2
                     OpExtension \"SPV_KHR_float_controls2\"
                     OpExecutionModeId %main FPFastMathDefault %float %uint_0";
    let selection = |targets: &str, after: &str| {
        format!(
            "OpSelectionMerge %merge None
             OpBranchConditional %true {targets}
             %left = OpLabel\nOpBranch %{after}
             %right = OpLabel\nOpBranch %{after}
             %early = OpLabel\nOpBranch %merge
             %merge = OpLabel"
        )
    };
    let sum = "%sum = OpFAdd %float %float_1 %float_1".to_owned();
    for (mode, decoration, body) in [
        (maximal, "", selection("%left %right", "early")),
        (maximal, "", selection("%left %left", "merge")),
        (fast_math, "OpDecorate %sum NoContraction", sum),
    ] {
        let case = compute(&format!("{main}\n{mode}\n{decoration}"), "", &body);
        case.rejects(call(&case, "", DEAD), "the callee breaks a rule of an execution mode");
        let mut case = compute(decoration, "", &body);
        case.step(call(&case, "", DEAD));
    }
    let mut case = compute(&format!("{main}\n{maximal}"), "", &selection("%left %right", "merge"));
    case.step(call(&case, "", DEAD));
}
