//! Arithmetic on scalars and small vectors, and the ways in which drivers may differ in it.
//!
//! Floats are computed as `f64` and rounded to their own width after each step. For the basic
//! operations on 16 and 32 bits, that gives the correctly rounded result.

mod float;
mod integer;
mod regroup;
mod vector;

use spirv_ir::spirv::{GlslStd450Op, Op};

pub(crate) use self::float::{float_exponent, float_significand};
pub(crate) use self::integer::{check_division, extended_halves, integer_dot, wrap_test};
pub(crate) use self::regroup::{Algebra, Polynomial, Terms};
pub(crate) use self::vector::{ALL, ANY, vector_function};
use crate::interface::{Channel, Format};
use crate::scalar::{
    Origin, Scalar, float_from_bits, float_to_bits, mask, result_bits, sign_extend,
};
use crate::variation::{Drift, Variation, coin};

/// Computes one component from up to four. It must not panic on any bits. The caller cuts the
/// result to its width.
pub(crate) type ScalarFn = fn(&mut Alu<'_>, [u64; 4]) -> u64;

/// Computes a result from the concatenated components of the operands.
pub(crate) type VectorFn = fn(&mut Alu<'_>, &[u64], &mut [u64]);

/// A function of components, and its signature: a letter for each operand, `>`, and one for the
/// result. `b`, `i` and `f` stand for booleans, integers and floats with as many components as
/// the result, and capitals for one scalar. The `f` operands have one width.
pub(crate) type Operation = (&'static str, ScalarFn);

/// The component-wise core instruction with this opcode.
pub(crate) fn core_operation(op: Op) -> Option<Operation> {
    integer::core(op).or_else(|| float::core(op))
}

/// The component-wise GLSL.std.450 instruction with this number.
pub(crate) fn glsl_operation(op: GlslStd450Op) -> Option<Operation> {
    integer::glsl(op).or_else(|| float::glsl(op))
}

/// What a component-wise core instruction gives for scalars, as bits. `widths` are that of the
/// operands and that of the result. `None` if it is no such instruction, or if its result is
/// undefined for these operands.
///
/// ```
/// use spirv_ir::spirv::Op;
///
/// assert_eq!(spirv_interp::evaluate(Op::IAdd, [8, 8], &[200, 100]), Some(44));
/// assert_eq!(spirv_interp::evaluate(Op::SConvert, [8, 16], &[0x80]), Some(0xFF80));
/// assert_eq!(spirv_interp::evaluate(Op::UDiv, [8, 8], &[200, 0]), None);
/// assert_eq!(spirv_interp::evaluate(Op::SDiv, [8, 8], &[0x80, 0xFF]), None);
/// ```
pub fn evaluate(op: Op, widths: [u32; 2], operands: &[u64]) -> Option<u64> {
    let bits = evaluate_operation(core_operation(op)?, widths, operands)?;
    let is_signed = matches!(op, Op::SDiv | Op::SRem | Op::SMod);
    if is_signed || matches!(op, Op::UDiv | Op::UMod) {
        let [dividend, divisor] = [0, 1].map(|at| Scalar::new(operands[at] & mask(widths[0])));
        check_division(dividend, divisor, widths[0], is_signed).ok()?;
    }
    Some(bits)
}

/// [`evaluate`] for an instruction of GLSL.std.450.
///
/// ```
/// use spirv_ir::spirv::GlslStd450Op;
///
/// assert_eq!(spirv_interp::evaluate_glsl(GlslStd450Op::SMin, [8, 8], &[200, 100]), Some(200));
/// ```
pub fn evaluate_glsl(op: GlslStd450Op, widths: [u32; 2], operands: &[u64]) -> Option<u64> {
    evaluate_operation(glsl_operation(op)?, widths, operands)
}

fn evaluate_operation(operation: Operation, widths: [u32; 2], operands: &[u64]) -> Option<u64> {
    let (signature, compute) = operation;
    let are_widths_fit = widths.iter().all(|width| (1..=64).contains(width));
    if !are_widths_fit || signature.find('>') != Some(operands.len()) {
        return None;
    }
    let [width, result_width] = widths;
    let variation = Variation::default();
    let mut alu = Alu { result_width, ..Alu::new(&variation, Origin::DOUBT, width) };
    let operands = std::array::from_fn(|at| operands.get(at).map_or(0, |bits| bits & mask(width)));
    let bits = compute(&mut alu, operands);
    alu.verdict.is_defined().then_some(bits & mask(result_width))
}

/// The context of one instruction's arithmetic.
pub(crate) struct Alu<'a> {
    pub variation: &'a Variation,
    pub site: Origin,
    /// The width of the first operand.
    pub width: u32,
    /// The width of the last operand.
    pub last_width: u32,
    pub result_width: u32,
    /// The operation may be as inexact as one of 16 bits.
    pub is_relaxed: bool,
    /// Set when the result is undefined although the operands are not.
    pub verdict: Origin,
}

impl<'a> Alu<'a> {
    #[inline]
    pub(crate) fn new(variation: &'a Variation, site: Origin, width: u32) -> Alu<'a> {
        let verdict = Origin::DEFINED;
        Alu {
            variation,
            site,
            width,
            last_width: width,
            result_width: width,
            is_relaxed: false,
            verdict,
        }
    }

    /// The origin of the result just computed, given that of its operands.
    #[inline]
    pub(crate) fn take_verdict(&mut self, operands: Origin) -> Origin {
        let verdict = std::mem::take(&mut self.verdict);
        if operands.is_defined() { verdict } else { operands }
    }

    #[inline]
    pub(crate) fn undefined_if(&mut self, condition: bool) {
        if condition {
            self.verdict = self.site;
        }
    }

    #[inline]
    pub(crate) fn signed(&self, bits: u64) -> i64 {
        sign_extend(bits, self.width)
    }

    /// Reads a float operand.
    #[inline]
    pub(crate) fn get(&mut self, bits: u64) -> f64 {
        self.screen(float_from_bits(bits, self.width), self.width)
    }

    /// Makes the bits of a float result.
    #[inline]
    pub(crate) fn put(&mut self, value: f64) -> u64 {
        let value = self.screen(value, self.result_width);
        if value == 0.0 {
            self.variation.met.zero.set(true);
        }
        let flips = self.variation.flip_zeros && value == 0.0;
        result_bits(if flips { -value } else { value }, self.result_width)
    }

    #[inline]
    fn screen(&mut self, value: f64, width: u32) -> f64 {
        if self.variation.drift == Some(Drift::Probe) {
            self.probe(value.abs(), width);
        }
        self.undefined_if(self.variation.finite_only && !value.is_finite());
        if self.variation.flush_denormals && value.abs() < least_normal(width) {
            return 0.0_f64.copysign(value);
        }
        value
    }

    /// The reciprocal of a very large divisor is a denormal too.
    fn probe(&self, magnitude: f64, width: u32) {
        let least = least_normal(width);
        if !magnitude.is_finite() {
            self.variation.met.non_finite.set(true);
        } else if magnitude != 0.0 && !(least..=least.recip()).contains(&magnitude) {
            self.variation.met.denormal.set(true);
        }
    }

    /// Whether inexact results really move in this run.
    pub(crate) fn drifts(&self) -> bool {
        self.variation.drift.is_some_and(|drift| drift != Drift::Probe)
    }

    #[inline]
    fn nearest(&self, value: f64) -> f64 {
        float_from_bits(float_to_bits(value, self.result_width), self.result_width)
    }

    /// 1 or -1 for the way that an inexact `value` moves, or 0 if it stays.
    pub(crate) fn direction(&self, value: f64) -> f64 {
        match self.variation.drift {
            None => 0.0,
            Some(Drift::Probe) => {
                self.variation.met.inexact.set(true);
                0.0
            }
            Some(Drift::Up) => 1.0,
            Some(Drift::Mixed(seed)) if coin(seed, self.site.0, value.to_bits()) => 1.0,
            Some(Drift::Down | Drift::Mixed(_)) => -1.0,
        }
    }

    /// Rounds the real number `value + rest()`. Vulkan does not fix the rounding mode, so either
    /// neighbour may come out. Those two also enclose what a fused operation would go on with.
    #[inline]
    pub(crate) fn round(&mut self, value: f64, rest: impl FnOnce() -> f64) -> f64 {
        let nearest = self.nearest(value);
        if self.variation.drift.is_none() || !nearest.is_finite() {
            return self.screen(nearest, self.result_width);
        }
        let error = (value - nearest) + rest();
        let direction = if error == 0.0 { 0.0 } else { self.direction(value) };
        if error * direction <= 0.0 {
            return self.screen(nearest, self.result_width);
        }
        let inward = nearest != 0.0 && (nearest < 0.0) != (direction < 0.0);
        let bits = float_to_bits(nearest, self.result_width);
        float_from_bits(if inward { bits - 1 } else { bits + 1 }, self.result_width)
    }

    /// The result of a function that may be off by some units in the last place, and by an
    /// absolute error besides. Doubles are promised no more than single precision.
    pub(crate) fn approximate(&mut self, value: f64, ulps: f64, absolute: f64) -> f64 {
        let mut moved = value;
        if self.variation.drift.is_some() && value.is_finite() {
            let binade = f64::from_bits(value.to_bits() & 0x7FF << 52);
            moved += self.direction(value) * (ulps * binade * self.epsilon() + absolute);
        }
        self.screen(self.nearest(moved), self.result_width)
    }

    /// The unit in the last place of 1.
    pub(crate) fn epsilon(&self) -> f64 {
        if self.result_width == 16 || self.is_relaxed { 1.0 / 1024.0 } else { f32::EPSILON.into() }
    }

    #[inline]
    pub(crate) fn add(&mut self, a: f64, b: f64) -> f64 {
        let sum = a + b;
        self.round(sum, || {
            let part = sum - a;
            (a - (sum - part)) + (b - part)
        })
    }

    #[inline]
    pub(crate) fn mul(&mut self, a: f64, b: f64) -> f64 {
        self.round(a * b, || a.mul_add(b, -(a * b)))
    }

    /// Drivers divide by multiplying with a reciprocal, which is exact only for a power of two.
    pub(crate) fn div(&mut self, a: f64, b: f64) -> f64 {
        if self.variation.flush_denormals && b.abs() * least_normal(self.result_width) > 1.0 {
            // The reciprocal is a denormal.
            return a * 0.0_f64.copysign(b);
        }
        let is_power_of_two = b.to_bits() << 12 == 0;
        if is_power_of_two { self.round(a / b, || 0.0) } else { self.approximate(a / b, 2.5, 0.0) }
    }

    pub(crate) fn sqrt(&mut self, x: f64) -> f64 {
        self.undefined_if(x < 0.0);
        self.approximate(x.sqrt(), 4.5, 0.0)
    }

    /// Drivers add the terms of a product from either end.
    #[inline]
    pub(crate) fn adds_backwards(&self) -> bool {
        matches!(self.variation.drift, Some(Drift::Mixed(_)))
    }

    pub(crate) fn dot(&mut self, a: &[f64], b: &[f64]) -> f64 {
        let is_backwards = self.adds_backwards();
        let step = |sum, (&a, &b)| {
            let product = self.mul(a, b);
            self.add(sum, product)
        };
        // Adding to -0 changes nothing, not even the sign of a zero.
        let terms = a.iter().zip(b);
        let sum = if is_backwards { terms.rfold(-0.0, step) } else { terms.fold(-0.0, step) };
        if !self.regroups() || a.len() < 3 {
            return sum;
        }
        let products = a.iter().zip(b).map(|(&a, &b)| self.factor(a).times(self.factor(b)));
        let polynomial = products.fold(Polynomial::ZERO, Polynomial::plus);
        let moved = self.regroup(sum, polynomial);
        self.nearest(moved)
    }

    /// A texel on its way into a format, which then rounds it to the nearest value.
    pub(crate) fn quantize(&mut self, format: Format, mut texel: [u32; 4]) -> [u32; 4] {
        if self.variation.drift.is_none() || format.texel_bytes() == 4 * format.channels() {
            return texel;
        }
        for (index, bits) in texel.iter_mut().enumerate().take(format.channels()) {
            *bits = self.quantize_channel(format.channel(index), *bits);
        }
        texel
    }

    /// Either neighbour of a float may be stored, and anything for an integer that does not fit.
    fn quantize_channel(&mut self, channel: Channel, bits: u32) -> u32 {
        let value = f64::from(f32::from_bits(bits));
        if channel.fraction_bits() == Some(10) {
            return (float::to_half(self, value) as f32).to_bits();
        }
        let Some(spacing) = channel.spacing(value) else {
            let is_lost = channel.keep(bits) != bits && self.direction(0.0) != 0.0;
            return if is_lost { !bits } else { bits };
        };
        // A value that was read from such a format is a step, but for the rounding of a float.
        let kept = f64::from(f32::from_bits(channel.keep(bits)));
        if !value.is_finite() || (value - kept).abs() < 1e-4 * spacing {
            return bits;
        }
        ((value + self.direction(value) * spacing / 2.0) as f32).to_bits()
    }

    /// A float as `RelaxedPrecision` may keep it: ten bits of fraction, and exponents from -14 to 14.
    pub(crate) fn relax(&mut self, value: f64) -> f64 {
        if value.abs() > 16384.0 && self.drifts() {
            return f64::INFINITY.copysign(value);
        }
        let half = float::to_half(self, value);
        if half.abs() < least_normal(16) && self.drifts() { 0.0_f64.copysign(value) } else { half }
    }
}

fn least_normal(width: u32) -> f64 {
    match width {
        16 => half::f16::MIN_POSITIVE.to_f64(),
        32 => f32::MIN_POSITIVE.into(),
        _ => f64::MIN_POSITIVE,
    }
}
