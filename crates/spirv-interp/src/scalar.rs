//! The unit of storage: one scalar, and whether it is defined.

use spirv_ir::{Inst, Module, Numeric, NumericKind};

use crate::UndefinedKind;
use crate::alu::Terms;

/// One boolean, integer or float of a flattened value.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, packed(4))]
pub struct Scalar {
    /// Zero above the width of the type. Arbitrary if the scalar is undefined.
    pub(crate) bits: u64,
    pub(crate) origin: Origin,
    /// For a float, what regrouping could do to it. Only the runs that assess stability keep this.
    pub(crate) terms: Terms,
}

impl PartialEq for Scalar {
    fn eq(&self, other: &Scalar) -> bool {
        (self.bits, self.origin) == (other.bits, other.origin)
    }
}

impl Eq for Scalar {}

impl Scalar {
    #[inline]
    pub(crate) fn new(bits: u64) -> Scalar {
        Scalar::of(bits, Origin::DEFINED)
    }

    #[inline]
    pub(crate) fn of(bits: u64, origin: Origin) -> Scalar {
        Scalar { bits, origin, terms: Terms::default() }
    }

    pub(crate) fn undefined(origin: Origin) -> Scalar {
        Scalar::of(0, origin)
    }

    /// The bits, zero-extended, or `None` if the scalar is undefined. A boolean is 0 or 1.
    #[inline]
    pub fn bits(self) -> Option<u64> {
        self.is_defined().then_some(self.bits)
    }

    /// Whether the scalar has a value that every implementation must agree on.
    #[inline]
    pub fn is_defined(self) -> bool {
        self.origin.is_defined()
    }

    /// Concatenates pieces of this width, the first lowest. A lone piece may be wider.
    #[inline]
    pub(crate) fn join(pieces: &[Scalar], width: u32) -> Scalar {
        let bits =
            pieces.iter().rev().fold(0_u64, |high, piece| high.wrapping_shl(width) | piece.bits);
        let terms = pieces.first().map_or_else(Terms::default, |first| first.terms);
        Scalar { bits, origin: Origin::of_all(pieces), terms }
    }

    /// The same bits, undefined also if `origin` is.
    #[inline]
    pub(crate) fn tainted(self, origin: Origin) -> Scalar {
        Scalar { origin: origin.or(self.origin), ..self }
    }
}

/// The instruction that made a scalar undefined, and in the two low bits, why.
///
/// Decoded instructions name their source by the same number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Origin(pub u32);

/// The causes of an undefined value that are reported under a name of their own.
#[derive(Clone, Copy)]
pub(crate) enum Cause {
    Shift = 1,
    Derivative = 2,
    Texel = 3,
}

impl Origin {
    pub(crate) const DEFINED: Origin = Origin(0);
    /// The bits are those of this run, but come from an invocation whose path is in doubt. Any
    /// other origin outweighs this one.
    pub(crate) const DOUBT: Origin = Origin(1);

    pub(crate) fn of(inst: Inst) -> Origin {
        Origin((inst.index() as u32 + 1) << 2)
    }

    pub(crate) fn because(self, cause: Cause) -> Origin {
        Origin(self.0 | cause as u32)
    }

    #[inline]
    pub(crate) fn is_defined(self) -> bool {
        self.0 == 0
    }

    /// The origin of a result computed from two scalars.
    #[inline]
    pub(crate) fn or(self, other: Origin) -> Origin {
        Origin(self.0.max(other.0))
    }

    pub(crate) fn of_all(scalars: &[Scalar]) -> Origin {
        scalars.iter().fold(Origin::DEFINED, |origin, scalar| origin.or(scalar.origin))
    }

    pub(crate) fn inst(self, module: &Module) -> Option<Inst> {
        module.inst_at((self.0 as usize >> 2).checked_sub(1)?)
    }

    pub(crate) fn kind(self) -> Option<UndefinedKind> {
        use UndefinedKind::*;
        [None, Some(OversizedShift), Some(DivergentDerivative), Some(OutOfBounds)]
            [self.0 as usize & 3]
    }
}

/// The low `width` bits, for a width from 1 to 64.
#[inline]
pub(crate) fn mask(width: u32) -> u64 {
    u64::MAX >> (64 - width)
}

#[inline]
pub(crate) fn sign_extend(bits: u64, width: u32) -> i64 {
    (bits << (64 - width)) as i64 >> (64 - width)
}

#[inline]
pub(crate) fn float_from_bits(bits: u64, width: u32) -> f64 {
    match width {
        32 => f64::from(f32::from_bits(bits as u32)),
        16 => half::f16::from_bits(bits as u16).to_f64(),
        _ => f64::from_bits(bits),
    }
}

/// Rounds to the nearest float of this width.
#[inline]
pub(crate) fn float_to_bits(value: f64, width: u32) -> u64 {
    match width {
        32 => (value as f32).to_bits().into(),
        16 => half::f16::from_f64(value).to_bits().into(),
        _ => value.to_bits(),
    }
}

/// The bits of an operation's result. Which NaN the host gives depends on the processor and on
/// the order of the operands, and SPIR-V allows any, so all become the same quiet one.
#[inline]
pub(crate) fn result_bits(value: f64, width: u32) -> u64 {
    match width {
        _ if !value.is_nan() => float_to_bits(value, width),
        32 => 0x7FC0_0000,
        16 => 0x7E00,
        _ => 0x7FF8 << 48,
    }
}

/// Converts a number of up to 32 bits to the 32-bit number of the same value.
pub(crate) fn widen(bits: u64, ty: Numeric) -> u32 {
    match ty.kind {
        NumericKind::Float if ty.width == 16 => float_to_bits(float_from_bits(bits, 16), 32) as u32,
        _ if ty.signed => sign_extend(bits, ty.width) as u32,
        _ => bits as u32,
    }
}

/// The inverse of [`widen`].
pub(crate) fn narrow(word: u32, ty: Numeric) -> u64 {
    match ty.kind {
        NumericKind::Float if ty.width == 16 => float_to_bits(float_from_bits(word.into(), 32), 16),
        _ => u64::from(word) & mask(ty.width),
    }
}
