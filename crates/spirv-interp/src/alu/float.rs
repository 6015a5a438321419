//! Component-wise operations on floats. The error bounds are those of Vulkan's precision tables.

use std::f64::consts::{LN_2, PI};

use spirv_ir::spirv::{GlslStd450Op, Op};

use super::{Alu, Operation};
use crate::scalar::{float_from_bits, float_to_bits, sign_extend};

/// An operation from floats to a float.
macro_rules! real {
    ($signature:literal, |$u:ident, $($operand:ident),+| $body:expr) => {
        ($signature, |$u, [$($operand),+, ..]| {
            $(let $operand = $u.get($operand);)+
            let result = $body;
            $u.put(result)
        })
    };
}

/// An operation from floats to a boolean.
macro_rules! test {
    ($signature:literal, |$($operand:ident),+| $body:expr) => {
        ($signature, |u, [$($operand),+, ..]| {
            $(let $operand = u.get($operand);)+
            u64::from($body)
        })
    };
}

pub(super) fn core(op: Op) -> Option<Operation> {
    use Op::*;
    Some(match op {
        FNegate => real!("f>f", |u, x| -x),
        FAdd => real!("ff>f", |u, x, y| u.add(x, y)),
        FSub => real!("ff>f", |u, x, y| u.add(x, -y)),
        FMul => real!("ff>f", |u, x, y| u.mul(x, y)),
        FDiv => real!("ff>f", |u, x, y| u.div(x, y)),
        FRem => real!("ff>f", |u, x, y| remainder(u, x, y, false)),
        FMod => real!("ff>f", |u, x, y| remainder(u, x, y, true)),
        FConvert => real!("f>f", |u, x| u.round(x, || 0.0)),
        QuantizeToF16 => real!("f>f", |u, x| {
            let half = to_half(u, x);
            if half.abs() < super::least_normal(16) { 0.0_f64.copysign(x) } else { half }
        }),
        ConvertSToF => ("i>f", |u, [a, ..]| from_integer(u, u.signed(a).into())),
        ConvertUToF => ("i>f", |u, [a, ..]| from_integer(u, a.into())),
        ConvertFToS => ("f>i", |u, [a, ..]| to_integer(u, a, true)),
        ConvertFToU => ("f>i", |u, [a, ..]| to_integer(u, a, false)),
        IsNan => test!("f>b", |x| x.is_nan()),
        IsInf => test!("f>b", |x| x.is_infinite()),
        FOrdEqual => test!("ff>b", |x, y| x == y),
        FOrdNotEqual => test!("ff>b", |x, y| x != y && !unordered(x, y)),
        FOrdLessThan => test!("ff>b", |x, y| x < y),
        FOrdGreaterThan => test!("ff>b", |x, y| x > y),
        FOrdLessThanEqual => test!("ff>b", |x, y| x <= y),
        FOrdGreaterThanEqual => test!("ff>b", |x, y| x >= y),
        FUnordEqual => test!("ff>b", |x, y| x == y || unordered(x, y)),
        FUnordNotEqual => test!("ff>b", |x, y| x != y),
        FUnordLessThan => test!("ff>b", |x, y| x < y || unordered(x, y)),
        FUnordGreaterThan => test!("ff>b", |x, y| x > y || unordered(x, y)),
        FUnordLessThanEqual => test!("ff>b", |x, y| x <= y || unordered(x, y)),
        FUnordGreaterThanEqual => test!("ff>b", |x, y| x >= y || unordered(x, y)),
        _ => return None,
    })
}

