//! Fresh ids.

use smallvec::SmallVec;
use spirv_ir::{ID_LIMIT, Id};

use crate::{Rejection, State};

/// The ids that a message offers for new definitions. Overflow ids start above them all.
#[derive(Default)]
pub(crate) struct FreshIds {
    /// The required ids come first.
    ids: SmallVec<[u32; 8]>,
    required: usize,
}

impl FreshIds {
    /// Ids that must all be fresh and distinct, or the step is rejected before `check`.
    pub(crate) fn new(ids: impl IntoIterator<Item = u32>) -> FreshIds {
        let ids: SmallVec<[u32; 8]> = ids.into_iter().collect();
        FreshIds { required: ids.len(), ids }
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

    pub(crate) fn into_all(self) -> impl Iterator<Item = Id> {
        self.ids.into_iter().map(Id)
    }
}

impl<const N: usize> From<[u32; N]> for FreshIds {
    fn from(ids: [u32; N]) -> FreshIds {
        FreshIds::new(ids)
    }
}

impl State {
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
