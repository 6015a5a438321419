//! Writes a shift or a mask as a bit field, or takes a field out of a value and puts it back. Vulkan has
//! these instructions for 32 bits only.

use super::identity::{Identity, Operation};
use super::term::{
    Term::{self, Count, Number, Own},
    low_bits,
};
use crate::prelude::*;

identities!(UseBitFields);

/// The one width that has bit fields.
const WIDTH: u32 = 32;

pub(super) const FORMS: &[(&str, Identity)] = &[
    ("right_shift", |it| {
        let (a, n) = it.is_shift(Op::ShiftRightLogical)?;
        field(it, Op::BitFieldUExtract, vec![a], n..WIDTH)
    }),
    ("signed_shift", |it| {
        let (a, n) = it.is_shift(Op::ShiftRightArithmetic)?;
        field(it, Op::BitFieldSExtract, vec![a], n..WIDTH)
    }),
    ("left_shift", |it| {
        let (a, n) = it.is_shift(Op::ShiftLeftLogical)?;
        field(it, Op::BitFieldInsert, vec![Number(0), a], n..WIDTH)
    }),
    ("mask", |it| {
        let (a, mask) = it.is_with_constant(Op::BitwiseAnd)?;
        let count = Some(mask.count_ones()).filter(|&count| mask == low_bits(count))?;
        field(it, Op::BitFieldUExtract, vec![a], 0..count)
    }),
    ("put_back", |it| put_back(it, Op::BitFieldUExtract)),
    ("signed_put_back", |it| put_back(it, Op::BitFieldSExtract)),
];

fn field(
    it: &Operation<'_>,
    op: Op,
    mut operands: Vec<Term>,
    bits: std::ops::Range<u32>,
) -> Option<Term> {
    // A wider value can be shifted by more than `WIDTH`, and `bits` then runs backwards.
    if it.width != WIDTH {
        return None;
    }
    operands.extend([Count(bits.start), Count(bits.end - bits.start)]);
    Some(Term::Core(op, operands))
}

/// The field may be empty, or be the whole value.
fn put_back(it: &Operation<'_>, extract: Op) -> Option<Term> {
    // Each end is at any place from 0 to the width: two digits of the number, in that base.
    let places = u64::from(WIDTH) + 1;
    let one_end = (it.number % places) as u32;
    let other_end = (it.number / places % places) as u32;
    let bits = one_end.min(other_end)..one_end.max(other_end);
    let cleared = Own & Number(!(low_bits(bits.end) ^ low_bits(bits.start)));
    let part = field(it, extract, vec![Own], bits.clone())?;
    field(it, Op::BitFieldInsert, vec![cleared, part], bits)
}
