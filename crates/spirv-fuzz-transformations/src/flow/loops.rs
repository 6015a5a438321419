//! A loop in the one shape that peeling, splitting, unrolling and rotating start from.

use rustc_hash::FxHashSet;
use spirv_ir::BlockPosition;
use spirv_ir::spirv::{LoopControl, StorageClass};

use super::body::{Body, copy, gather, last_of};
use super::counting::{constant_bool, count_to};
use crate::prelude::*;
use crate::storage::{demote_phis, require_demotable};

pub(crate) struct Loop {
    /// In layout order, so the header comes first.
    pub(super) blocks: Vec<Block>,
    pub(super) latch: Block,
    pub(super) merge: Block,
    pub(super) body: Body,
}

/// No value goes round it or out of it but through a variable.
pub(super) struct OpenLoop {
    /// It has no terminator.
    pub before: Block,
    /// It holds only its merge instruction and a branch to the first of `blocks`.
    pub header: Block,
    pub blocks: Vec<Block>,
    pub latch: Block,
    /// The merge block. It only branches to `after`.
    pub end: Block,
    pub after: Block,
}

/// A copy of a loop that makes only its first few trips.
pub(super) struct Beginning {
    pub header: Block,
    /// Its merge block, which has no terminator.
    pub end: Block,
    /// Whether the loop would have gone on.
    pub has_more: Id,
}

impl Loop {
    pub(super) fn new(state: &State, header: u32) -> Result<Loop, Rejection> {
        let ir = &state.ir;
        let found = Loop::find(ir, state.block(header)?).ok_or("the block heads no plain loop")?;
        found.body.require_copyable(ir)?;
        found.body.require_spillable(state)?;
        require_demotable(state, &[found.blocks[0], found.merge])?;
        Ok(found)
    }

    /// `None` if any of it is unreachable, or is entered from an unreachable block.
    fn find(ir: &Module, header: Block) -> Option<Loop> {
        let merge = ir.merge_block(header)?;
        let continue_target = ir.continue_target(header)?;
        let latch = ir.back_edge_block(header)?;
        let later = std::iter::successors(Some(header), |&block| ir.next_block(block));
        let blocks: Vec<Block> = later
            .filter(|&block| ir.dominates(header, block) && !ir.dominates(merge, block))
            .collect();
        let members: FxHashSet<Block> = blocks.iter().copied().collect();
        let is_entered_from_inside =
            |block: Block| ir.predecessors(block).iter().all(|from| members.contains(from));
        let is_closed = |&block: &Block| {
            let mut named =
                ir.successors(block).chain(ir.merge_block(block)).chain(ir.continue_target(block));
            named.all(|other| other == merge || members.contains(&other))
                && (block == header || is_entered_from_inside(block))
        };
        let is_plain = ir.is_reachable(merge)
            && members.contains(&latch)
            && ir.op(ir.terminator(latch)) != Op::Switch
            && (continue_target != header || latch == header)
            && is_entered_from_inside(merge)
            && blocks.iter().all(is_closed);
        is_plain.then(|| Loop { body: Body::of(ir, &blocks), blocks, latch, merge })
    }

    /// The old header stays where it is as `before`, as other constructs may name it.
    pub(super) fn open(&self, edit: &mut Edit) -> OpenLoop {
        let before = self.blocks[0];
        let after = self.merge;
        let merge_inst = edit.last_insertion_point(before);
        demote_phis(edit, &[before, after]);
        let first = edit.split_before(edit.first_inst(before));
        edit.remove_terminator(before);
        let moved = |block: Block| if block == before { first } else { block };
        let blocks: Vec<Block> = self.blocks.iter().copied().map(moved).collect();
        let continue_target = edit.block(edit.operand(merge_inst, 1)).map_or(first, moved);
        let hints = lasting_hints(edit, merge_inst);
        edit.remove(merge_inst);
        gather(edit, before, &blocks);

        let mut code = edit.code();
        let header = code.add_block(BlockPosition::After(before));
        let end = code.add_block(BlockPosition::After(last_of(&blocks)));
        code.go_to_end(header).loop_merge(end, continue_target, hints);
        code.branch(first);
        code.go_to_end(end).branch(after);
        let latch = moved(self.latch);
        edit.redirect(latch, before, header);
        for &block in &blocks {
            edit.redirect(block, after, end);
        }
        Body::of(edit, &blocks).spill(edit);
        OpenLoop { before, header, blocks, latch, end, after }
    }
}

/// The hints of an `OpLoopMerge` that still hold. The others are promises about the number of trips.
fn lasting_hints(ir: &Module, merge_inst: Inst) -> u32 {
    let control = ir.operand(merge_inst, 2).0;
    control & (LoopControl::UNROLL | LoopControl::DONT_UNROLL).bits()
}

impl OpenLoop {
    /// Adds the copy in front of the block `place`. It is to be entered from `from`.
    pub(super) fn beginning(
        &self,
        edit: &mut Edit,
        trips: u32,
        from: Block,
        place: Block,
    ) -> Beginning {
        let originals = [&[self.header], &self.blocks[..], &[self.end]].concat();
        let copies = copy(edit, &originals, place);
        let header = copies[0];
        let end = last_of(&copies);
        let latch_position = originals.iter().position(|&own| own == self.latch);
        let latch = copies[latch_position.expect("the latch is in the loop")];
        edit.remove_terminator(end);

        let mut code = edit.before(edit.last_insertion_point(header));
        let ty = code.bool_type();
        let no = constant_bool(&mut code, false);
        // Only the latch sets it, so after a break it is false.
        let more_flag = code.variable(StorageClass::Function, ty, None);
        code.store(more_flag, no);
        let would_repeat = take_condition(&mut code, latch, header);
        code.store(more_flag, would_repeat);
        let repeats = if trips > 1 {
            let is_early = count_to(&mut code, trips, [from, header, latch]);
            code.binary(Op::LogicalAnd, would_repeat, is_early)
        } else {
            no
        };
        code.branch_if(repeats, header, end);
        let has_more = code.go_to_end(end).load(more_flag);
        Beginning { header, end, has_more }
    }

    /// Lets a copy make the first trips, and the loop itself any others.
    pub(super) fn split(&self, edit: &mut Edit, trips: u32) {
        let beginning = self.beginning(edit, trips, self.before, self.header);
        edit.at_end(self.before).branch(beginning.header);
        self.enter_if(edit, beginning.end, beginning.has_more);
    }

    /// Ends a block with a selection that runs the loop or skips it.
    pub(super) fn enter_if(&self, edit: &mut Edit, from: Block, condition: Id) {
        let mut code = edit.code();
        let join = code.add_block(BlockPosition::After(self.end));
        code.go_to_end(join).branch(self.after);
        code.go_to_end(from).selection_merge(join, 0);
        code.branch_if(condition, self.header, join);
        edit.redirect(self.end, self.after, join);
    }
}

/// Removes the branch at the end of a block, and gives whether it would have gone to `target`. The
/// cursor is left there.
pub(super) fn take_condition(code: &mut Code, block: Block, target: Block) -> Id {
    let ir = code.module_mut();
    let terminator = ir.terminator(block);
    let ways = ir.successors(block).collect::<Vec<Block>>();
    let condition = ir.operand(terminator, 0);
    ir.remove(terminator);
    code.go_to_end(block);
    match ways[..] {
        // The condition may be irrelevant, and then it must have just one use.
        [first, second] if first != second => {
            code.unary(if first == target { Op::CopyObject } else { Op::LogicalNot }, condition)
        }
        _ => constant_bool(code, true),
    }
}
