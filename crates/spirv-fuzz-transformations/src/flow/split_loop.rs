//! Splits a loop into one that makes its first trips, and one that makes the rest.

use spirv_fuzz_proto::steps::SplitLoop;

use super::loops::Loop;
use crate::prelude::*;

impl Transformation for SplitLoop {
    type Plan = Loop;

    fn fresh_ids(&self) -> FreshIds {
        self.fresh_ids.into()
    }

    fn check(&self, state: &State) -> Result<Loop, Rejection> {
        Loop::new(state, self.header_id)
    }

    fn hazards(&self, plan: &Loop, state: &State, found: &mut Hazards) {
        plan.body.flag_convergent(state, found);
    }

    fn apply(&self, plan: Loop, edit: &mut Edit) {
        plan.open(edit).split(edit, self.trips);
    }
}
