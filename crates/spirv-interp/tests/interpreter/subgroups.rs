//! Subgroup operations, on the four invocations of one workgroup.

use spirv_interp::UndefinedKind;

use crate::shader::{below, compute, repeat};

#[test]
fn operations() {
    let operands = "%one_up = OpIAdd %uint %id %u_1
        %odd = OpINotEqual %bool %id %u_2
        %ballot = OpGroupNonUniformBallot %uvec4 %u_3 %odd";
    for (instruction, expected) in [
        ("IAdd %uint %u_3 Reduce %one_up", [10; 4]),
        ("IMul %uint %u_3 InclusiveScan %one_up", [1, 2, 6, 24]),
        ("UMin %uint %u_3 ExclusiveScan %one_up", [u32::MAX, 1, 1, 1]),
        ("SMax %uint %u_3 ExclusiveScan %one_up", [1 << 31, 1, 2, 3]),
        ("BitwiseXor %uint %u_3 ClusteredReduce %one_up %u_2", [3, 3, 7, 7]),
        ("Broadcast %uint %u_3 %one_up %u_2", [3; 4]),
        ("ShuffleXor %uint %u_3 %id %u_1", [1, 0, 3, 2]),
        ("QuadSwap %uint %u_3 %id %u_2", [3, 2, 1, 0]),
        ("BallotBitCount %uint %u_3 ExclusiveScan %ballot", [0, 1, 2, 2]),
        ("BallotFindMSB %uint %u_3 %ballot", [3; 4]),
    ] {
        let text =
            format!("{operands}\n%result = OpGroupNonUniform{instruction}\nOpStore %out %result");
        assert_eq!(compute(&text).words(), expected, "{instruction}");
    }
}

#[test]
fn votes() {
    for (instruction, expected) in [
        ("Elect %bool %u_3", [1, 0, 0, 0]),
        ("All %bool %u_3 %is_low", [0; 4]),
        ("Any %bool %u_3 %is_low", [1; 4]),
        ("AllEqual %bool %u_3 %id", [0; 4]),
        ("AllEqual %bool %u_3 %f_1", [1; 4]),
    ] {
        let text = format!(
            "%is_low = OpULessThan %bool %id %u_2
            %vote = OpGroupNonUniform{instruction}
            %result = OpSelect %uint %vote %u_1 %u_0
            OpStore %out %result"
        );
        assert_eq!(compute(&text).words(), expected, "{instruction}");
    }
}

const COUNT: &str = "%active = OpGroupNonUniformIAdd %uint %u_3 Reduce %u_1";

#[test]
fn invocations_reconverge_after_a_selection() {
    let after = "\n%all = OpGroupNonUniformIAdd %uint %u_3 Reduce %u_10
        %before = OpLoad %uint %out
        %sum = OpIAdd %uint %before %all
        OpStore %out %sum";
    let text = below("%u_3", &format!("{COUNT}\nOpStore %out %active")) + after;
    assert_eq!(compute(&text).words(), [43, 43, 43, 40]);
}

#[test]
fn each_iteration_has_the_invocations_that_are_still_looping() {
    let text = repeat("%id", "", &format!("{COUNT}\nOpStore %out %active"));
    assert_eq!(compute(&text).words(), [0, 3, 2, 1]);
}

#[test]
fn the_value_of_an_inactive_invocation_is_undefined() {
    let read = "%other = OpGroupNonUniformShuffleDown %uint %u_3 %id %u_1 \n OpStore %out %other";
    assert_eq!(compute(read).undefined(), Some(UndefinedKind::Output));
}
