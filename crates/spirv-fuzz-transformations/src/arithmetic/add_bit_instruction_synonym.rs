//! Computes a bitwise operation again, one bit at a time, and notes that the two results are synonyms.

use smallvec::SmallVec;
use spirv_fuzz_proto::steps::AddBitInstructionSynonym;
use spirv_ir::spirv::Capability;

use super::builder::Builder;
use crate::prelude::*;
use crate::rules::Relevance;

/// The size of the work that a bitwise instruction takes.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct BitwiseShape {
    /// The number of bits. The unsigned constants below it must exist.
    pub width: u32,
    /// The number of fresh ids that the message needs.
    pub fresh_ids: usize,
}

impl BitwiseShape {
    /// Whether an opcode works on each bit by itself.
    pub fn suits(op: Op) -> bool {
        matches!(op, Op::BitwiseOr | Op::BitwiseXor | Op::BitwiseAnd | Op::Not)
    }

    /// `None` unless the operands and the result are all of one integer type.
    pub fn of(ir: &Module, inst: Inst) -> Option<BitwiseShape> {
        let ty = ir.result_type(inst);
        let operands = Id::slice(ir.operands(inst));
        let Type::Int { width, .. } = ir.ty(ty) else { return None };
        let fits = Self::suits(ir.op(inst))
            && operands.iter().all(|&operand| ir.type_of(operand) == Some(ty));
        fits.then(|| BitwiseShape { width, fresh_ids: (operands.len() + 2) * width as usize - 1 })
    }
}

pub(crate) struct Bitwise {
    inst: Inst,
    /// The constant for each bit position.
    offsets: Vec<Id>,
}

impl Transformation for AddBitInstructionSynonym {
    type Plan = Bitwise;

    fn fresh_ids(&self) -> FreshIds {
        FreshIds::new(self.fresh_ids.iter().copied())
    }

    fn check(&self, state: &State) -> Result<Bitwise, Rejection> {
        let ir = &state.ir;
        let inst = ir.def(Id(self.instruction_result_id));
        let (inst, shape) = inst
            .and_then(|inst| Some((inst, BitwiseShape::of(ir, inst)?)))
            .ok_or("the instruction is not a bitwise operation on one scalar type")?;
        require!(ir.allows(Op::BitFieldInsert), "the module does not allow bit fields");
        require!(self.fresh_ids.len() == shape.fresh_ids, "the number of fresh ids is wrong");
        let offsets =
            (0..shape.width).map(|offset| state.int32_constant(offset, false, Relevance::Relevant));
        let offsets =
            offsets.collect::<Option<_>>().ok_or("the constant for a bit position is missing")?;
        Ok(Bitwise { inst, offsets })
    }

    fn hazards(&self, plan: &Bitwise, state: &State, found: &mut Hazards) {
        let ir = &state.ir;
        let result = Id(self.instruction_result_id);
        found.flag(
            plan.offsets.len() != 32 && ir.has_capability(Capability::Shader),
            "Vulkan has bit fields only in 32-bit integers",
        );
        if !state.is_irrelevant(result) {
            found.flag(ir.is_decorated(result), "the synonym would lack a decoration");
            let is_steady = |(_, operand): (usize, Id)| {
                !state.is_irrelevant(operand) && state.is_known_defined(operand)
            };
            found.flag(
                !ir.id_operands(plan.inst).all(is_steady),
                "an operand may differ from one use to the next",
            );
        }
    }

