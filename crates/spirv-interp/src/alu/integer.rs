//! Operations on integers and booleans.

use spirv_ir::spirv::{GlslStd450Op, Op};

use super::{Alu, Operation, ScalarFn, VectorFn};
use crate::error::Fault;
use crate::scalar::{Cause, mask, sign_extend};
use crate::{Scalar, UndefinedKind};

pub(super) fn core(op: Op) -> Option<Operation> {
    use Op::*;
    Some(match op {
        SNegate => ("i>i", |_, [a, ..]| a.wrapping_neg()),
        IAdd => ("ii>i", |_, [a, b, ..]| a.wrapping_add(b)),
        ISub => ("ii>i", |_, [a, b, ..]| a.wrapping_sub(b)),
        IMul => ("ii>i", |_, [a, b, ..]| a.wrapping_mul(b)),
        // Division by zero and its overflow have been reported before these run.
        UDiv => ("ii>i", |_, [a, b, ..]| a.checked_div(b).unwrap_or(0)),
        UMod => ("ii>i", |_, [a, b, ..]| a.checked_rem(b).unwrap_or(0)),
        SDiv => ("ii>i", |u, [a, b, ..]| u.signed(a).checked_div(u.signed(b)).unwrap_or(0) as u64),
        SRem | SMod => ("ii>i", |u, [a, b, ..]| {
            // Vulkan defines neither for negative operands, and that is all they differ in.
            u.undefined_if(u.signed(a) < 0 || u.signed(b) < 0);
            a.checked_rem(b).unwrap_or(0)
        }),
        ShiftLeftLogical => ("ii>i", |u, [a, b, ..]| a << shift(u, b)),
        ShiftRightLogical => ("ii>i", |u, [a, b, ..]| a >> shift(u, b)),
        ShiftRightArithmetic => ("ii>i", |u, [a, b, ..]| (u.signed(a) >> shift(u, b)) as u64),
        BitwiseOr => ("ii>i", |_, [a, b, ..]| a | b),
        BitwiseXor => ("ii>i", |_, [a, b, ..]| a ^ b),
        BitwiseAnd => ("ii>i", |_, [a, b, ..]| a & b),
        Not => ("i>i", |_, [a, ..]| !a),
        BitReverse => ("i>i", |u, [a, ..]| a.reverse_bits() >> (64 - u.width)),
        BitCount => ("i>i", |_, [a, ..]| a.count_ones().into()),
        BitFieldInsert => ("iiII>i", |u, [base, insert, offset, count]| {
            field(u, offset, count)
                .map_or(base, |bits| base & !(bits << offset) | (insert & bits) << offset)
        }),
        BitFieldUExtract => ("iII>i", |u, [base, offset, count, _]| {
            field(u, offset, count).map_or(0, |bits| base >> offset & bits)
        }),
        BitFieldSExtract => ("iII>i", |u, [base, offset, count, _]| {
            field(u, offset, count).map_or(0, |_| sign_extend(base >> offset, count as u32) as u64)
        }),
        UConvert => ("i>i", |_, [a, ..]| a),
        SConvert => ("i>i", |u, [a, ..]| u.signed(a) as u64),
        IEqual => ("ii>b", |_, [a, b, ..]| (a == b).into()),
        INotEqual => ("ii>b", |_, [a, b, ..]| (a != b).into()),
        UGreaterThan => ("ii>b", |_, [a, b, ..]| (a > b).into()),
        UGreaterThanEqual => ("ii>b", |_, [a, b, ..]| (a >= b).into()),
        ULessThan => ("ii>b", |_, [a, b, ..]| (a < b).into()),
        ULessThanEqual => ("ii>b", |_, [a, b, ..]| (a <= b).into()),
        SGreaterThan => ("ii>b", |u, [a, b, ..]| (u.signed(a) > u.signed(b)).into()),
        SGreaterThanEqual => ("ii>b", |u, [a, b, ..]| (u.signed(a) >= u.signed(b)).into()),
        SLessThan => ("ii>b", |u, [a, b, ..]| (u.signed(a) < u.signed(b)).into()),
        SLessThanEqual => ("ii>b", |u, [a, b, ..]| (u.signed(a) <= u.signed(b)).into()),
        LogicalEqual => ("bb>b", |_, [a, b, ..]| (a == b).into()),
        LogicalNotEqual => ("bb>b", |_, [a, b, ..]| a ^ b),
        LogicalOr => ("bb>b", |_, [a, b, ..]| a | b),
        LogicalAnd => ("bb>b", |_, [a, b, ..]| a & b),
        LogicalNot => ("b>b", |_, [a, ..]| !a),
        _ => return None,
    })
}

pub(super) fn glsl(op: GlslStd450Op) -> Option<Operation> {
    use GlslStd450Op::*;
    Some(match op {
        SAbs => ("i>i", |u, [a, ..]| u.signed(a).unsigned_abs()),
        SSign => ("i>i", |u, [a, ..]| u.signed(a).signum() as u64),
        UMin => ("ii>i", |_, [a, b, ..]| a.min(b)),
        UMax => ("ii>i", |_, [a, b, ..]| a.max(b)),
        SMin => ("ii>i", |u, [a, b, ..]| u.signed(a).min(u.signed(b)) as u64),
        SMax => ("ii>i", |u, [a, b, ..]| u.signed(a).max(u.signed(b)) as u64),
        UClamp => ("iii>i", |u, [x, low, high, _]| {
            u.undefined_if(low > high);
            x.max(low).min(high)
        }),
        SClamp => ("iii>i", |u, operands| {
            let [x, low, high, _] = operands.map(|bits| u.signed(bits));
            u.undefined_if(low > high);
            x.max(low).min(high) as u64
        }),
        FindILsb => ("i>i", |_, [a, ..]| highest_bit(a & a.wrapping_neg())),
        FindUMsb => ("i>i", |_, [a, ..]| highest_bit(a)),
        FindSMsb => ("i>i", |u, [a, ..]| highest_bit(u.signed(a).max(!u.signed(a)) as u64)),
        _ => return None,
    })
}

