//! A region without what ties its two ends to their places.

use super::body::{Body, gather};
use crate::prelude::*;
use crate::rules::debug::first_movable;
use crate::rules::region::Region;

pub(crate) struct Span {
    pub(super) region: Region,
    /// All but the phis and variables at its start, and the branch at its end.
    pub(super) body: Body,
}

/// A span in blocks of its own.
pub(super) struct OpenSpan {
    /// It has no terminator.
    pub before: Block,
    /// In layout order. Control comes in at the first.
    pub blocks: Vec<Block>,
    /// The one that branches to `after`.
    pub exit: Block,
    /// It follows them, and has no phis.
    pub after: Block,
}

impl Span {
    pub(super) fn new(state: &State, entry: u32, exit: u32) -> Result<Span, Rejection> {
        let ir = &state.ir;
        let entry = state.block(entry)?;
        let exit = state.block(exit)?;
        require!(
            !ir.is_loop_header(entry) && !ir.is_loop_header(exit),
            "a loop header cannot be split"
        );
        let region = Region::new(ir, entry, exit)?;
        let is_closed =
            |&block: &Block| ir.predecessors(block).into_iter().all(|from| region.contains(from));
        require!(
            region.blocks()[1..].iter().all(is_closed),
            "an unreachable block enters the code"
        );
        let start = first_movable(ir, entry);
        let end = ir.last_insertion_point(exit);
        let is_inside = |&inst: &Inst| {
            let is_early = ir.block_of(inst) == Some(entry) && ir.rank(inst) < ir.rank(start);
            let is_late = ir.block_of(inst) == Some(exit) && ir.rank(inst) >= ir.rank(end);
            !is_early && !is_late
        };
        let body = Body::new(region.insts(ir).filter(is_inside));
        Ok(Span { region, body })
    }

    pub(super) fn open(&self, edit: &mut Edit) -> OpenSpan {
        let Region { entry: before, exit, .. } = self.region;
        let first = edit.split_before(first_movable(edit, before));
        let exit = if exit == before { first } else { exit };
        let after = edit.split_before(edit.last_insertion_point(exit));
        let mut blocks = self.region.blocks().to_vec();
        blocks[0] = first;
        gather(edit, before, &[&blocks[..], &[after]].concat());
        edit.remove_terminator(before);
        OpenSpan { before, blocks, exit, after }
    }
}
