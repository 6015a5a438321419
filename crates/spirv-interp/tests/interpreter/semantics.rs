//! Control flow, memory layouts, narrow and wide types, and the stages.

use crate::shader::{STORE_FLOAT, below, bytes, compute, fragment, repeat, slot, vertex};

#[test]
fn phis_are_assigned_together() {
    let phis = "%a = OpPhi %uint %u_1 %entry %b %continue
        %b = OpPhi %uint %u_2 %entry %a %continue";
    assert_eq!(compute(&(repeat("%id", phis, "") + "\nOpStore %out %a")).words(), [1, 2, 1, 2]);
}

#[test]
fn variables_start_afresh_in_each_invocation_and_call() {
    let text = "%private_uint = OpTypePointer Private %uint
        %total = OpVariable %private_uint Private %u_100
        ---
        %first = OpFunctionCall %void %add
        %second = OpFunctionCall %void %add
        %result = OpLoad %uint %total
        OpStore %out %result
        ---
        %add = OpFunction %void None %signature
        %start = OpLabel
        %step = OpVariable %function_uint Function %u_1
        %old = OpLoad %uint %total
        %by = OpLoad %uint %step
        %new = OpIAdd %uint %old %by
        OpStore %total %new
        OpStore %step %u_10
        OpReturn
        OpFunctionEnd";
    assert_eq!(compute(text).words(), [102; 4]);
}

#[test]
fn specialization_decides_lengths_and_values() {
    let text = "OpDecorate %given SpecId 3
        %given = OpSpecConstant %uint 1
        %length = OpSpecConstantOp %uint IMul %given %u_2
        %array = OpTypeArray %uint %length
        %function_array = OpTypePointer Function %array
        ---
        %variable = OpVariable %function_array Function
        %element = OpAccessChain %function_uint %variable %id
        OpStore %element %length
        %value = OpLoad %uint %element
        OpStore %out %value";
    assert!(compute(text).undefined().is_some());
    assert_eq!(compute(text).with(|setup| _ = setup.specializations.insert(3, 2)).words(), [4; 4]);
}

#[test]
fn matrices_follow_their_layout() {
    let text = "OpDecorate %uniforms Block
        OpMemberDecorate %uniforms 0 Offset 16
        OpMemberDecorate %uniforms 0 MatrixStride 16
        OpMemberDecorate %uniforms 0 @
        OpDecorate %variable DescriptorSet 0
        OpDecorate %variable Binding 1
        %mat2 = OpTypeMatrix %vec2 2
        %uniforms = OpTypeStruct %mat2
        %uniform_block = OpTypePointer Uniform %uniforms
        %uniform_vec2 = OpTypePointer Uniform %vec2
        %variable = OpVariable %uniform_block Uniform
        ---
        %column = OpUDiv %uint %id %u_2
        %row = OpUMod %uint %id %u_2
        %pointer = OpAccessChain %uniform_vec2 %variable %u_0 %column
        %vector = OpLoad %vec2 %pointer
        %result = OpVectorExtractDynamic %float %vector %row";
    let elements = |order: &str| {
        let shader = compute(&(text.replace('@', order) + STORE_FLOAT));
        shader.with(|setup| _ = setup.buffers.insert(slot(1), bytes(0..12))).words()
    };
    assert_eq!(elements("ColMajor"), [4, 5, 8, 9]);
    assert_eq!(elements("RowMajor"), [4, 8, 5, 9]);
}

#[test]
fn neighbouring_halves_do_not_race() {
    let text = "OpDecorate %shorts ArrayStride 2
        OpDecorate %narrow Block
        OpMemberDecorate %narrow 0 Offset 0
        OpDecorate %view DescriptorSet 0
        OpDecorate %view Binding 0
        %short = OpTypeInt 16 0
        %shorts = OpTypeRuntimeArray %short
        %narrow = OpTypeStruct %shorts
        %buffer_narrow = OpTypePointer StorageBuffer %narrow
        %buffer_short = OpTypePointer StorageBuffer %short
        %view = OpVariable %buffer_narrow StorageBuffer
        ---
        %length = OpArrayLength %uint %view 0
        %sum = OpIAdd %uint %length %id
        %value = OpUConvert %short %sum
        %pointer = OpAccessChain %buffer_short %view %u_0 %id
        OpStore %pointer %value";
    assert_eq!(compute(text).words(), [129 << 16 | 128, 131 << 16 | 130, 0]);
}

#[test]
fn arithmetic_wraps_and_extends_at_each_width() {
    let text = "%byte = OpTypeInt 8 1
        %long = OpTypeInt 64 1
        ---
        %big = OpIAdd %uint %id %u_126
        %narrow = OpSConvert %byte %big
        %wide = OpSConvert %long %narrow
        %halves = OpBitcast %uvec2 %wide
        %high = OpCompositeExtract %uint %halves 1
        OpStore %out %high";
    assert_eq!(compute(text).words(), [0, 0, u32::MAX, u32::MAX]);
}

#[test]
fn variable_pointers_select_and_step() {
    let text = "%far = OpPtrAccessChain %buffer_uint %out %u_4
        %is_low = OpULessThan %bool %id %u_2
        %chosen = OpSelect %buffer_uint %is_low %out %far
        OpStore %chosen %u_7";
    assert_eq!(compute(text).words(), [7, 7, 0, 0, 0, 0, 7, 7]);
}

