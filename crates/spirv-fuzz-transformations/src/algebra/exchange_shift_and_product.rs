//! Turns a shift by a constant into a product or a quotient, and back.

use super::identity::Identity;
use super::term::Term::{self, Number};
use crate::prelude::*;

identities!(ExchangeShiftAndProduct);

pub(super) const FORMS: &[(&str, Identity)] = &[
    ("left_shift", |it| it.is_shift(Op::ShiftLeftLogical).map(|(a, n)| a * Number(1 << n))),
    ("right_shift", |it| it.is_shift(Op::ShiftRightLogical).map(|(a, n)| a / Number(1 << n))),
    ("signed_shift", |it| {
        let (a, n) = it.is_shift(Op::ShiftRightArithmetic).filter(|(_, n)| n + 1 < it.width)?;
        // A quotient rounds towards zero, so the bits that the shift drops must go first.
        Some(Term::Core(Op::SDiv, vec![a & Number(u64::MAX << n), Number(1 << n)]))
    }),
    ("product", |it| {
        let (a, factor) = it.is_with_constant(Op::IMul)?;
        let top = factor.checked_ilog2()?;
        let shifted = a.clone() << Number(top.into());
        Some(if factor == 1 << top { shifted } else { shifted + a * Number(factor ^ 1 << top) })
    }),
    ("quotient", |it| {
        let (a, divisor) =
            it.is_with_constant(Op::UDiv).filter(|(_, divisor)| divisor.is_power_of_two())?;
        Some(a >> Number(divisor.ilog2().into()))
    }),
    ("remainder", |it| {
        let (a, divisor) =
            it.is_with_constant(Op::UMod).filter(|(_, divisor)| divisor.is_power_of_two())?;
        Some(a & Number(divisor - 1))
    }),
    ("there_and_back", |it| {
        let n = it.number % u64::from(it.width);
        Some((Term::Own << Number(n)) - Term::Own * Number((1 << n) - 1))
    }),
];