pub(super) fn glsl(op: GlslStd450Op) -> Option<Operation> {
    use GlslStd450Op::*;
    Some(match op {
        Round => real!("f>f", |u, x| round_either_way(u, x)),
        RoundEven => real!("f>f", |u, x| x.round_ties_even()),
        Trunc => real!("f>f", |u, x| x.trunc()),
        Floor => real!("f>f", |u, x| x.floor()),
        Ceil => real!("f>f", |u, x| x.ceil()),
        Fract => real!("f>f", |u, x| u.add(x, -x.floor())),
        // Only the fraction; the whole part is `Trunc`.
        Modf => real!("f>f", |u, x| if x.is_infinite() { 0.0 } else { x.fract() }.copysign(x)),
        FAbs => real!("f>f", |u, x| x.abs()),
        FSign => real!("f>f", |u, x| {
            u.undefined_if(x.is_nan());
            if x == 0.0 { 0.0 } else { x.signum() }
        }),
        FMin => real!("ff>f", |u, x, y| numbers_only(u, [x, y], x.min(y))),
        FMax => real!("ff>f", |u, x, y| numbers_only(u, [x, y], x.max(y))),
        FClamp => real!("fff>f", |u, x, low, high| {
            u.undefined_if(low > high);
            numbers_only(u, [x, low, high], x.max(low).min(high))
        }),
        NMin => real!("ff>f", |u, x, y| x.min(y)),
        NMax => real!("ff>f", |u, x, y| x.max(y)),
        NClamp => real!("fff>f", |u, x, low, high| {
            u.undefined_if(low > high);
            x.max(low).min(high)
        }),
        FMix => real!("fff>f", |u, x, y, weight| mix(u, x, y, weight)),
        Step => real!("ff>f", |u, edge, x| if x < edge { 0.0 } else { 1.0 }),
        SmoothStep => real!("fff>f", |u, low, high, x| smooth_step(u, low, high, x)),
        Fma => real!("fff>f", |u, x, y, z| {
            let product = u.mul(x, y);
            u.add(product, z)
        }),
        Ldexp => ("fi>f", ldexp),
        Radians => real!("f>f", |u, x| u.approximate(x.to_radians(), 2.0, 0.0)),
        Degrees => real!("f>f", |u, x| u.approximate(x.to_degrees(), 2.0, 0.0)),
        Sqrt => real!("f>f", |u, x| u.sqrt(x)),
        InverseSqrt => real!("f>f", |u, x| {
            u.undefined_if(x <= 0.0);
            u.approximate(x.sqrt().recip(), 2.0, 0.0)
        }),
        _ => return transcendental(op),
    })
}

fn transcendental(op: GlslStd450Op) -> Option<Operation> {
    use GlslStd450Op::*;
    Some(match op {
        Sin => real!("f>f", |u, x| u.approximate(x.sin(), 0.0, sine_error(u, x))),
        Cos => real!("f>f", |u, x| u.approximate(x.cos(), 0.0, sine_error(u, x))),
        Tan => real!("f>f", |u, x| {
            u.approximate(x.tan(), 2.5, sine_error(u, x) * (1.0 + x.tan().abs()) / x.cos().abs())
        }),
        Asin => real!("f>f", |u, x| inverse_sine(u, x, x.asin())),
        Acos => real!("f>f", |u, x| inverse_sine(u, x, x.acos())),
        Atan => real!("f>f", |u, x| angle(u, x.atan(), false)),
        Atan2 => real!("ff>f", |u, y, x| arctangent(u, y, x)),
        Sinh => real!("f>f", |u, x| hyperbolic(u, x, x.sinh(), x.cosh())),
        Cosh => real!("f>f", |u, x| hyperbolic(u, x, x.cosh(), x.cosh())),
        Tanh => real!("f>f", |u, x| {
            // The formula may be multiplied through by `exp(x)`.
            exponential(u, 2.0 * x);
            hyperbolic(u, x, x.tanh(), 2.0)
        }),
        Asinh => real!("f>f", |u, x| {
            squares(u, x);
            // In log(x + sqrt(x * x + 1)), the sum cancels when x is negative.
            let cancellation = 6.0 * u.epsilon() * (1.0 + 2.0 * x.min(0.0).powi(2));
            u.approximate(x.asinh(), 0.0, log_error(u, x.asinh()) + cancellation)
        }),
        Acosh => real!("f>f", |u, x| {
            squares(u, x);
            u.undefined_if(x < 1.0);
            u.approximate(
                x.acosh(),
                0.0,
                log_error(u, x.acosh()) + root_error(u, x) / x + 4.0 * u.epsilon(),
            )
        }),
        Atanh => real!("f>f", |u, x| {
            u.undefined_if(x.abs() >= 1.0);
            u.approximate(x.atanh(), 0.0, log_error(u, x.atanh()) + 3.0 * u.epsilon())
        }),
        Exp => real!("f>f", |u, x| u.approximate(x.exp(), 3.0 + 2.0 * x.abs(), 0.0)),
        Exp2 => real!("f>f", |u, x| u.approximate(x.exp2(), 3.0 + 2.0 * x.abs(), 0.0)),
        Log => real!("f>f", |u, x| logarithm(u, x.ln(), x <= 0.0)),
        Log2 => real!("f>f", |u, x| logarithm(u, x.log2(), x <= 0.0)),
        Pow => real!("ff>f", |u, x, y| power(u, x, y)),
        _ => return None,
    })
}

