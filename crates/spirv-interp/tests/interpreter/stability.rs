//! Each freedom of a driver has a shader that depends on it and a near twin that does not.

use spirv_interp::Freedom::{self, *};
use spirv_interp::Limits;
use spirv_interp::interface::Tolerance;

use crate::shader::{STORE_FLOAT, Shader, bytes, compute, fragment, slot};

fn freedoms(shader: &Shader, tolerance: Tolerance) -> Vec<Freedom> {
    let stability =
        shader.program().stability(&shader.setup, &Limits::default(), tolerance).unwrap();
    assert_eq!(stability.is_stable(), stability.instabilities.is_empty());
    stability.instabilities.iter().map(|found| found.freedom).collect()
}

#[track_caller]
fn twins(stage: fn(&str) -> Shader, freedom: Freedom, text: &str, [bad, good]: [&str; 2]) {
    let found = |choice| freedoms(&stage(&text.replace('@', choice)), Tolerance::EXACT);
    assert!(found(bad).contains(&freedom), "{bad} gives {:?}", found(bad));
    assert_eq!(found(good), [], "with {good}");
}

#[test]
fn float_arithmetic() {
    for (freedom, code, choices) in [
        (Rounding, "%result = OpFAdd %float %f_1 @", ["%f_0p1", "%f_0p125"]),
        // The sum of these is inexact even in double precision.
        (Rounding, "%result = OpFAdd %float %f_1 @", ["%f_1e30", "%f_1e3"]),
        (Rounding, "%result = OpFDiv %float %f_6 @", ["%f_3", "%f_4"]),
        (Rounding, "%result = OpExtInst %float %glsl @ %f_2p5", ["Round", "RoundEven"]),
        (Rounding, "%result = OpConvertUToF %float @", ["%u_16777217", "%u_16777216"]),
        (Denormals, "%result = OpFMul %float @ %f_1024", ["%f_1em40", "%f_1em30"]),
        (NonFinite, "%result = OpFDiv %float %f_1 @", ["%f_0", "%f_1"]),
        (SignedZeros, "%result = OpFSub %float %f_1 @", ["%f_1", "%f_2"]),
    ] {
        twins(compute, freedom, &format!("{code}{STORE_FLOAT}"), choices);
    }
}

#[test]
fn tolerance_absorbs_small_errors_but_not_their_amplification() {
    let shader = |last: &str| {
        fragment(&format!(
            "OpDecorate %colour Location 0
            %output_float = OpTypePointer Output %float
            %colour = OpVariable %output_float Output
            ---
            %root = OpExtInst %float %glsl Sqrt %f_9
            %result = OpExtInst %float %glsl {last} %root
            OpStore %colour %result"
        ))
    };
    assert_eq!(freedoms(&shader("FAbs"), Tolerance::EXACT), [Rounding]);
    assert_eq!(freedoms(&shader("FAbs"), Tolerance::default()), []);
    assert_eq!(freedoms(&shader("Floor"), Tolerance::default()), [Rounding]);
}

#[test]
fn an_angle_depends_on_the_sign_of_a_zero_that_nothing_computes() {
    let found = |y: &str| {
        let text = format!(
            "%angle = OpExtInst %float %glsl Atan2 {y} %f_m1
            %result = OpExtInst %float %glsl FSign %angle {STORE_FLOAT}"
        );
        freedoms(&compute(&text), Tolerance::default())
    };
    assert_eq!((found("%f_0"), found("%f_1")), (vec![SignedZeros], vec![]));
}

#[test]
fn relaxed_precision() {
    let text =
        "OpDecorate %sum RelaxedPrecision \n --- \n %sum = OpIAdd %uint %id @ \n OpStore %out %sum";
    twins(compute, RelaxedPrecision, text, ["%u_65535", "%u_255"]);
}

#[test]
fn derivatives() {
    let text = format!("%area = OpFMul %float %x %y \n %result = @ %float %area {STORE_FLOAT}");
    twins(fragment, Derivatives, &text, ["OpDPdx", "OpDPdxFine"]);
    twins(fragment, Derivatives, &text, ["OpDPdyCoarse", "OpDPdyFine"]);
}

#[test]
fn helpers_store_nothing_and_run_outside_the_target() {
    let reloaded = format!(
        "OpStore %out %u_7
        %loaded = OpLoad %uint %out
        %number = OpConvertUToF %float @
        %slope = OpDPdyFine %float %number
        %result = OpFAdd %float %slope %f_1 {STORE_FLOAT}"
    );
    twins(fragment, Helpers, &reloaded, ["%loaded", "%id"]);
    // The buffer has 64 words, the target 8 fragments, and its tile 16.
    let indexed = "%index = OpIMul %uint %id @
        %far = OpAccessChain %buffer_uint %data %u_0 %index
        %loaded = OpLoad %uint %far";
    twins(fragment, Helpers, indexed, ["%u_8", "%u_4"]);
}

