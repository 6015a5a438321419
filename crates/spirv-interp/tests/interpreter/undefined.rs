//! Each kind of undefined behaviour has a shader that is caught and a near twin that is not.

use spirv_interp::UndefinedKind::{self, *};
use spirv_interp::{Error, Invocation};

use crate::shader::{STORE_FLOAT, Shader, below, compute, fragment, repeat, vertex};

/// The twins differ in what stands for `@`.
#[track_caller]
fn twins(stage: fn(&str) -> Shader, kind: UndefinedKind, text: &str, [bad, good]: [&str; 2]) {
    assert_eq!(stage(&text.replace('@', bad)).undefined(), Some(kind), "with {bad}");
    assert_eq!(stage(&text.replace('@', good)).undefined(), None, "with {good}");
}

#[test]
fn undefined_value_in_a_buffer() {
    twins(compute, Output, "OpStore %out @", ["%undef", "%id"]);
    twins(compute, Output, "OpStore %out %undef \n @", ["", "OpStore %out %id"]);
    let variable = "%variable = OpVariable %function_uint Function @
        %value = OpLoad %uint %variable
        OpStore %out %value";
    twins(compute, Output, variable, ["", "%u_1"]);
}

#[test]
fn undefinedness_follows_each_scalar() {
    let pair = "%pair = OpCompositeConstruct %uvec2 %id %undef";
    for (code, choices) in [
        ("%value = OpCompositeExtract %uint %pair @", ["1", "0"]),
        ("%value = OpVectorExtractDynamic %uint %pair @", ["%u_1", "%u_0"]),
        ("%value = OpSelect %uint @ %undef %id", ["%true", "%false"]),
        (
            "%sum = OpIAdd %uvec2 %pair %pair
             %swapped = OpVectorShuffle %uvec2 %sum %sum @ 1
             %value = OpCompositeExtract %uint %swapped 0",
            ["4294967295", "2"],
        ),
        (
            "%mended = OpCompositeInsert %uvec2 %id %pair @
             %value = OpCompositeExtract %uint %mended 1",
            ["0", "1"],
        ),
    ] {
        twins(compute, Output, &format!("{pair}\n{code}\nOpStore %out %value"), choices);
    }
    let phi = "\n%value = OpPhi %uint %undef %then %id %entry \n OpStore %out %value";
    twins(compute, Output, &(below("@", "") + phi), ["%u_1", "%u_0"]);
}

#[test]
fn results_that_are_undefined_on_some_operands() {
    for (instruction, choices) in [
        ("OpExtInst %float %glsl Sqrt @", ["%f_m1", "%f_0"]),
        ("OpExtInst %float %glsl Log @", ["%f_0", "%f_1"]),
        ("OpExtInst %float %glsl Pow @ %f_2", ["%f_m1", "%f_0"]),
        ("OpExtInst %float %glsl Asin @", ["%f_2", "%f_1"]),
        ("OpExtInst %float %glsl Normalize @", ["%f_0", "%f_2"]),
        ("OpExtInst %float %glsl FClamp %f_0 @ %f_1", ["%f_2", "%f_1"]),
        ("OpExtInst %float %glsl SmoothStep @ %f_1 %f_0", ["%f_1", "%f_0"]),
        ("OpFMod %float %f_1 @", ["%f_0", "%f_2"]),
        ("OpConvertFToS %int @", ["%f_2147483648", "%f_m2147483648"]),
        ("OpSMod %int @ %i_3", ["%i_m1", "%i_1"]),
        ("OpBitFieldSExtract %int %i_1 %u_30 @", ["%u_3", "%u_2"]),
    ] {
        twins(compute, Output, &format!("%result = {instruction} {STORE_FLOAT}"), choices);
    }
}