    fn apply(&self, Bitwise { inst, offsets }: Bitwise, edit: &mut Edit) {
        let op = edit.op(inst);
        let ty = edit.result_type(inst);
        let one = offsets[1];
        let operands: SmallVec<[Id; 2]> = Id::slice(edit.operands(inst)).into();
        let mut code = Builder::new(edit, inst, &self.fresh_ids);
        let mut bits = Vec::with_capacity(offsets.len());
        for &offset in &offsets {
            let inputs: SmallVec<[Id; 2]> = operands
                .iter()
                .map(|&operand| code.value(Op::BitFieldUExtract, ty, &[operand, offset, one]))
                .collect();
            bits.push(code.value(op, ty, &inputs));
        }
        let whole = bits.iter().zip(&offsets).skip(1).fold(bits[0], |lower, (&bit, &offset)| {
            code.value(Op::BitFieldInsert, ty, &[lower, bit, offset, one])
        });
        edit.add_synonym(whole, Id(self.instruction_result_id));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Case;

    /// `text` with the constants for `width` bit positions.
    fn with_offsets(width: u32, text: &str) -> Case {
        let offsets: Vec<String> = (0..width).map(|offset| format!("%uint_{offset}")).collect();
        Case::new(&format!("; needs {}\n{text}", offsets.join(" ")))
    }

    fn recompute(case: &Case, id: &str, count: u32) -> AddBitInstructionSynonym {
        AddBitInstructionSynonym {
            instruction_result_id: case.id(id),
            fresh_ids: (100..100 + count).collect(),
        }
    }

    const KERNEL: &str = "OpCapability Kernel
             OpCapability Int8
             OpMemoryModel Logical OpenCL
             OpEntryPoint Kernel %main \"main\"
             %byte = OpTypeInt 8 0
             %entry = OpLabel
             %flipped = OpNot %byte %byte_5
             %masked = OpBitwiseAnd %byte %flipped %byte_5
             OpReturn";

    const SHADER: &str = "OpCapability Int8
             OpDecorate %relaxed RelaxedPrecision
             %byte = OpTypeInt 8 0
             %undef = OpUndef %int
             %entry = OpLabel
             %plain = OpBitwiseXor %int %int_1 %int_2
             %mixed = OpBitwiseXor %int %int_1 %uint_2
             %narrow = OpNot %byte %byte_5
             %relaxed = OpNot %int %int_1
             %unknown = OpNot %int %undef
             %loose = OpNot %int %int_7
             OpReturn";

    #[test]
    fn each_bit_is_computed_by_itself() {
        let mut case = with_offsets(
            8,
            &format!(
                "OpCapability BitInstructions
             OpExtension \"SPV_KHR_bit_instructions\"
             {KERNEL}"
            ),
        );
        case.clone().applies("example", recompute(&case, "flipped", 23));
        case.applies("two_operands", recompute(&case, "masked", 31));
    }

    #[test]
    fn the_last_id_is_the_synonym() {
        let mut case = with_offsets(32, SHADER);
        case.step(recompute(&case, "plain", 127));
        assert!(case.state.facts.are_synonyms(Id(226).into(), Id(case.id("plain")).into()));
    }

    #[test]
    fn rejections() {
        let case = with_offsets(31, SHADER);
        case.rejects(
            recompute(&case, "mixed", 127),
            "the instruction is not a bitwise operation on one scalar type",
        );
        case.rejects(recompute(&case, "plain", 95), "the number of fresh ids is wrong");
        case.rejects(recompute(&case, "plain", 127), "the constant for a bit position is missing");
        case.rejects(
            AddBitInstructionSynonym { fresh_ids: vec![100; 23], ..recompute(&case, "narrow", 0) },
            "the fresh ids are not distinct",
        );
        let case = with_offsets(8, KERNEL);
        case.rejects(recompute(&case, "flipped", 23), "the module does not allow bit fields");
    }

    #[test]
    fn hazards() {
        let case = with_offsets(32, SHADER).irrelevant("int_7");
        case.hazard(
            recompute(&case, "narrow", 23),
            "Vulkan has bit fields only in 32-bit integers",
        );
        case.hazard(recompute(&case, "relaxed", 95), "the synonym would lack a decoration");
        case.hazard(
            recompute(&case, "unknown", 95),
            "an operand may differ from one use to the next",
        );
        case.hazard(
            recompute(&case, "loose", 95),
            "an operand may differ from one use to the next",
        );
    }
}
