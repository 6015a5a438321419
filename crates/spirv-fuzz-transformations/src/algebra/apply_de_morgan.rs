//! Rewrites a bitwise operation through complements, by De Morgan's laws and their relatives.

use super::identity::Identity;
use super::term::Term::{Number, Own};
use crate::prelude::*;

identities!(ApplyDeMorgan);

pub(super) const FORMS: &[(&str, Identity)] = &[
    ("and", |it| it.is(Op::BitwiseAnd).map(|[a, b]| !(!a | !b))),
    ("or", |it| it.is(Op::BitwiseOr).map(|[a, b]| !(!a & !b))),
    ("xor", |it| it.is(Op::BitwiseXor).map(|[a, b]| !a ^ !b)),
    ("spelt_xor", |it| it.is(Op::BitwiseXor).map(|[a, b]| (a.clone() | b.clone()) & !(a & b))),
    ("complement", |it| it.is(Op::Not).map(|[a]| a ^ Number(u64::MAX))),
    ("both_masks", |it| Some(!(!Own & Number(it.number)) & !(!Own & Number(!it.number)))),
];
