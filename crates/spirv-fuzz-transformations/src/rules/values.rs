//! What may be done with a value, and with one use of it.

use spirv_ir::Contains;
use spirv_ir::spirv::{Capability, StorageClass};

use crate::prelude::*;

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
    pub fn is_replaceable_use(&self, user: Inst, index: usize) -> bool {
        let (ir, op) = (&self.ir, self.ir.op(user));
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

    /// The type that operand `index` of an access chain selects from.
    pub fn type_indexed_by(&self, chain: Inst, index: usize) -> Option<Id> {
        let (ir, op) = (&self.ir, self.ir.op(chain));
        let first =
            if op.is_access_chain() { 1 } else { op.is_pointer_access_chain().then_some(2)? };
        let (_, pointee) = ir.value_pointer(ir.operand(chain, 0)).filter(|_| index >= first)?;
        (first..index)
            .try_fold(pointee, |ty, earlier| ir.chain_step(ty, ir.operand(chain, earlier)))
    }

    /// Whether an operand selects a struct member, and so must be an `OpConstant`.
    pub fn indexes_struct(&self, user: Inst, index: usize) -> bool {
        self.type_indexed_by(user, index)
            .is_some_and(|ty| self.ir.op_of(ty) == Some(Op::TypeStruct))
    }

    /// Whether an operand selects from an array of descriptors. Vulkan needs a feature for an
    /// index that is not constant there, and a decoration for one that is not uniform.
    pub fn indexes_descriptors(&self, user: Inst, index: usize) -> bool {
        use StorageClass::{StorageBuffer, Uniform, UniformConstant};
        let ir = &self.ir;
        self.type_indexed_by(user, index).is_some_and(|ty| {
            matches!(
                ir.value_pointer(ir.operand(user, 0)),
                Some((Uniform | UniformConstant | StorageBuffer, _))
            ) && matches!(ir.ty(ty), Type::Array(..) | Type::RuntimeArray(_))
                && ir.type_contains(ty, Contains::BLOCK | Contains::OPAQUE)
        })
    }

    /// What a pointer is derived from by access chains and copies: usually a variable or parameter.
    pub fn root_pointer(&self, mut pointer: Id) -> Id {
        let derives = |inst: &Inst| {
            self.ir.op(*inst).is_access_chain() || self.ir.op(*inst) == Op::CopyObject
        };
        while let Some(inst) = self.ir.def(pointer).filter(derives) {
            pointer = self.ir.operand(inst, 0);
        }
        pointer
    }

    /// Whether a value that `wanted` accepts is defined before `at` in its block, and used from
    /// `at` on.
    fn is_used_across(&self, at: Inst, wanted: impl Fn(Inst) -> bool) -> bool {
        let ir = &self.ir;
        let is_earlier =
            |def: Inst| ir.block_of(def) == ir.block_of(at) && ir.rank(def) < ir.rank(at);
        ir.insts_from(at)
            .flat_map(|inst| ir.id_operands(inst))
            .filter_map(|(_, id)| ir.def(id))
            .any(|def| wanted(def) && is_earlier(def))
    }

    /// Whether cutting a block before `at` would part an `OpSampledImage` from a use: invalid.
    pub fn cut_parts_sampled_image(&self, at: Inst) -> bool {
        self.is_used_across(at, |def| self.ir.op(def) == Op::SampledImage)
    }

    /// Whether cutting a block before `at` would part an image or sampler from a use. The
    /// specification forbids that too, though the validator does not notice.
    pub fn cut_parts_image(&self, at: Inst) -> bool {
        let is_image = |ty: Id| {
            matches!(
                self.ir.op_of(ty),
                Some(Op::TypeImage | Op::TypeSampler | Op::TypeSampledImage)
            )
        };
        self.is_used_across(at, |def| is_image(self.ir.result_type(def)))
    }
}
