//! Gives a loop a copy of its body, so that each trip does the work of two.

use spirv_fuzz_proto::steps::UnrollLoop;

use super::loops::Loop;
use crate::prelude::*;

impl Transformation for UnrollLoop {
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
        let open = plan.open(edit);
        let first = open.blocks[0];
        let beginning = open.beginning(edit, 1, open.header, first);
        edit.at_end(open.before).branch(open.header);
        edit.redirect(open.header, first, beginning.header);
        edit.at_end(beginning.end).branch_if(beginning.has_more, first, open.end);
    }
}
