//! What may be done with a value, and with one use of it.

use spirv_ir::spirv::Capability;

use crate::prelude::*;

#[doc(hidden)]
impl State {
    /// Whether a block is known never to run.
    #[inline]
    pub fn is_dead(&self, block: Block) -> bool {
        self.facts.is_dead(&self.ir, block)
    }

    /// Whether an instruction is in a block that is known never to run.
    #[inline]
    pub fn is_dead_inst(&self, inst: Inst) -> bool {
        self.ir.block_of(inst).is_some_and(|block| self.is_dead(block))
    }

    /// Whether the results are known not to depend on a value.
    #[inline]
    pub fn is_irrelevant(&self, id: Id) -> bool {
        self.facts.is_irrelevant(&self.ir, id)
    }

    /// Requires a value that a new instruction before `at` can use, and gives its type.
    #[inline]
    pub(crate) fn available_value(&self, id: u32, at: Inst) -> Result<Id, Rejection> {
        let ty = self.ir.type_of(Id(id)).ok_or("the id is not a value")?;
        require!(self.ir.is_available_before(Id(id), at), "the value is not available there");
        Ok(ty)
    }

    /// Whether a value may be given synonyms. A decorated one may not: a synonym that replaced it
    /// would lack the decoration.
    pub fn is_synonymable(&self, id: Id) -> bool {
        let Some((ty, op)) = self.ir.type_of(id).zip(self.ir.op_of(id)) else { return false };
        let is_invalid_pointer =
            matches!(op, Op::ConstantNull | Op::Undef) && self.ir.pointer(ty).is_some();
        self.ir.ty(ty) != Type::Void
            && op != Op::SampledImage
            && !is_invalid_pointer
            && !self.is_irrelevant(id)
            && !self.ir.is_decorated(id)
    }

    /// Whether stored sequences allow an operand to be replaced at all. That alone does not make
    /// it safe: see [`Module::is_fixed_operand`] and [`Self::indexes_descriptors`].
    pub(crate) fn is_replaceable_use(&self, user: Inst, index: usize) -> bool {
        let ir = &self.ir;
        let op = self.ir.op(user);
        match op {
            _ if op.is_access_chain()
                || op.is_pointer_access_chain()
                || op == Op::RawAccessChainNV =>
            {
                index == 0
                    || !(self.is_irrelevant(ir.operand(user, index))
                        || self.indexes_struct(user, index))
            }
            Op::FunctionCall => index == 0 || ir.value_pointer(ir.operand(user, index)).is_none(),
            Op::ImageTexelPointer => index != 2,
            _ if op.is_atomic() => {
                !(ir.has_capability(Capability::Shader) && ir.is_fixed_operand(user, index))
            }
            _ => true,
        }
    }
}
