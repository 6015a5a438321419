//! Only the values that a freedom can reach are unstable.

use spirv_interp::Limits;
use spirv_interp::interface::Tolerance;

use crate::shader::{STORE_FLOAT, Shader, compute, fragment, repeat};

/// The stable values, and all values.
fn counts(shader: Shader) -> (usize, usize) {
    let found =
        shader.program().assess(&shader.setup, &Limits::default(), Tolerance::EXACT).unwrap();
    (found.stable_values, found.values)
}

#[test]
fn an_inexact_value_leaves_its_neighbours_stable() {
    // Only the division by 3 is inexact.
    let text = "%next = OpIAdd %uint %id %u_1 \n %x = OpConvertUToF %float %next \n %result = OpFDiv %float %f_1 %x";
    assert_eq!(counts(compute(&format!("{text}{STORE_FLOAT}"))), (3, 4));
}

#[test]
fn sums_and_products_of_short_fractions_are_exact_in_any_grouping() {
    let horner = |start: &str, factor: &str| {
        let phi = format!("%result = OpPhi %float {start} %entry %sum %continue");
        let step = format!(
            "%scaled = OpFMul %float %result {factor} \n %sum = OpFSub %float %scaled %f_0p375"
        );
        counts(compute(&(repeat("%u_6", &phi, &step) + STORE_FLOAT)))
    };
    assert_eq!(horner("%f_7", "%f_2p5"), (4, 4));
    assert_eq!(horner("%f_7", "%f_2p1"), (0, 4));
}

#[test]
fn regrouping_reaches_through_memory_comparisons_and_the_range() {
    let through_memory = "%zero = OpFSub %float @ @ \n %word = OpBitcast %uint %zero \n OpStore %out %word
        %back = OpLoad %uint %out \n %again = OpBitcast %float %back \n %result = OpFAdd %float %again %f_0p25";
    let compared = "%zero = OpFSub %float @ @ \n %less = OpFOrdLessThan %bool %zero %f_0p25 \n %result = OpSelect %float %less %f_1 %f_2";
    for text in [through_memory, compared] {
        for (value, stable) in [("%f_16777216", 0), ("%f_1024", 4)] {
            assert_eq!(
                counts(compute(&(text.replace('@', value) + STORE_FLOAT))),
                (stable, 4),
                "{text}"
            );
        }
    }
    let scaled = "%one = OpFMul %float %f_1267650600228229401496703205376 %f_7p888609052210118em31 \n %result = OpFMul %float %one @";
    for (value, stable) in [("%f_1099511627776", 0), ("%f_1024", 4)] {
        assert_eq!(counts(compute(&(scaled.replace('@', value) + STORE_FLOAT))), (stable, 4));
    }
}

/// Invocation 3 may or may not find its root below 2. Both paths give the same value.
const STRAYS: &str = "%next = OpIAdd %uint %id %u_1
    %square = OpConvertUToF %float %next
    %root = OpExtInst %float %glsl Sqrt %square
    %is_low = OpFOrdLessThan %bool %root %f_2
    OpSelectionMerge %merge None
    OpBranchConditional %is_low %low %merge
    %low = OpLabel
    OpBranch %merge
    %merge = OpLabel
    OpStore %out %u_5";

#[test]
fn an_invocation_that_takes_another_path_masks_all_that_it_affects() {
    assert_eq!(counts(compute(STRAYS)), (3, 4));
    let read_neighbour = "OpControlBarrier %u_2 %u_2 %u_72
        %partner = OpBitwiseXor %uint %id %u_1
        %theirs = OpAccessChain %buffer_uint %data %u_0 %partner
        %seen = OpLoad %uint %theirs
        %slot = OpIAdd %uint %id %u_4
        %copy = OpAccessChain %buffer_uint %data %u_0 %slot
        OpStore %copy %seen";
    // Both values that the stray invocation writes, and its neighbour's copy of the first.
    assert_eq!(counts(compute(&format!("{STRAYS}\n{read_neighbour}"))), (5, 8));
}

#[test]
fn an_output_that_is_never_written_is_masked() {
    let text = "OpDecorate %colour Location 0
        %output_vec2 = OpTypePointer Output %vec2
        %output_float = OpTypePointer Output %float
        %colour = OpVariable %output_vec2 Output
        ---
        %red = OpAccessChain %output_float %colour %u_0
        OpStore %red %x";
    assert_eq!(counts(fragment(text)), (8, 16));
}

#[test]
fn a_subgroup_sum_that_does_not_depend_on_the_layout_is_stable() {
    let text = "%sum = OpGroupNonUniformIAdd %uint %u_3 Reduce %id
        %is_first = @
        %share = OpSelect %uint %is_first %sum %u_0
        %total = OpAccessChain %buffer_uint %data %u_0 %u_9
        %old = OpAtomicIAdd %uint %total %u_1 %u_0 %share";
    assert_eq!(counts(compute(&text.replace('@', "OpGroupNonUniformElect %bool %u_3"))), (1, 1));
    assert_eq!(counts(compute(&text.replace('@', "OpIEqual %bool %id %u_0"))), (0, 1));
}

#[test]
fn a_list_that_is_filled_in_the_order_of_atomics_is_masked_whole() {
    // Few orders differ in the last place, which the three other invocations may all take.
    let text = "%counter = OpAccessChain %buffer_uint %data %u_0 %u_9
        %ticket = OpAtomicIIncrement %uint %counter %u_1 %u_0
        %place_in_list = OpAccessChain %buffer_uint %data %u_0 %ticket
        %is_second = OpIEqual %bool %id %u_1
        %mark = OpSelect %uint %is_second %u_7 %u_8
        OpStore %place_in_list %mark";
    assert_eq!(counts(compute(text)).0, 0);
}

#[test]
fn a_layer_beyond_any_integer_is_undefined() {
    let sample = |layer: &str| {
        compute(&format!(
            "OpDecorate %texture DescriptorSet 0 \n OpDecorate %texture Binding 1
             %image = OpTypeImage %float 2D 0 1 0 1 Unknown
             %sampled = OpTypeSampledImage %image
             %p_sampled = OpTypePointer UniformConstant %sampled
             %texture = OpVariable %p_sampled UniformConstant ---
             %bound = OpLoad %sampled %texture
             %at = OpCompositeConstruct %vec3 %f_0p3 %f_0p3 {layer}
             %texel = OpImageSampleExplicitLod %vec4 %bound %at Lod %f_0
             %result = OpCompositeExtract %float %texel 0 {STORE_FLOAT}"
        ))
    };
    assert!(sample("%f_1000000").undefined().is_none());
    assert!(sample("%f_4294967296").undefined().is_some());
}
