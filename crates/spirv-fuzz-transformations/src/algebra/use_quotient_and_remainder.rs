//! Takes a value apart into a quotient and a remainder, or writes one of those by the other.

use super::identity::{Identity, Operation};
use super::term::{
    Term::{self, Number, Own},
    low_bits,
};
use crate::prelude::*;

identities!(UseQuotientAndRemainder);

pub(super) const FORMS: &[(&str, Identity)] = &[
    ("recombine", |it| {
        let divisor = Number(divisor(it));
        Some(Own / divisor.clone() * divisor.clone() + Own % divisor)
    }),
    ("signed_recombine", |it| {
        // `OpSRem` is undefined for a negative operand, so the remainder is taken of the low bits.
        let divisor = Number((divisor(it) & low_bits(it.width - 1)).max(1));
        let positive = Own & Number(low_bits(it.width - 1));
        let [quotient, rest] =
            [Op::SDiv, Op::SRem].map(|op| Term::Core(op, vec![positive.clone(), divisor.clone()]));
        Some((quotient * divisor + rest) | (Own & Number(1 << (it.width - 1))))
    }),
    ("remainder", |it| it.is(Op::UMod).map(|[a, b]| a.clone() - a / b.clone() * b)),
    ("quotient", |it| it.is(Op::UDiv).map(|[a, b]| (a.clone() - a % b.clone()) / b)),
];

fn divisor(it: &Operation<'_>) -> u64 {
    (it.number & low_bits(it.width)).max(1)
}