/// The two members of the result of an extended addition, subtraction or multiplication.
pub(crate) fn extended_halves(op: Op) -> Option<[ScalarFn; 2]> {
    let (low, high): (Op, ScalarFn) = match op {
        Op::IAddCarry => (Op::IAdd, |u, [a, b, ..]| (b > !a & mask(u.width)).into()),
        Op::ISubBorrow => (Op::ISub, |_, [a, b, ..]| (a < b).into()),
        Op::UMulExtended => {
            (Op::IMul, |u, [a, b, ..]| ((u128::from(a) * u128::from(b)) >> u.width) as u64)
        }
        Op::SMulExtended => {
            (Op::IMul, |u, [a, b, ..]| ((wide(u, a) * wide(u, b)) >> u.width) as u64)
        }
        _ => return None,
    };
    Some([core(low)?.1, high])
}

/// A dot product of two vectors that have the width of the result, and perhaps an accumulator.
pub(crate) fn integer_dot(op: Op) -> VectorFn {
    match op {
        Op::UDotAccSat => |u, x, out| out[0] = saturating_dot(u, x, false),
        Op::SDotAccSat | Op::SUDotAccSat => |u, x, out| out[0] = saturating_dot(u, x, true),
        _ => |u, x, out| {
            let (a, b) = x.split_at(x.len() / 2);
            let products = a.iter().zip(b).map(|(a, b)| a.wrapping_mul(*b));
            out[0] = products.fold(0, u64::wrapping_add) & mask(u.width);
        },
    }
}

/// Only the last addition saturates. An overflow before it, in any order, leaves the result undefined.
fn saturating_dot(u: &mut Alu<'_>, x: &[u64], signed: bool) -> u64 {
    let number = |bits: u64| if signed { wide(u, bits) } else { bits.into() };
    let greatest = i128::from(mask(u.width - u32::from(signed)));
    let least = if signed { -greatest - 1 } else { 0 };
    let count = x.len() / 2;
    let products =
        (0..count).map(|index| number(x[index]).saturating_mul(number(x[count + index])));
    let positive = products.clone().filter(|&product| product > 0).fold(0, i128::saturating_add);
    let negative = products.filter(|&product| product < 0).fold(0, i128::saturating_add);
    let total = (positive + negative).saturating_add(number(x[2 * count]));
    u.undefined_if(positive > greatest || negative < least);
    total.clamp(least, greatest) as u64 & mask(u.width)
}

/// Tells from its operands whether an instruction overflows.
pub(crate) fn wrap_test(op: Op, signed: bool) -> Option<ScalarFn> {
    Some(match (op, signed) {
        (Op::IAdd, true) => |u, [a, b, ..]| overflows(u, wide(u, a) + wide(u, b)),
        (Op::ISub, true) => |u, [a, b, ..]| overflows(u, wide(u, a) - wide(u, b)),
        (Op::IMul, true) => |u, [a, b, ..]| overflows(u, wide(u, a) * wide(u, b)),
        (Op::SNegate, true) => |u, [a, ..]| overflows(u, -wide(u, a)),
        (Op::ShiftLeftLogical, true) => |u, [a, b, ..]| overflows(u, wide(u, a) << b.min(63)),
        (Op::IAdd, false) => extended_halves(Op::IAddCarry)?[1],
        (Op::ISub, false) => extended_halves(Op::ISubBorrow)?[1],
        (Op::IMul, false) => {
            |u, [a, b, ..]| ((u128::from(a) * u128::from(b)) >> u.width != 0).into()
        }
        (Op::ShiftLeftLogical, false) => {
            |u, [a, b, ..]| (u128::from(a) << b.min(64) >> u.width != 0).into()
        }
        _ => return None,
    })
}

fn wide(u: &Alu<'_>, bits: u64) -> i128 {
    u.signed(bits).into()
}

fn overflows(u: &Alu<'_>, exact: i128) -> u64 {
    (wide(u, exact as u64) != exact).into()
}

fn shift(u: &mut Alu<'_>, amount: u64) -> u64 {
    if amount < u.width.into() {
        return amount;
    }
    u.verdict = u.site.because(Cause::Shift);
    0
}

/// The low `count` bits; `None` if the field is empty or does not fit.
fn field(u: &mut Alu<'_>, offset: u64, count: u64) -> Option<u64> {
    let fits = offset.saturating_add(count) <= u.width.into();
    u.undefined_if(!fits);
    (fits && count > 0).then(|| mask(count as u32))
}

/// -1 if no bit is set.
fn highest_bit(bits: u64) -> u64 {
    bits.checked_ilog2().map_or(u64::MAX, u64::from)
}

/// Division by zero and its overflow are undefined behaviour, not just an undefined result.
pub(crate) fn check_division(
    dividend: Scalar,
    divisor: Scalar,
    width: u32,
    signed: bool,
) -> Result<(), Fault> {
    let divisor = divisor.require(UndefinedKind::DivisionByZero)?;
    if divisor == 0 {
        return Err(UndefinedKind::DivisionByZero.into());
    }
    let overflow = UndefinedKind::DivisionOverflow;
    if signed && divisor == mask(width) && dividend.require(overflow)? == 1 << (width - 1) {
        return Err(overflow.into());
    }
    Ok(())
}
