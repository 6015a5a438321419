//! Computes a value, a sum or a product from the high and the low halves of its operands.

use super::identity::{Identity, Operation};
use super::term::{
    Term::{self, Number, Own},
    low_bits,
};
use crate::prelude::*;

identities!(SplitIntoHalves);

pub(super) const FORMS: &[(&str, Identity)] = &[
    ("value", |it| Some(up(it, high(it, Own)) | low(it, Own))),
    ("sum", |it| {
        let [a, b] = it.is(Op::IAdd)?;
        Some(up(it, high(it, a.clone()) + high(it, b.clone())) + (low(it, a) + low(it, b)))
    }),
    ("product", |it| {
        let [a, b] = it.is(Op::IMul)?;
        let crossed =
            high(it, a.clone()) * low(it, b.clone()) + low(it, a.clone()) * high(it, b.clone());
        Some(up(it, crossed) + low(it, a) * low(it, b))
    }),
    ("rotated_twice", |it| {
        let rotated = |value: Term| up(it, value.clone()) | high(it, value);
        Some(rotated(rotated(Own)))
    }),
];

fn low(it: &Operation<'_>, value: Term) -> Term {
    value & Number(low_bits(it.width / 2))
}

fn high(it: &Operation<'_>, value: Term) -> Term {
    value >> Number((it.width / 2).into())
}

fn up(it: &Operation<'_>, value: Term) -> Term {
    value << Number((it.width / 2).into())
}
