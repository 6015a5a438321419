//! Where `RelaxedPrecision` lets a driver keep only 16 bits: in the operands and the result of an
//! instruction, and in what goes into or comes out of a variable or a member.

use spirv_ir::spirv::{Decoration, Op};
use spirv_ir::{Id, Inst, OpInfo, Type};

use super::{Decoded, Decoder};
use crate::code::{Pure, Span};

/// The relaxed members of a longer array of structs are passed over, to keep the code short.
const MOST_ELEMENTS: u32 = 1024;

impl Decoder<'_> {
    pub(super) fn is_relaxed(&self, id: Id) -> bool {
        self.has_relaxed
            && (self.module.has_decoration(id, Decoration::RelaxedPrecision)
                || self.relaxed_pointers.contains(&id))
    }

    pub(super) fn is_relaxed_member(&self, ty: Id, member: u32) -> bool {
        self.has_relaxed
            && self.module.member_decoration(ty, member, Decoration::RelaxedPrecision).is_some()
    }

    /// Gives an instruction that computes narrowed copies of its operands.
    pub(super) fn relax_operands(&mut self, inst: Inst) -> Decoded {
        let module = self.module;
        let op = module.op(inst);
        let computes = (op.is_side_effect_free() && op != Op::Phi && !op.is_access_chain())
            || module.glsl_op(inst).is_some()
            || op.is_within(Op::DPdx, Op::FwidthCoarse);
        if !computes || !self.is_relaxed(module.result(inst)) {
            return Ok(());
        }
        for (_, operand) in module.id_operands(inst) {
            if self.components(self.type_of(operand)).is_some_and(|ty| ty.width == 32) {
                let copy = self.relaxed_copy(self.type_of(operand), self.value(operand)?, true)?;
                self.relaxed_operands.insert(operand, copy);
            }
        }
        Ok(())
    }

    /// A copy of a value in which the relaxed parts are narrowed; the value itself if it has none.
    pub(super) fn relaxed_copy(&mut self, ty: Id, value: Span, is_relaxed: bool) -> Decoded<Span> {
        if !self.has_relaxed || (!is_relaxed && self.components(ty).is_some()) {
            return Ok(value);
        }
        let copy = self.allocate(value.len)?;
        self.emit_pure(Pure::Copy(value.start), copy);
        self.relax(ty, copy, is_relaxed);
        Ok(copy)
    }

    /// Narrows a whole value, or else its relaxed members.
    pub(super) fn relax(&mut self, ty: Id, value: Span, is_relaxed: bool) {
        if !self.has_relaxed {
            return;
        }
        let mut element = ty;
        while let Type::Array(inner, _) = self.module.ty(element) {
            element = inner;
        }
        if let Some(scalar) = self.components(element) {
            if is_relaxed && scalar.width == 32 {
                self.program.uses_relaxed_precision = true;
                self.emit_pure(Pure::Relax(scalar), value);
            }
            return;
        }
        for index in 0..self.count(ty).min(MOST_ELEMENTS) {
            let part = self.program.sizes.part(self.module, ty, &[index]);
            if let Some((part, part_type)) = part.zip(self.module.indexed_type(ty, index)) {
                self.relax(
                    part_type,
                    value.part(part.start, part.len),
                    is_relaxed || self.is_relaxed_member(ty, index),
                );
            }
        }
    }
}
