//! The values of constants.

use rustc_hash::FxHashSet;
use spirv::Op;

use crate::{Id, Module, Type};

impl Module {
    /// Whether an id is a constant or a specialization constant. `OpUndef` is neither.
    #[inline]
    pub fn is_constant(&self, id: Id) -> bool {
        self.op_of(id).is_some_and(Op::is_constant)
    }

    /// The literal of an `OpConstant`, low word first.
    #[inline]
    pub fn constant_words(&self, id: Id) -> Option<&[u32]> {
        self.def_with(id, Op::Constant).map(|inst| self.operands(inst))
    }

    /// The bits of an `OpConstant`, cut to the width of its type.
    pub fn constant_bits(&self, id: Id) -> Option<u64> {
        let bits = match *self.constant_words(id)? {
            [low] => u64::from(low),
            [low, high] => u64::from(high) << 32 | u64::from(low),
            _ => return None,
        };
        Some(bits & (u64::MAX >> (64 - self.value_numeric(id)?.width.clamp(1, 64))))
    }

    /// The value of an integer `OpConstant`, read as unsigned.
    pub fn int_constant(&self, id: Id) -> Option<u64> {
        self.constant_bits(id).filter(|_| matches!(self.value_ty(id), Type::Int { .. }))
    }

    /// The value of an IEEE float `OpConstant`.
    pub fn float_constant(&self, id: Id) -> Option<f64> {
        let bits = self.constant_bits(id)?;
        match self.value_ty(id) {
            Type::Float { width: 16, encoded: false } => {
                Some(half::f16::from_bits(bits as u16).to_f64())
            }
            Type::Float { width: 32, encoded: false } => {
                Some(f64::from(f32::from_bits(bits as u32)))
            }
            Type::Float { width: 64, encoded: false } => Some(f64::from_bits(bits)),
            _ => None,
        }
    }

    /// The value of an `OpConstantTrue` or `OpConstantFalse`.
    pub fn bool_constant(&self, id: Id) -> Option<bool> {
        match self.op_of(id)? {
            Op::ConstantTrue => Some(true),
            Op::ConstantFalse => Some(false),
            _ => None,
        }
    }

    /// The constituents of a composite constant as written: a replicated one has just one.
    pub fn constituents(&self, id: Id) -> Option<&[Id]> {
        use Op::*;
        let inst = self.def(id)?;
        let is_composite = matches!(
            self.op(inst),
            ConstantComposite
                | SpecConstantComposite
                | ConstantCompositeReplicateEXT
                | SpecConstantCompositeReplicateEXT
        );
        is_composite.then(|| Id::slice(self.operands(inst)))
    }

    /// Whether an id is a constant whose value depends on no specialization and no `OpUndef`.
    pub fn is_known_constant(&self, id: Id) -> bool {
        self.all_constant_leaves(id, |leaf| {
            matches!(
                self.op_of(leaf),
                Some(Op::ConstantTrue | Op::ConstantFalse | Op::Constant | Op::ConstantNull)
            )
        })
    }

    /// Whether an id is a known constant all of whose bits are 0.
    pub fn is_zero_constant(&self, id: Id) -> bool {
        self.all_constant_leaves(id, |leaf| {
            matches!(self.op_of(leaf), Some(Op::ConstantFalse | Op::ConstantNull))
                || self.constant_bits(leaf) == Some(0)
        })
    }

    /// Whether `test` accepts every constituent, at any depth, that is not a composite constant.
    /// Any other id is its own only leaf.
    pub fn all_constant_leaves(&self, id: Id, mut test: impl FnMut(Id) -> bool) -> bool {
        if self.constituents(id).is_none() {
            return test(id);
        }
        let mut met: FxHashSet<Id> = FxHashSet::default();
        let mut pending = vec![id];
        while let Some(composite) = pending.pop() {
            for &part in self.constituents(composite).unwrap_or_default() {
                if self.constituents(part).is_none() {
                    if !test(part) {
                        return false;
                    }
                } else if met.insert(part) {
                    pending.push(part);
                }
            }
        }
        true
    }
}