#[test]
fn a_fragment_output_must_not_hold_an_undefined_value() {
    let text = "OpDecorate %colour Location 0
        %output_vec2 = OpTypePointer Output %vec2
        %output_float = OpTypePointer Output %float
        %colour = OpVariable %output_vec2 Output
        ---
        %red = OpAccessChain %output_float %colour %u_0
        %value = OpConvertUToF %float @
        OpStore %red %value";
    twins(fragment, Output, text, ["%undef", "%u_1"]);
}

#[test]
fn vertex_outputs_may_stay_unwritten() {
    let text = "OpDecorate %output Location 0
        %output_uint = OpTypePointer Output %uint
        %output = OpVariable %output_uint Output
        ---
        @";
    twins(vertex, Output, text, ["OpStore %output %undef", ""]);
}

#[test]
fn undefined_value_in_a_branch() {
    twins(compute, Branch, &below("@", ""), ["%undef", "%u_1"]);
    let switch = "OpSelectionMerge %merge None \n OpSwitch @ %merge \n %merge = OpLabel";
    twins(compute, Branch, switch, ["%undef", "%id"]);
}

#[test]
fn undefined_value_in_an_address() {
    let text = "%pointer = OpAccessChain %buffer_uint %data %u_0 %undef \n %value = OpLoad %uint @";
    twins(compute, Address, text, ["%pointer", "%out"]);
}

#[test]
fn out_of_bounds() {
    let buffer = "%pointer = OpAccessChain %buffer_uint %data %u_0 @ \n %v = OpLoad %uint %pointer";
    twins(compute, OutOfBounds, buffer, ["%u_64", "%u_63"]);
    twins(compute, OutOfBounds, buffer, ["%i_m1", "%i_63"]);
    // The neighbouring row does not make up for it.
    let nested = "%row = OpTypeArray %uint %u_2
        %rows = OpTypeArray %row %u_2
        %function_rows = OpTypePointer Function %rows
        ---
        %variable = OpVariable %function_rows Function
        %pointer = OpAccessChain %function_uint %variable %u_0 @
        OpStore %pointer %id";
    twins(compute, OutOfBounds, nested, ["%u_2", "%u_1"]);
    let unused = "%pointer = @ %buffer_uint %data %u_0 %u_64";
    twins(compute, OutOfBounds, unused, ["OpInBoundsAccessChain", "OpAccessChain"]);
    let component = "%value = OpVectorExtractDynamic %uint %place @";
    twins(compute, OutOfBounds, component, ["%u_3", "%u_2"]);
}

#[test]
fn write_to_read_only_memory() {
    let text = "OpDecorate %data @ \n --- \n OpStore %out %id";
    twins(compute, ReadOnlyWrite, text, ["NonWritable", "NonReadable"]);
}

#[test]
fn division() {
    for op in ["OpUDiv", "OpUMod", "OpSDiv", "OpSRem", "OpSMod"] {
        twins(compute, DivisionByZero, &format!("%unused = {op} %uint %u_1 @"), ["%id", "%u_1"]);
    }
    twins(compute, DivisionByZero, "%unused = OpUDiv %uint @", ["%u_1 %undef", "%undef %u_1"]);
    let overflow = "%unused = OpSDiv %int @ %i_m1";
    twins(compute, DivisionOverflow, overflow, ["%i_m2147483648", "%i_m2147483647"]);
}

#[test]
fn forbidden_wrap() {
    let text = "OpDecorate %sum @ \n --- \n %sum = OpIAdd %uint %u_2147483647 %u_1";
    twins(compute, Wrap, text, ["NoSignedWrap", "NoUnsignedWrap"]);
}

#[test]
fn oversized_shift() {
    let text = "%shifted = OpShiftLeftLogical %uint %id @ \n OpStore %out %shifted";
    twins(compute, OversizedShift, text, ["%u_32", "%u_31"]);
    let unused = "%shifted = OpShiftRightLogical %uint %id %u_32 \n OpStore %out @";
    twins(compute, OversizedShift, unused, ["%shifted", "%id"]);
}

const BARRIER: &str = "OpControlBarrier %u_2 %u_2 %u_264";

