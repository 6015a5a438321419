//! Puts a region into a loop that runs once, or into a switch with one case.

use spirv_fuzz_proto::steps::WrapRegionInLoop;
use spirv_ir::BlockPosition;
use spirv_ir::spirv::LoopControl;

use super::counting::{constant_bool, count_to};
use super::span::{OpenSpan, Span};
use crate::prelude::*;
use crate::transformation::form;

/// What goes round the region.
#[derive(Clone, Copy)]
pub enum Wrapping {
    /// A loop whose condition is false.
    Once,
    /// A loop that counts to 1, with a hint.
    Counted(LoopControl),
    /// A switch with only a default.
    Switch,
}

/// The forms by name.
pub const FORMS: &[(&str, Wrapping)] = &[
    ("once", Wrapping::Once),
    ("counted", Wrapping::Counted(LoopControl::NONE)),
    ("unrolled", Wrapping::Counted(LoopControl::UNROLL)),
    ("kept", Wrapping::Counted(LoopControl::DONT_UNROLL)),
    ("switch", Wrapping::Switch),
];

impl Transformation for WrapRegionInLoop {
    type Plan = (Span, Wrapping);

    fn fresh_ids(&self) -> FreshIds {
        self.fresh_ids.into()
    }

    fn check(&self, state: &State) -> Result<Self::Plan, Rejection> {
        Ok((Span::new(state, self.entry_block_id, self.exit_block_id)?, form(FORMS, &self.form)?))
    }

    fn apply(&self, (span, wrapping): Self::Plan, edit: &mut Edit) {
        let OpenSpan { before, blocks, exit, after } = span.open(edit);
        let mut code = edit.at_end(before);
        if let Wrapping::Switch = wrapping {
            let selector = code.uint(0);
            code.selection_merge(after, 0);
            return code.switch(selector, blocks[0], &[]);
        }
        let header = code.add_block(BlockPosition::After(before));
        let latch = code.add_block(BlockPosition::Before(after));
        code.branch(header);
        let (goes_on, control) = match wrapping {
            Wrapping::Counted(control) => {
                (count_to(&mut code, 1, [before, header, latch]), control)
            }
            _ => (constant_bool(&mut code, false), LoopControl::NONE),
        };
        code.go_to_end(latch).branch_if(goes_on, header, after);
        code.go_to_end(header).loop_merge(after, latch, control.bits());
        code.branch(blocks[0]);
        edit.redirect(exit, after, latch);
    }
}
