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
        let (ty, operands) = (ir.result_type(inst), Id::slice(ir.operands(inst)));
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
        let (ir, result) = (&state.ir, Id(self.instruction_result_id));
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
        let (op, ty, one) = (edit.op(inst), edit.result_type(inst), offsets[1]);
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