#[test]
fn either_half_of_a_quad_may_run_first() {
    let reloaded = "OpStore %out %u_0
        %loaded = OpLoad %uint %out
        %number = OpConvertUToF %float %loaded
        %slope = OpDPdyFine %float %number
        %is_flat = OpFOrdEqual %bool %slope %f_0
        %word = OpSelect %uint %is_flat %u_0 %u_1
        OpStore %out %word";
    let found = |first_word: u32| {
        let shader = fragment(reloaded).with(|setup| {
            setup.target_size = [1, 2];
            setup.buffers.insert(slot(0), bytes([first_word].into_iter().chain([0; 63])));
        });
        freedoms(&shader, Tolerance::EXACT)
    };
    assert!(found(1).contains(&Helpers));
    assert!(!found(0).contains(&Helpers));
}

#[test]
fn a_helper_that_goes_astray_counts_in_a_shader_that_cannot_store() {
    let read_only = "OpDecorate %data NonWritable
        OpDecorate %colour Location 0
        %output_uint = OpTypePointer Output %uint
        %colour = OpVariable %output_uint Output
        ---
        %index = OpIMul %uint %id @
        %far = OpAccessChain %buffer_uint %data %u_0 %index
        %loaded = OpLoad %uint %far
        OpStore %colour %loaded";
    twins(fragment, Helpers, read_only, ["%u_8", "%u_4"]);
}

#[test]
fn a_helper_must_use_the_descriptor_that_the_others_use() {
    let indexed = "OpDecorate %buffers DescriptorSet 0
        OpDecorate %buffers Binding 1
        %blocks = OpTypeArray %block %u_4
        %buffer_blocks = OpTypePointer StorageBuffer %blocks
        %buffers = OpVariable %buffer_blocks StorageBuffer
        ---
        %word = OpAccessChain %buffer_uint %buffers @ %u_0 %u_0
        %loaded = OpLoad %uint %word";
    let one_fragment = |text: &str| fragment(text).with(|setup| setup.target_size = [1, 1]);
    twins(one_fragment, Helpers, indexed, ["%column", "%u_1"]);
}

#[test]
fn helpers_need_no_steps_beyond_the_limit() {
    let shader = fragment("OpStore %out %u_7").with(|setup| setup.target_size = [1, 1]);
    let assess =
        |limits| shader.program().assess(&shader.setup, &limits, Tolerance::EXACT).unwrap();
    let tight = Limits::default().with_steps(assess(Limits::default()).steps * 2);
    assert!(assess(tight).stability.is_stable());
}

#[test]
fn order_of_invocations() {
    let text = "%counter = OpAccessChain %buffer_uint %data %u_0 %u_9
        %ticket = OpAtomicIIncrement %uint %counter %u_1 %u_0
        OpStore %out @";
    twins(compute, Order, text, ["%ticket", "%id"]);
    // One after another, in any order, all get ticket 0.
    let returning = format!("{text} \n %left = OpAtomicIDecrement %uint %counter %u_1 %u_0");
    twins(compute, Order, &returning, ["%ticket", "%id"]);
}

#[test]
fn subgroup_size() {
    let text = "%sum = OpGroupNonUniformIAdd %uint %u_3 @ \n OpStore %out %sum";
    twins(fragment, SubgroupSize, text, ["Reduce %id", "Reduce %u_0"]);
    // A subgroup may be smaller than a cluster, but not than a quad.
    let text = "%other = @ \n OpStore %out %other";
    let cluster = "OpGroupNonUniformIAdd %uint %u_3 ClusteredReduce %id %u_4";
    twins(fragment, SubgroupSize, text, [cluster, "OpGroupNonUniformQuadSwap %uint %u_3 %id %u_0"]);
}

#[test]
fn the_bits_of_a_computed_nan_are_not_stable_but_those_of_a_moved_one_are() {
    let text = format!("%nan = OpBitcast %float %u_4294967295 \n %result = @ {STORE_FLOAT}");
    twins(compute, NonFinite, &text, ["OpFMul %float %nan %f_2", "OpCopyObject %float %nan"]);
    twins(compute, NonFinite, &text, ["OpFNegate %float %nan", "OpSelect %float %true %nan %f_1"]);
}
