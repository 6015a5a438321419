//! Integer expressions of one type, written with Rust's operators. `/`, `%` and `>>` are unsigned.

use spirv_ir::spirv::GlslStd450Op;

use crate::prelude::*;
use crate::rules::operand::{cast, unsigned_like};

#[derive(Clone)]
pub(super) enum Term {
    Value(Id),
    /// What the rewritten instruction computes.
    Own,
    /// These bits in every component.
    Number(u64),
    /// The offset or the length of a bit field.
    Count(u32),
    Core(Op, Vec<Term>),
    Glsl(GlslStd450Op, Vec<Term>),
}

macro_rules! operators {
    ($($name:ident $method:ident $op:ident,)*) => {$(
        impl std::ops::$name for Term {
            type Output = Term;

            fn $method(self, other: Term) -> Term {
                Term::Core(Op::$op, vec![self, other])
            }
        }
    )*};
}

operators! {
    Add add IAdd,
    Sub sub ISub,
    Mul mul IMul,
    Div div UDiv,
    Rem rem UMod,
    BitAnd bitand BitwiseAnd,
    BitOr bitor BitwiseOr,
    BitXor bitxor BitwiseXor,
    Shl shl ShiftLeftLogical,
    Shr shr ShiftRightLogical,
}

impl std::ops::Neg for Term {
    type Output = Term;

    fn neg(self) -> Term {
        Term::Core(Op::SNegate, vec![self])
    }
}

impl std::ops::Not for Term {
    type Output = Term;

    fn not(self) -> Term {
        Term::Core(Op::Not, vec![self])
    }
}

/// The value with its lowest `count` bits set.
pub(super) fn low_bits(count: u32) -> u64 {
    u64::MAX.checked_shr(64 - count).unwrap_or(0)
}

impl Term {
    /// Each use of a value. `own` stands for [`Term::Own`].
    pub(super) fn values(&self, own: Id) -> Vec<Id> {
        match self {
            Term::Value(id) => vec![*id],
            Term::Own => vec![own],
            Term::Number(_) | Term::Count(_) => Vec::new(),
            Term::Core(_, operands) | Term::Glsl(_, operands) => {
                operands.iter().flat_map(|operand| operand.values(own)).collect()
            }
        }
    }

    pub(super) fn emit(&self, code: &mut Code, ty: Id, own: Id) -> Id {
        let all = |operands: &[Term], code: &mut Code, ty: Id| -> Vec<Id> {
            operands.iter().map(|operand| operand.emit(code, ty, own)).collect()
        };
        match self {
            Term::Value(id) => cast(code, *id, ty),
            Term::Own => cast(code, own, ty),
            Term::Number(bits) => code.constant(ty, *bits),
            Term::Count(count) => code.uint(*count),
            Term::Glsl(op, operands) => {
                let operands = all(operands, code, ty);
                code.glsl(*op, ty, &operands)
            }
            Term::Core(op @ (Op::UDiv | Op::UMod), operands) => {
                let width = code.module().numeric(ty).map_or(32, |number| number.width);
                let unsigned = unsigned_like(code, ty, width);
                let operands = all(operands, code, unsigned);
                let result = code.apply(*op, unsigned, &operands);
                cast(code, result, ty)
            }
            Term::Core(op, operands) => match all(operands, code, ty)[..] {
                [a, b] => code.binary(*op, a, b),
                ref operands => code.apply(*op, ty, operands),
            },
        }
    }
}