#[test]
fn divergent_barrier() {
    twins(compute, DivergentBarrier, &below("@", BARRIER), ["%u_3", "%u_4"]);
    // All reach the one barrier once, but in different iterations.
    let skip = format!(
        "%turn = OpIEqual %bool %count @
        OpSelectionMerge %merge None
        OpBranchConditional %turn %then %merge
        %then = OpLabel
        {BARRIER}
        OpBranch %merge
        %merge = OpLabel"
    );
    twins(compute, DivergentBarrier, &repeat("%u_4", "", &skip), ["%id", "%u_2"]);
}

#[test]
fn divergent_derivative() {
    let derivative = format!("%result = OpDPdx %float %x {STORE_FLOAT}");
    twins(fragment, DivergentDerivative, &below("@", &derivative), ["%u_7", "%u_8"]);
    let discarding = "%is_first = OpIEqual %bool %id %u_0
        OpSelectionMerge %merge None
        OpBranchConditional %is_first %then %merge
        %then = OpLabel
        @
        %merge = OpLabel\n";
    let choices = ["OpKill", "OpDemoteToHelperInvocation \n OpBranch %merge"];
    twins(fragment, DivergentDerivative, &(discarding.to_owned() + &derivative), choices);
}

#[test]
fn data_race_in_a_buffer() {
    let first = "%first = OpAccessChain %buffer_uint %data %u_0 %u_0\n";
    let add = "%old = OpAtomicIAdd %uint %first %u_1 %u_0 %u_1";
    twins(compute, DataRace, &format!("{first} @"), ["OpStore %first %id", add]);
    let read = format!("{first} {add} \n %value = @");
    twins(compute, DataRace, &read, ["OpLoad %uint %first", "OpAtomicLoad %uint %first %u_1 %u_0"]);
    // A barrier orders a buffer's writes only if it, or a fence before it, names buffers.
    let exchange =
        format!("{first} OpStore %out %id \n @ \n {BARRIER} \n %v = OpLoad %uint %first");
    twins(compute, DataRace, &exchange, ["", "OpMemoryBarrier %u_1 %u_72"]);
    let fenced = compute(&exchange.replace('@', "OpMemoryBarrier %u_1 %u_72"));
    assert_eq!(fenced.with(|setup| setup.workgroups = [2, 1, 1]).undefined(), Some(DataRace));
}

#[test]
fn data_race_in_workgroup_memory() {
    let shared = "%workgroup_uint = OpTypePointer Workgroup %uint
        %shared = OpVariable %workgroup_uint Workgroup
        ---\n";
    let write = below("%u_1", "OpStore %shared %id");
    let read = "%value = OpLoad %uint %shared";
    twins(compute, DataRace, &format!("{shared}{write}\n@\n{read}"), ["", BARRIER]);
    // The writer's own read must not hide those of the others.
    twins(compute, DataRace, &format!("{shared}{read}\n@\n{write}"), ["", BARRIER]);
    let met = "%any = OpGroupNonUniformAny %bool %u_3 %true";
    twins(compute, DataRace, &format!("{shared}{read}\n@\n{write}"), [met, BARRIER]);
}

#[test]
fn unreachable() {
    let text = below("@", "").replace("OpBranch %merge", "OpUnreachable");
    twins(compute, Unreachable, &text, ["%u_1", "%u_0"]);
}

#[test]
fn a_report_names_the_instruction_the_invocation_and_the_origin() {
    let text = "%amount = OpIAdd %uint %id %u_30
        %shifted = OpShiftLeftLogical %uint %id %amount
        %sum = OpIAdd %uint %shifted %id
        OpStore %out %sum";
    let Err(Error::Undefined(report)) = compute(text).run() else { panic!("it is not caught") };
    assert_eq!(report.invocation, Invocation::Compute { workgroup: [0; 3], local: [2, 0, 0] });
    assert!(report.instruction.starts_with("OpStore"));
    assert!(report.origin.unwrap().contains("OpShiftLeftLogical"));
}
