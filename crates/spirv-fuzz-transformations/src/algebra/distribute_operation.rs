//! Distributes a product, a shift or a mask over a sum or another bitwise operation.

use super::identity::{Identity, Operation};
use super::term::Term::{self, Number, Own};
use crate::prelude::*;

identities!(DistributeOperation);

pub(super) const FORMS: &[(&str, Identity)] = &[
    ("product_over_sum", |it| over(it, Op::IMul, Op::IAdd)),
    ("product_over_difference", |it| over(it, Op::IMul, Op::ISub)),
    ("shift_over_sum", |it| over(it, Op::ShiftLeftLogical, Op::IAdd)),
    ("and_over_or", |it| over(it, Op::BitwiseAnd, Op::BitwiseOr)),
    ("and_over_xor", |it| over(it, Op::BitwiseAnd, Op::BitwiseXor)),
    ("or_over_and", |it| over(it, Op::BitwiseOr, Op::BitwiseAnd)),
    ("split_factor", |it| {
        let [a, b] = it.is(Op::IMul)?;
        Some(a.clone() * (b - Number(it.number)) + a * Number(it.number))
    }),
    ("carries", |it| {
        let [a, b] = it.is(Op::IAdd)?;
        Some((a.clone() ^ b.clone()) + (a & b) * Number(2))
    }),
    ("split_one", |it| Some(Own * Number(it.number.wrapping_add(1)) - Own * Number(it.number))),
];

/// `(a inner b) outer c` is `(a outer c) inner (b outer c)`.
fn over(it: &Operation<'_>, outer: Op, inner: Op) -> Option<Term> {
    let [first, c] = it.is(outer)?;
    let parts: [Term; 2] = it.source(&first)?.is(inner)?;
    Some(Term::Core(inner, parts.map(|part| Term::Core(outer, vec![part, c.clone()])).into()))
}
