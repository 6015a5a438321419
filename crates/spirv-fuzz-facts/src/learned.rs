//! What runs on one set of inputs have shown of values.
//!
//! Such a fact is about each execution of a definition. It stays true while steps only make that run
//! less often, so a step that makes one run where it did not must have it forgotten.

use std::sync::Arc;

use spirv_fuzz_proto::{FactLearned, ValueRange};
use spirv_ir::{Id, Module, NumericKind};

use crate::{Facts, IdSet};

/// The values from `low` up to `high`. It wraps round if `low` is the greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Range {
    /// The bits of the first value.
    pub low: u64,
    /// The bits of the last value.
    pub high: u64,
    /// 1 for a boolean.
    pub width: u32,
}

impl Range {
    /// The value with all bits set.
    pub fn mask(self) -> u64 {
        u64::MAX >> (64 - self.width)
    }

    /// Whether the value with these bits is one of them.
    pub fn contains(self, bits: u64) -> bool {
        let above_low = |value: u64| value.wrapping_sub(self.low) & self.mask();
        above_low(bits) <= above_low(self.high)
    }

    /// Whether `low` is the least and `high` the greatest, read as signed or as unsigned.
    pub fn is_ordered(self, is_signed: bool) -> bool {
        let sign = u64::from(is_signed) << (self.width - 1);
        self.low ^ sign <= self.high ^ sign
    }

    /// The value, if there is just one.
    pub fn only(self) -> Option<u64> {
        (self.low == self.high).then_some(self.low)
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Learned {
    /// By ascending id.
    ranges: Arc<[(Id, Range)]>,
    uniform: Arc<IdSet>,
    forgotten: IdSet,
}

impl Facts {
    /// Takes on what was learned, in the place of anything learned before. What does not fit the
    /// module is passed over.
    pub fn add_learned(&mut self, ir: &Module, learned: &FactLearned) {
        for &label in &learned.dead_block_id {
            self.add_dead_block(ir, Id(label));
        }
        let mut ranges: Vec<(Id, Range)> =
            learned.range.iter().filter_map(|found| fitting_range(ir, found)).collect();
        ranges.sort_by_key(|&(id, _)| id);
        let mut uniform = IdSet::default();
        for &id in Id::slice(&learned.uniform_id) {
            uniform.insert_if(width_of(ir, id).is_some(), id);
        }
        self.learned =
            Learned { ranges: ranges.into(), uniform: uniform.into(), ..Learned::default() };
    }

    /// The range that an integer or boolean stays in. It is defined if it has one.
    pub fn learned_range(&self, id: Id) -> Option<Range> {
        let Learned { ranges, forgotten, .. } = &self.learned;
        let position = ranges.binary_search_by_key(&id, |entry| entry.0).ok()?;
        (!forgotten.contains(id)).then_some(ranges[position].1)
    }

    /// The ids that have had a range, deleted and forgotten ones included.
    pub fn learned_ids(&self) -> impl ExactSizeIterator<Item = Id> + '_ {
        self.learned.ranges.iter().map(|entry| entry.0)
    }

    /// Whether all invocations compute a value alike, wherever they all compute it.
    pub fn is_learned_uniform(&self, id: Id) -> bool {
        self.learned.uniform.contains(id) && !self.learned.forgotten.contains(id)
    }

    /// Drops what was learned of a value.
    pub fn forget(&mut self, id: Id) {
        let is_known = self.learned_range(id).is_some() || self.is_learned_uniform(id);
        self.learned.forgotten.insert_if(is_known, id);
    }
}

/// `None` unless it is of an integer or boolean that is wide enough for both ends.
fn fitting_range(ir: &Module, found: &ValueRange) -> Option<(Id, Range)> {
    let id = Id(found.value_id);
    let range = Range { low: found.low, high: found.high, width: width_of(ir, id)? };
    (range.low.max(range.high) <= range.mask()).then_some((id, range))
}

/// The width of a value that something can be learned of: an integer or boolean scalar.
pub fn width_of(ir: &Module, id: Id) -> Option<u32> {
    let number = ir.value_numeric(id).filter(|number| number.count == 1)?;
    match number.kind {
        NumericKind::Bool => Some(1),
        NumericKind::Int => [8, 16, 32, 64].contains(&number.width).then_some(number.width),
        _ => None,
    }
}