#[test]
fn derivatives_are_taken_over_quads() {
    let derivative = |op: &str| {
        let text =
            format!("%area = OpFMul %float %x %y \n %result = {op} %float %area {STORE_FLOAT}");
        fragment(&text)
    };
    assert_eq!(derivative("OpDPdxFine").floats(), [0.5, 0.5, 0.5, 0.5, 1.5, 1.5, 1.5, 1.5]);
    assert_eq!(derivative("OpDPdxCoarse").floats(), [0.5; 8]);
    assert_eq!(derivative("OpDPdyFine").floats(), [0.5, 1.5, 2.5, 3.5]);
    // Helpers complete the quad of a lone pixel, and store nothing.
    let lone = derivative("OpFwidth").with(|setup| setup.target_size = [1, 1]);
    assert_eq!(lone.floats(), [1.0, 0.0, 0.0, 0.0, 0.0]);
}

#[test]
fn a_demoted_invocation_stores_nothing() {
    let text = below("%u_2", "OpDemoteToHelperInvocation") + "\nOpStore %out %u_7";
    assert_eq!(fragment(&text).words(), [0, 0, 7, 7]);
}

const PASS_THROUGH: &str = "OpDecorate %given Location 1
    OpDecorate %output Location 0
    %input_float = OpTypePointer Input %float
    %output_float = OpTypePointer Output %float
    %given = OpVariable %input_float Input
    %output = OpVariable %output_float Output
    ---
    OpCopyMemory %output %given";

#[test]
fn varyings_are_interpolated_at_pixel_centres() {
    let corners = [0.0_f32, 8.0, 400.0].map(|value| [value.to_bits(); 4]);
    let outputs = fragment(PASS_THROUGH).with(|setup| _ = setup.varyings.insert(1, corners)).run();
    let reds: Vec<f32> = outputs.unwrap().attachments[&0]
        .texels()
        .map(|(_, texel)| f32::from_bits(texel[0]))
        .collect();
    assert_eq!(reds, [50.5, 51.5, 52.5, 53.5, 150.5, 151.5, 152.5, 153.5]);
}

#[test]
fn each_vertex_gets_its_attributes() {
    let shader = vertex(PASS_THROUGH).with(|setup| {
        setup.vertices = 2;
        setup.attributes.insert(1, vec![[5; 4], [6; 4]]);
    });
    assert_eq!(shader.run().unwrap().vertex_outputs[&0], [[5, 0, 0, 0], [6, 0, 0, 0]]);
}

#[test]
fn every_operation_gives_the_same_nan() {
    let result = |operation: &str| {
        let text = format!(
            "%positive = OpBitcast %float %u_2147483647
             %negative = OpBitcast %float %u_4294967295
             %result = {operation} {STORE_FLOAT}"
        );
        compute(&text).words::<1>()[0]
    };
    for operation in [
        "OpFMul %float %positive %negative",
        "OpFMul %float %negative %positive",
        "OpFAdd %float %negative %f_1",
        "OpFDiv %float %f_0 %f_0",
    ] {
        assert_eq!(result(operation), 0x7FC0_0000, "{operation}");
    }
    assert_eq!(result("OpCopyObject %float %negative"), u32::MAX);
}

#[test]
fn integer_dot_products() {
    let operands =
        "%a = OpCompositeConstruct %ivec2 %i_m2 %i_3 \n %b = OpCompositeConstruct %ivec2 %i_5 %i_7";
    for (instruction, expected) in [
        ("OpSDot %uint %a %b", 11),
        ("OpSDot %uint %u_767 %u_1023 PackedVectorFormat4x8Bit", 1 + 2 * 3),
        ("OpUDot %uint %u_767 %u_1023 PackedVectorFormat4x8Bit", 255 * 255 + 2 * 3),
        ("OpSUDot %uint %u_767 %u_1023 PackedVectorFormat4x8Bit", (2 * 3 - 255_i32) as u32),
        ("OpSDotAccSat %uint %a %b %u_2147483640", i32::MAX as u32),
        ("OpUDotAccSat %uint %u_767 %u_1023 %u_4294967290 PackedVectorFormat4x8Bit", u32::MAX),
    ] {
        let text = format!("{operands}\n%result = {instruction}\nOpStore %out %result");
        assert_eq!(compute(&text).words(), [expected], "{instruction}");
    }
}

#[test]
fn the_difference_of_pointers_counts_elements() {
    let text = "%second = OpAccessChain %buffer_uint %data %u_0 %u_1
        %result = OpPtrDiff %uint %out %second
        OpStore %out %result";
    assert_eq!(compute(text).words(), [u32::MAX, 0, 1, 2]);
}

#[test]
fn a_compute_shader_takes_derivatives_across_its_quads() {
    for (op, expected) in
        [("OpDPdxFine", [1.0, 1.0, 5.0, 5.0, 9.0]), ("OpDPdyFine", [16.0, 24.0, 32.0, 40.0, 16.0])]
    {
        let text = format!(
            "%x = OpConvertUToF %float %id \n %square = OpFMul %float %x %x \n %result = {op} %float %square {STORE_FLOAT}"
        );
        assert_eq!(crate::shader::compute_in_quads(&text).floats(), expected);
    }
}
