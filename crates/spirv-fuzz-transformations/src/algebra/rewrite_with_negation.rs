//! Rewrites a sum, a difference, a product or a complement through negation.

use super::identity::Identity;
use super::term::Term::{Number, Own};
use crate::prelude::*;

identities!(RewriteWithNegation);

pub(super) const FORMS: &[(&str, Identity)] = &[
    ("sum", |it| it.is(Op::IAdd).map(|[a, b]| a - -b)),
    ("negated_sum", |it| it.is(Op::IAdd).map(|[a, b]| -(-a - b))),
    ("difference", |it| it.is(Op::ISub).map(|[a, b]| a + -b)),
    ("reversed_difference", |it| it.is(Op::ISub).map(|[a, b]| -(b - a))),
    ("complemented_difference", |it| it.is(Op::ISub).map(|[a, b]| !(!a + b))),
    ("product", |it| it.is(Op::IMul).map(|[a, b]| -a * -b)),
    ("negated_product", |it| it.is(Op::IMul).map(|[a, b]| -(a * -b))),
    ("negation", |it| it.is(Op::SNegate).map(|[a]| !a + Number(1))),
    ("complement", |it| it.is(Op::Not).map(|[a]| -a - Number(1))),
    ("twice", |it| Some(Number(it.number) - (-Own + Number(it.number)))),
];