/// Drivers compute `x * x` on the way, which overflows long before the result does.
fn squares(u: &mut Alu<'_>, x: f64) {
    u.mul(x, x);
}

/// Notes an overflow of `exp(|x|)`, or one that its error could lead to.
fn exponential(u: &mut Alu<'_>, x: f64) {
    let largest = x.abs().exp() * (1.0 + exp_error(u, x));
    u.round(largest, || 0.0);
}

/// These inherit from `exp(x)` and `exp(-x)`, one of which overflows before the result does. The
/// relative error of `exp` counts `scale` times.
fn hyperbolic(u: &mut Alu<'_>, x: f64, result: f64, scale: f64) -> f64 {
    exponential(u, x);
    u.approximate(result, 2.5, exp_error(u, x) * scale)
}

/// The error of `sqrt(|1 - x * x|)`, whose difference cancels where `x` is near 1.
fn root_error(u: &Alu<'_>, x: f64) -> f64 {
    let difference = (1.0 - x * x).abs();
    let is_exact = x.abs() == 1.0;
    if is_exact { 0.0 } else { (difference + u.epsilon() * x * x).sqrt() - difference.sqrt() }
}

/// These inherit from `atan2` of `x` and `sqrt(1 - x * x)`.
fn inverse_sine(u: &mut Alu<'_>, x: f64, result: f64) -> f64 {
    u.undefined_if(x.abs() > 1.0);
    u.approximate(result, angle_ulps(u), root_error(u, x))
}

fn angle_ulps(u: &Alu<'_>) -> f64 {
    if is_short(u) { 5.0 } else { 4096.0 }
}

fn is_short(u: &Alu<'_>) -> bool {
    u.width == 16 || u.is_relaxed
}

fn unordered(x: f64, y: f64) -> bool {
    x.is_nan() || y.is_nan()
}

fn numbers_only<const N: usize>(u: &mut Alu<'_>, operands: [f64; N], result: f64) -> f64 {
    u.undefined_if(operands.iter().any(|operand| operand.is_nan()));
    result
}

/// Rounds to a 16-bit float.
pub(super) fn to_half(u: &mut Alu<'_>, x: f64) -> f64 {
    let width = std::mem::replace(&mut u.result_width, 16);
    let half = u.round(x, || 0.0);
    u.result_width = width;
    half
}

/// Rounds to an integer, where the driver chooses which way a half goes.
pub(super) fn round_either_way(u: &Alu<'_>, x: f64) -> f64 {
    let direction = if x.fract().abs() == 0.5 { u.direction(x) } else { 0.0 };
    (x + direction / 2.0).round_ties_even().copysign(x)
}

fn remainder(u: &mut Alu<'_>, x: f64, y: f64, floored: bool) -> f64 {
    u.undefined_if(y == 0.0);
    let is_varied = u.drifts() || u.variation.flush_denormals || u.variation.finite_only;
    // A probe too must meet what the formula does.
    if is_varied || u.regroups() {
        let quotient = u.div(x, y);
        let whole = u.mul(y, if floored { quotient.floor() } else { quotient.trunc() });
        let by_formula = u.add(x, -whole);
        if is_varied {
            return by_formula;
        }
    }
    let rest = x % y;
    match floored {
        true if rest == 0.0 => 0.0_f64.copysign(y),
        true if (rest < 0.0) != (y < 0.0) => u.add(rest, y),
        _ => rest,
    }
}

fn from_integer(u: &mut Alu<'_>, integer: i128) -> u64 {
    // By way of `f64`, a 64-bit integer would be rounded twice.
    let near = if u.result_width == 32 { f64::from(integer as f32) } else { integer as f64 };
    let result = u.round(near, || (integer - near as i128) as f64);
    // An integer zero gives +0 on every driver.
    if integer == 0 { 0 } else { u.put(result) }
}

fn to_integer(u: &mut Alu<'_>, bits: u64, signed: bool) -> u64 {
    let whole = u.get(bits).trunc();
    let end = (1_u128 << (u.result_width - u32::from(signed))) as f64;
    u.undefined_if(!(if signed { -end } else { 0.0 }..end).contains(&whole));
    if signed { whole as i64 as u64 } else { whole as u64 }
}

fn mix(u: &mut Alu<'_>, x: f64, y: f64, weight: f64) -> f64 {
    // Drivers use both forms.
    if u.direction(weight) < 0.0 {
        let distance = u.add(y, -x);
        return u.dot(&[x, distance], &[1.0, weight]);
    }
    let rest = u.add(1.0, -weight);
    u.dot(&[x, y], &[rest, weight])
}

