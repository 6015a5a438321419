//! What regrouping may do to a sum or product.
//!
//! Without `NoContraction`, a compiler may use associativity and distributivity at will, also across
//! variables and calls. No run can try every grouping, so each float carries a summary of the
//! polynomial that made it: its value with every term made positive, and a power of two that
//! divides every term. No intermediate result of any grouping exceeds the first, and all are
//! multiples of the second. If the one is few enough steps of the other, every grouping is exact.
//! Otherwise each operation may be off by a unit in the last place of the first.

use super::Alu;
use crate::Scalar;
use crate::scalar::float_from_bits;

/// The grain of zero, which every power of two divides.
const NO_GRAIN: i32 = 8000;
/// The reach of a product that fills the range of its type.
const FULL_REACH: u32 = 128;

/// What an operation is to a compiler that regroups.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Algebra {
    Negation,
    Sum,
    Product,
    Quotient,
    /// `a * b + c`.
    ProductAndSum,
    /// `a * (1 - c) + b * c`.
    Mix,
    /// `a - floor(a)`.
    Fraction,
    /// Terms may move from one side to the other.
    Comparison,
}

/// A [`Polynomial`] as a register holds it. The default is that of a value which no sum or product
/// made.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Terms {
    /// The magnitude in units of the grain.
    steps: f32,
    grain: i16,
    up: u8,
    down: u8,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Polynomial {
    /// Its value with every term made positive.
    magnitude: f64,
    /// The exponent of a power of two that divides every term.
    grain: i32,
    /// How far above and below 1 a product of some of a term's factors can get, in parts of
    /// [`FULL_REACH`].
    up: u32,
    down: u32,
    /// How deep its operations are nested, up to 2. One operation alone has only one grouping.
    depth: u8,
}

fn exponent(value: f64) -> i32 {
    (value.to_bits() >> 52 & 0x7FF) as i32 - 1023
}

/// It stops at the ends of the normal doubles.
fn power_of_two(exponent: i32) -> f64 {
    f64::from_bits(((exponent.clamp(-1022, 1023) + 1023) as u64) << 52)
}

impl Polynomial {
    pub(crate) const ZERO: Polynomial =
        Polynomial { magnitude: 0.0, grain: NO_GRAIN, up: 0, down: 0, depth: 0 };

    pub(crate) fn plus(self, other: Polynomial) -> Polynomial {
        Polynomial {
            magnitude: self.magnitude + other.magnitude,
            grain: self.grain.min(other.grain),
            up: self.up.max(other.up),
            down: self.down.max(other.down),
            depth: (self.depth.max(other.depth) + 1).min(2),
        }
    }

    pub(crate) fn times(self, other: Polynomial) -> Polynomial {
        Polynomial {
            magnitude: self.magnitude * other.magnitude,
            grain: (self.grain + other.grain).min(NO_GRAIN),
            up: self.up + other.up,
            down: self.down + other.down,
            depth: (self.depth.max(other.depth) + 1).min(2),
        }
    }

    fn is_exact(self, digits: i32) -> bool {
        self.magnitude <= power_of_two(self.grain + digits) || self.magnitude == 0.0
    }
}

impl Alu<'_> {
    /// Whether this run follows the terms of its floats.
    #[inline]
    pub(crate) fn regroups(&self) -> bool {
        self.variation.drift.is_some()
    }

    fn digits(&self) -> i32 {
        match self.width {
            64 => 53,
            32 if !self.is_relaxed => 24,
            _ => 11,
        }
    }

    /// A value that no sum or product made.
    pub(crate) fn factor(&self, value: f64) -> Polynomial {
        if value == 0.0 || !value.is_finite() {
            return Polynomial::ZERO;
        }
        let zeros = (value.to_bits() | 1 << 52).trailing_zeros() as i32;
        let range = match self.width {
            16 => 15,
            32 => 127,
            _ => 1023,
        };
        let reach = |binades: i32| binades.max(0) as u32 * FULL_REACH / range;
        let binade = exponent(value);
        Polynomial {
            magnitude: value.abs(),
            grain: binade - 52 + zeros,
            up: reach(binade),
            down: reach(-binade - 1),
            depth: 0,
        }
    }

    /// An operand with all that made it.
    pub(crate) fn polynomial(&self, operand: Scalar) -> Polynomial {
        let Terms { steps, grain, up, down } = operand.terms;
        if steps == 0.0 {
            return self.factor(float_from_bits(operand.bits, self.width));
        }
        let magnitude = f64::from(steps) * power_of_two(grain.into());
        Polynomial { magnitude, grain: grain.into(), up: up.into(), down: down.into(), depth: 1 }
    }

    pub(crate) fn terms(&self, polynomial: Polynomial) -> Terms {
        if polynomial.magnitude == 0.0 || !polynomial.magnitude.is_finite() {
            return Terms::default();
        }
        // Once it is inexact, a finer grain says nothing more.
        let grain = polynomial.grain.max(exponent(polynomial.magnitude) - self.digits() - 2);
        let steps = polynomial.magnitude / power_of_two(grain);
        let rounded = steps as f32;
        let byte = |reach: u32| u8::try_from(reach).unwrap_or(u8::MAX);
        Terms {
            steps: if f64::from(rounded) < steps { rounded.next_up() } else { rounded },
            grain: grain as i16,
            up: byte(polynomial.up),
            down: byte(polynomial.down),
        }
    }

    /// The polynomial of an operation. That of a comparison is the difference of its sides.
    pub(crate) fn combine(&self, algebra: Algebra, operands: [Scalar; 3]) -> Polynomial {
        let of = |index: usize| self.polynomial(operands[index]);
        let value = |index: usize| float_from_bits(operands[index].bits, self.width);
        match algebra {
            Algebra::Negation => of(0),
            Algebra::Sum | Algebra::Comparison => of(0).plus(of(1)),
            Algebra::Product => of(0).times(of(1)),
            Algebra::Quotient => of(0).times(self.factor(self.nearest(value(1).recip()))),
            Algebra::ProductAndSum => of(0).times(of(1)).plus(of(2)),
            Algebra::Mix => of(0).times(self.factor(1.0).plus(of(2))).plus(of(1).times(of(2))),
            Algebra::Fraction => of(0).plus(self.factor(value(0).floor())),
        }
    }

    /// Moves a value as far as another grouping of its polynomial could.
    pub(crate) fn regroup(&mut self, value: f64, polynomial: Polynomial) -> f64 {
        if polynomial.depth < 2 || !value.is_finite() {
            return value;
        }
        let largest = if self.width == 16 {
            65504.0
        } else if self.width == 32 {
            f32::MAX.into()
        } else {
            f64::MAX
        };
        if polynomial.up > FULL_REACH || polynomial.magnitude > largest {
            // Some grouping overflows.
            let is_varied = self.direction(value) != 0.0;
            self.undefined_if(is_varied);
            return value;
        }
        let error = if polynomial.down >= FULL_REACH {
            // Some grouping underflows, and loses whole terms.
            polynomial.magnitude
        } else if polynomial.is_exact(self.digits()) {
            return value;
        } else {
            power_of_two(exponent(polynomial.magnitude) + 1 - self.digits())
        };
        value + self.direction(value) * error
    }
}
