//! Types on which the usual opcodes work, and which no rewrite of arithmetic can take apart.

use spirv_fuzz_proto::steps::{
    AddBitInstructionSynonym, AddSynonym, ReplaceAddSubMulWithCarryingExtended,
    ReplaceLinearAlgebraInstruction,
};
use spirv_fuzz_proto::transformation_add_synonym::SynonymType;

use crate::testing::Case;

const NOT_LINEAR_ALGEBRA: &str = "the instruction is not linear algebra on ordinary floats";

/// `%r` is the result. `%grid` and `%tiles` are cooperative matrices, and `%row` and `%lanes`
/// cooperative vectors, of floats and of integers.
fn cooperative(definition: &str) -> Case {
    Case::new(&format!(
        "; Version: 1.6
        OpCapability Shader
        OpCapability VulkanMemoryModel
        OpCapability CooperativeMatrixKHR
        OpCapability CooperativeVectorNV
        OpExtension \"SPV_KHR_cooperative_matrix\"
        OpExtension \"SPV_NV_cooperative_vector\"
        OpMemoryModel Logical Vulkan
        %grid = OpTypeCooperativeMatrixKHR %float %uint_3 %uint_8 %uint_8 %uint_2
        %tiles = OpTypeCooperativeMatrixKHR %uint %uint_3 %uint_8 %uint_8 %uint_2
        %row = OpTypeCooperativeVectorNV %float %uint_2
        %lanes = OpTypeCooperativeVectorNV %uint %uint_2
        %entry = OpLabel
        %g = OpUndef %grid
        %t = OpUndef %tiles
        %v = OpUndef %row
        %l = OpUndef %lanes
        %r = {definition}
        OpReturn"
    ))
}

fn expand(case: &Case, count: u32) -> ReplaceLinearAlgebraInstruction {
    let fresh_ids = (100..100 + count).collect();
    ReplaceLinearAlgebraInstruction { fresh_ids, instruction_descriptor: case.at("r") }
}

#[test]
fn cooperative_products_are_not_spelt_out() {
    for definition in
        ["OpMatrixTimesScalar %grid %g %float_2", "OpVectorTimesScalar %row %v %float_2"]
    {
        let case = cooperative(definition);
        case.rejects(expand(&case, 4), NOT_LINEAR_ALGEBRA);
    }
}

#[test]
fn cooperative_sums_have_no_carry() {
    for definition in ["OpIAdd %tiles %t %t", "OpIMul %lanes %l %l"] {
        let case = cooperative(definition);
        let step =
            ReplaceAddSubMulWithCarryingExtended { struct_fresh_id: 100, result_id: case.id("r") };
        case.rejects(step, "the instruction has no extended form");
    }
}

#[test]
fn cooperative_vectors_are_not_taken_bit_by_bit() {
    let case = cooperative("OpBitwiseAnd %lanes %l %l");
    let step = AddBitInstructionSynonym {
        instruction_result_id: case.id("r"),
        fresh_ids: (100..227).collect(),
    };
    case.rejects(step, "the instruction is not a bitwise operation on one scalar type");
}

#[test]
fn bfloat16_gets_no_scalar_arithmetic() {
    let case = Case::new(
        "OpCapability BFloat16TypeKHR
        OpCapability BFloat16DotProductKHR
        OpExtension \"SPV_KHR_bfloat16\"
        %brain = OpTypeFloat 16 BFloat16KHR
        %zeros = OpConstantNull %v2brain
        %entry = OpLabel
        %r = OpDot %brain %zeros %zeros
        OpReturn",
    );
    case.rejects(expand(&case, 6), NOT_LINEAR_ALGEBRA);
    for kind in [SynonymType::AddZero, SynonymType::SubZero, SynonymType::MulOne] {
        let step = AddSynonym {
            result_id: case.id("r"),
            synonym_type: kind.into(),
            synonym_fresh_id: 100,
            insert_before: case.at("r/Return"),
        };
        case.rejects(step, "the operation does not fit the operands");
    }
}