fn smooth_step(u: &mut Alu<'_>, low: f64, high: f64, x: f64) -> f64 {
    u.undefined_if(low >= high);
    let along = u.add(x, -low);
    let whole = u.add(high, -low);
    let t = u.div(along, whole);
    let t = numbers_only(u, [t], t.clamp(0.0, 1.0));
    let square = u.mul(t, t);
    let rest = u.add(3.0, -2.0 * t);
    u.mul(square, rest)
}

fn sine_error(u: &Alu<'_>, x: f64) -> f64 {
    // Nothing is promised beyond pi; there the error of range reduction grows with the angle.
    (x.abs() / PI).max(1.0) / if is_short(u) { 128.0 } else { 2048.0 }
}

/// The relative error of `exp(x)`.
fn exp_error(u: &Alu<'_>, x: f64) -> f64 {
    (3.0 + 2.0 * x.abs()) * u.epsilon()
}

/// The absolute error of a logarithm with this result.
fn log_error(u: &Alu<'_>, result: f64) -> f64 {
    u.epsilon() * (3.0 * result.abs()).max(if u.width == 16 { 8.0 } else { 4.0 })
}

fn logarithm(u: &mut Alu<'_>, result: f64, undefined: bool) -> f64 {
    u.undefined_if(undefined);
    u.approximate(result, 0.0, log_error(u, result))
}

/// Left of the origin, the sign of a zero decides between half a turn one way and the other.
fn arctangent(u: &mut Alu<'_>, y: f64, x: f64) -> f64 {
    if y == 0.0 {
        u.variation.met.zero.set(true);
    }
    // A zero that is computed has been flipped already, so flipping would not do.
    u.undefined_if(u.variation.flip_zeros && y == 0.0 && x < 0.0);
    angle(u, y.atan2(x), x == 0.0 && y == 0.0)
}

fn angle(u: &mut Alu<'_>, result: f64, undefined: bool) -> f64 {
    u.undefined_if(undefined);
    u.approximate(result, angle_ulps(u), 0.0)
}

fn power(u: &mut Alu<'_>, x: f64, y: f64) -> f64 {
    u.undefined_if(x < 0.0 || (x == 0.0 && y <= 0.0));
    let result = x.powf(y);
    if result == 0.0 {
        return 0.0;
    }
    let relative = exp_error(u, y * x.log2()) + LN_2 * y.abs() * log_error(u, x.log2());
    u.approximate(result, 0.0, relative * result)
}

fn ldexp(u: &mut Alu<'_>, [x, exponent, ..]: [u64; 4]) -> u64 {
    let x = u.get(x);
    let exponent = sign_extend(exponent, u.last_width);
    let greatest = match u.width {
        16 => 16,
        32 => 128,
        _ => 1024,
    };
    let result = u.round(scale(x, exponent.clamp(-3000, 3000) as i32), || 0.0);
    u.undefined_if(exponent > greatest || (x.is_finite() && !result.is_finite()));
    u.variation.met.denormal.set(u.variation.met.denormal.get() || exponent < 2 - greatest);
    let flushes = u.variation.flush_denormals && exponent < 2 - greatest;
    u.put(if flushes { 0.0 } else { result })
}

/// `x * 2^exponent`, in steps that do not overflow on their own.
fn scale(x: f64, exponent: i32) -> f64 {
    let third = exponent / 3;
    x * 2.0_f64.powi(third) * 2.0_f64.powi(third) * 2.0_f64.powi(exponent - 2 * third)
}

fn frexp(u: &mut Alu<'_>, bits: u64) -> (f64, i32) {
    let x = u.get(bits);
    u.undefined_if(!x.is_finite());
    if x == 0.0 || !x.is_finite() {
        return (x, 0);
    }
    let lift = if x.is_subnormal() { 64 } else { 0 };
    let lifted = float_to_bits(scale(x, lift), 64);
    let significand = float_from_bits(lifted & !(0x7FF << 52) | 1022 << 52, 64);
    (significand, (lifted >> 52 & 0x7FF) as i32 - 1022 - lift)
}

/// The first result of `Frexp`.
pub(crate) fn float_significand(u: &mut Alu<'_>, [x, ..]: [u64; 4]) -> u64 {
    let (significand, _) = frexp(u, x);
    u.put(significand)
}

/// The second result of `Frexp`.
pub(crate) fn float_exponent(u: &mut Alu<'_>, [x, ..]: [u64; 4]) -> u64 {
    frexp(u, x).1 as u64
}
