//! Finding constants. A constant is wanted either for its value or as a filler that may later be
//! replaced by anything, and the two must never be confused.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use spirv_ir::MAX_OPERANDS;

use crate::prelude::*;

/// Whether a constant's value matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Relevance {
    /// It is not an irrelevant id.
    Relevant,
    /// It is an irrelevant id.
    Irrelevant,
}

#[doc(hidden)]
impl State {
    fn first_with(&self, relevance: Relevance, op: Op, ty: Id, operands: &[u32]) -> Option<Id> {
        let wanted = relevance == Relevance::Irrelevant;
        self.ir.find_declarations(op, ty, operands).find(|&id| self.is_irrelevant(id) == wanted)
    }

    /// The first `OpConstantTrue` or `OpConstantFalse`.
    pub fn bool_constant(&self, value: bool, relevance: Relevance) -> Option<Id> {
        let op = if value { Op::ConstantTrue } else { Op::ConstantFalse };
        self.first_with(relevance, op, self.ir.bool_type()?, &[])
    }

    /// The first constant of a scalar type with these bits, cut to its width.
    pub fn scalar_constant(&self, ty: Id, bits: u64, relevance: Relevance) -> Option<Id> {
        match self.ir.ty(ty) {
            Type::Bool => self.bool_constant(bits != 0, relevance),
            _ => self.first_with(relevance, Op::Constant, ty, &self.literal(ty, bits)?),
        }
    }

    /// The first 32-bit integer constant with this value.
    pub fn int32_constant(&self, value: u32, signed: bool, relevance: Relevance) -> Option<Id> {
        self.first_with(relevance, Op::Constant, self.ir.int_type(32, signed)?, &[value])
    }

    /// The first `OpConstantComposite` with exactly these constituents.
    pub fn composite_constant(
        &self,
        ty: Id,
        constituents: &[Id],
        relevance: Relevance,
    ) -> Option<Id> {
        self.first_with(relevance, Op::ConstantComposite, ty, Id::words(constituents))
    }

    /// The words of an `OpConstant` of a number type: cut to its width, then extended by its sign.
    pub fn literal(&self, ty: Id, bits: u64) -> Option<SmallVec<[u32; 2]>> {
        let (width, signed) = match self.ir.ty(ty) {
            Type::Int { width, signed } => (width, signed),
            Type::Float { width, .. } => (width, false),
            _ => return None,
        };
        let high = bits << (64 - width);
        let bits =
            if signed { ((high as i64) >> (64 - width)) as u64 } else { high >> (64 - width) };
        Some([bits as u32, (bits >> 32) as u32][..width.div_ceil(32) as usize].into())
    }

    /// The zero of a type. That of a composite is made of the first zeros of its components, so
    /// one spelt with other ids is missed. An irrelevant one may have relevant components.
    pub fn zero_constant(&self, ty: Id, relevance: Relevance) -> Option<Id> {
        self.zero_with(ty, relevance, &mut FxHashMap::default())
    }

    fn zero_with(
        &self,
        ty: Id,
        relevance: Relevance,
        known: &mut FxHashMap<(Id, Relevance), Option<Id>>,
    ) -> Option<Id> {
        if !self.ir.is_composite_type(ty) {
            return self.scalar_constant(ty, 0, relevance);
        }
        let is_nested = self.ir.summary(ty).depth > 2;
        if let Some(&zero) = known.get(&(ty, relevance)) {
            return zero;
        }
        let mut part = |ty: Id| {
            self.zero_with(ty, relevance, known)
                .or_else(|| self.zero_with(ty, Relevance::Relevant, known))
        };
        let parts: Option<SmallVec<[Id; 16]>> =
            match (self.ir.ty(ty), self.ir.component_count(ty) as usize) {
                (Type::Struct(members), _) => members.iter().map(|&member| part(member)).collect(),
                (_, count @ 1..=MAX_OPERANDS) => self
                    .ir
                    .indexed_type(ty, 0)
                    .and_then(part)
                    .map(|zero| SmallVec::from_elem(zero, count)),
                _ => None,
            };
        let zero = parts.and_then(|parts| self.composite_constant(ty, &parts, relevance));
        // Nested types share their parts, and would take exponential time without this.
        if is_nested {
            known.insert((ty, relevance), zero);
        }
        zero
    }
}
