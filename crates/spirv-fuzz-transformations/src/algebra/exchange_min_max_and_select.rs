//! Turns a minimum, a maximum or an absolute value into a comparison and a select, and back.

use spirv_ir::spirv::GlslStd450Op::{self, SAbs, SClamp, SMax, SMin, UClamp, UMax, UMin};

use super::identity::{Identity, Operation};
use super::term::Term::{self, Number, Own};
use crate::prelude::*;

identities!(ExchangeMinMaxAndSelect);

pub(super) const FORMS: &[(&str, Identity)] = &[
    ("unsigned_min", |it| it.is_glsl(UMin).map(|pair| first_if(Op::ULessThan, pair))),
    ("unsigned_max", |it| it.is_glsl(UMax).map(|pair| first_if(Op::UGreaterThanEqual, pair))),
    ("signed_min", |it| it.is_glsl(SMin).map(|pair| first_if(Op::SLessThanEqual, pair))),
    ("signed_max", |it| it.is_glsl(SMax).map(|pair| first_if(Op::SGreaterThan, pair))),
    ("absolute", |it| it.is_glsl(SAbs).map(|[a]| first_if(Op::SGreaterThan, [a.clone(), -a]))),
    ("unsigned_clamp", |it| it.is_glsl(UClamp).map(|all| clamp([UMax, UMin], all))),
    ("signed_clamp", |it| it.is_glsl(SClamp).map(|all| clamp([SMax, SMin], all))),
    ("select", extreme),
    ("unsigned_pair", |it| Some(both([UMin, UMax], it.number))),
    ("signed_pair", |it| Some(both([SMin, SMax], it.number))),
];

fn first_if(comparison: Op, [a, b]: [Term; 2]) -> Term {
    Term::Core(Op::Select, vec![Term::Core(comparison, vec![a.clone(), b.clone()]), a, b])
}

fn clamp([max, min]: [GlslStd450Op; 2], [a, low, high]: [Term; 3]) -> Term {
    Term::Glsl(min, vec![Term::Glsl(max, vec![a, low]), high])
}

fn extreme(it: &Operation<'_>) -> Option<Term> {
    let (comparison, pair, gives_first) = it.is_choice()?;
    let [if_first, otherwise] = match comparison {
        Op::ULessThan | Op::ULessThanEqual => [UMin, UMax],
        Op::UGreaterThan | Op::UGreaterThanEqual => [UMax, UMin],
        Op::SLessThan | Op::SLessThanEqual => [SMin, SMax],
        Op::SGreaterThan | Op::SGreaterThanEqual => [SMax, SMin],
        _ => return None,
    };
    Some(Term::Glsl(if gives_first { if_first } else { otherwise }, pair.into()))
}

/// The lesser and the greater of two values add up to their sum.
fn both(ops: [GlslStd450Op; 2], other: u64) -> Term {
    let [lesser, greater] = ops.map(|op| Term::Glsl(op, vec![Own, Number(other)]));
    lesser + greater - Number(other)
}
