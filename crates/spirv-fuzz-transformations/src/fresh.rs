//! Fresh ids.

use smallvec::SmallVec;
use spirv_fuzz_facts::Facts;
use spirv_fuzz_proto::IdRange;
use spirv_ir::spirv::Capability;
use spirv_ir::{ID_LIMIT, Id, IdSource, Module};

use crate::{Rejection, State};

/// The longest range of ids that a message may offer.
pub const MOST_IDS: u32 = 1 << 16;

/// The ids that a message offers for new definitions. Overflow ids start above them all.
#[derive(Default)]
pub(crate) struct FreshIds {
    /// The required ids come first.
    ids: SmallVec<[u32; 8]>,
    required: usize,
    /// What an extended kind offers in the place of single ids.
    range: Option<IdRange>,
}

impl FreshIds {
    /// Ids that must all be fresh and distinct, or the step is rejected before `check`.
    pub(crate) fn new(ids: impl IntoIterator<Item = u32>) -> FreshIds {
        let ids: SmallVec<[u32; 8]> = ids.into_iter().collect();
        FreshIds { required: ids.len(), ids, range: None }
    }

    /// Adds ids that are needed only in some modules. `check` must pass those that it will use,
    /// together with the required ones, to [`State::require_fresh`].
    pub(crate) fn and_if_needed(mut self, ids: impl IntoIterator<Item = u32>) -> FreshIds {
        self.ids.extend(ids);
        self
    }

    pub(crate) fn required(&self) -> impl Iterator<Item = u32> + '_ {
        self.ids[..self.required].iter().copied()
    }

    pub(crate) fn range(&self) -> Option<IdRange> {
        self.range
    }

    pub(crate) fn into_all(self) -> impl Iterator<Item = Id> {
        let IdRange { first, count } = self.range.unwrap_or_default();
        self.ids.into_iter().chain(first..first.saturating_add(count.min(MOST_IDS))).map(Id)
    }
}

impl From<Option<IdRange>> for FreshIds {
    fn from(range: Option<IdRange>) -> FreshIds {
        FreshIds { range: Some(range.unwrap_or_default()), ..FreshIds::default() }
    }
}

/// What is left of the range of a step.
#[derive(Default)]
pub(crate) struct Supply {
    next_for_code: u32,
    next_for_declarations: u32,
    end: u32,
}

impl Supply {
    /// The range must have passed [`State::require_range`].
    pub(crate) fn new(IdRange { first, count }: IdRange) -> Supply {
        Supply { next_for_code: first, next_for_declarations: first + 1, end: first + count }
    }
}

/// Gives a builder the ids of a step. Those that the range lacks are overflow ids, or else new ones.
pub(crate) struct StepIds<'a> {
    pub supply: &'a mut Supply,
    pub overflow: &'a mut Option<u32>,
    pub facts: &'a Facts,
}

/// Code and declarations take alternate ids. Whether a type is there already then moves no id of code.
const STRIDE: u32 = 2;

/// The first free id from `next` on, which moves past it.
fn draw(next: &mut u32, end: u32, overflow: &mut Option<u32>, ir: &mut Module) -> Id {
    let found = (*next..end).step_by(STRIDE as usize).find(|&id| !ir.is_defined(Id(id)));
    *next = found.map_or(end, |id| id + STRIDE);
    let id = match found {
        Some(id) => Id(id),
        None => draw_beyond(end, overflow, ir),
    };
    ir.cover(id);
    id
}

/// An id for a step whose range is used up.
fn draw_beyond(end: u32, overflow: &mut Option<u32>, ir: &Module) -> Id {
    let Some(next) = overflow else { return Id(ir.bound().max(end)) };
    let id = Id(*next);
    *next += 1;
    id
}

impl IdSource for StepIds<'_> {
    fn next_id(&mut self, ir: &mut Module) -> Id {
        draw(&mut self.supply.next_for_code, self.supply.end, self.overflow, ir)
    }

    fn next_declaration_id(&mut self, ir: &mut Module) -> Id {
        draw(&mut self.supply.next_for_declarations, self.supply.end, self.overflow, ir)
    }

    /// A later step may put any value in the place of an irrelevant one.
    fn may_share(&self, ir: &Module, constant: Id) -> bool {
        !self.facts.is_irrelevant(ir, constant)
    }
}

impl<const N: usize> From<[u32; N]> for FreshIds {
    fn from(ids: [u32; N]) -> FreshIds {
        FreshIds::new(ids)
    }
}

impl State {
    /// What every extended kind that adds code requires. None needs more than [`MOST_IDS`].
    pub(crate) fn require_range(&self, range: IdRange) -> Result<(), Rejection> {
        let end = range.first.saturating_add(range.count);
        let highest = end.max(self.ir.bound()).max(self.overflow.unwrap_or(0));
        require!(
            range.first > 0 && range.count <= MOST_IDS && highest < ID_LIMIT - MOST_IDS,
            "the range of fresh ids is unfit"
        );
        require!(self.ir.has_capability(Capability::Shader), "the module is no shader");
        Ok(())
    }

    /// Requires ids that can be defined: usable as ids, not defined now, and distinct.
    #[inline]
    pub(crate) fn require_fresh(
        &self,
        ids: impl IntoIterator<Item = u32>,
    ) -> Result<(), Rejection> {
        self.require_fresh_or_unused(ids, [])
    }

    /// As [`Self::require_fresh`] over both lists, but an `unused` id is never defined, so it may
    /// be 0 or beyond the limit.
    pub(crate) fn require_fresh_or_unused(
        &self,
        used: impl IntoIterator<Item = u32>,
        unused: impl IntoIterator<Item = u32>,
    ) -> Result<(), Rejection> {
        let mut ids: SmallVec<[u32; 16]> = used.into_iter().collect();
        require!(ids.iter().all(|id| (1..ID_LIMIT).contains(id)), "a fresh id is 0 or too large");
        ids.extend(unused);
        require!(
            !ids.iter().any(|&id| self.ir.is_defined(Id(id))),
            "a fresh id is already defined"
        );
        ids.sort_unstable();
        require!(ids.is_sorted_by(|a, b| a < b), "the fresh ids are not distinct");
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use spirv_fuzz_proto::steps::AddDebugFunction;

    use super::*;
    use crate::testing::{Case, FIRST_OVERFLOW_ID, IDS};

    #[test]
    fn a_range_that_is_too_short_is_made_up_by_overflow_ids() {
        let mut case = Case::new("").with_overflow_ids();
        let fresh_ids = Some(IdRange { first: 100, count: 3 });
        case.step(AddDebugFunction { function_id: case.id("main"), fresh_ids });
        assert!(
            case.state.ir.is_defined(Id(102)) && case.state.ir.is_defined(Id(FIRST_OVERFLOW_ID))
        );
    }

    #[test]
    fn rejections() {
        let case = Case::new("");
        let step = AddDebugFunction { function_id: case.id("main"), fresh_ids: None };
        case.rejects(step, "the range of fresh ids is unfit");
        let kernel = Case::new(
            "OpCapability Addresses
             OpCapability Kernel
             OpMemoryModel Physical32 OpenCL
             OpEntryPoint Kernel %main \"main\"",
        );
        kernel.rejects(AddDebugFunction { fresh_ids: IDS, ..step }, "the module is no shader");
    }
}
