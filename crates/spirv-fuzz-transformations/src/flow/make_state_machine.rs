//! Makes each block of a region a case of a switch in a loop. A branch then only says which comes next.

use spirv_fuzz_proto::steps::MakeStateMachine;
use spirv_ir::BlockPosition;

use super::body::Body;
use super::span::{OpenSpan, Span};
use super::switches::{cases, flag_selector, is_case};
use crate::prelude::*;
use crate::storage::{demote_phis, require_demotable};

/// Every block that runs costs a trip of the loop.
const MOST_BLOCKS: usize = 32;
/// The state that ends the loop.
const END: u32 = 0;

impl Transformation for MakeStateMachine {
    type Plan = Span;

    fn fresh_ids(&self) -> FreshIds {
        self.fresh_ids.into()
    }

    fn check(&self, state: &State) -> Result<Span, Rejection> {
        let ir = &state.ir;
        let span = Span::new(state, self.entry_block_id, self.exit_block_id)?;
        let blocks = span.region.blocks();
        // The multiples of an odd stride do not repeat, even where they wrap round.
        let numbers_differ = self.stride % 2 == 1;
        // Machines in machines would run for long.
        let is_simple = |&block: &Block| {
            !ir.is_loop_header(block) && ir.successors(block).count() <= MOST_BLOCKS
        };
        require!(
            numbers_differ && blocks.len() <= MOST_BLOCKS && blocks.iter().all(is_simple),
            "the region cannot be a state machine"
        );
        span.body.require_copyable(ir)?;
        for &block in blocks {
            Body::new(span.body.insts().filter(|&inst| ir.block_of(inst) == Some(block)))
                .require_spillable(state)?;
        }
        require_demotable(state, &blocks[1..])?;
        Ok(span)
    }

    fn hazards(&self, span: &Span, state: &State, found: &mut Hazards) {
        span.body.flag_convergent(state, found);
        for switch in span.body.insts().filter(|&inst| state.ir.op(inst) == Op::Switch) {
            flag_selector(state, switch, found);
        }
    }

    fn apply(&self, span: Span, edit: &mut Edit) {
        demote_phis(edit, &span.region.blocks()[1..]);
        let OpenSpan { before, blocks, after, .. } = span.open(edit);
        // No block will dominate another.
        for &block in &blocks {
            Body::of(edit, &[block]).spill(edit);
        }
        let numbers = (1..).map(|position: u32| position.wrapping_mul(self.stride));
        let states: Vec<(u64, Block)> =
            numbers.map(u64::from).zip(blocks.iter().copied()).collect();

        let mut code = edit.at_end(before);
        let header = code.add_block(BlockPosition::Before(blocks[0]));
        let dispatch = code.add_block(BlockPosition::Before(blocks[0]));
        let join = code.add_block(BlockPosition::Before(after));
        let latch = code.add_block(BlockPosition::Before(after));
        let end = code.uint(END);
        let start = code.uint(self.stride);
        let ty = code.int_type(32, false);
        code.branch(header);
        let state = code.go_to_end(header).phi(ty, &[(start, before)]);
        code.loop_merge(after, latch, 0);
        code.branch(dispatch);
        code.go_to_end(dispatch).selection_merge(join, 0);
        code.switch(state, join, &states);

        let mut incoming = vec![(end, dispatch)];
        for &block in &blocks {
            let next = end_case(&mut code, block, &states, join);
            incoming.push((next, block));
        }
        let next = code.go_to_end(join).phi(ty, &incoming);
        code.branch(latch);
        code.add_to_phi(state, next, latch);
        let goes_on = code.go_to_end(latch).binary(Op::INotEqual, next, end);
        code.branch_if(goes_on, header, after);
    }
}

/// Makes a block go to `join`, and gives the state of the block that it would have gone to.
fn end_case(code: &mut Code, block: Block, states: &[(u64, Block)], join: Block) -> Id {
    let ir = code.module_mut();
    if let Some(merge) = ir.merge_inst(block) {
        ir.remove(merge);
    }
    let terminator = ir.terminator(block);
    let op = ir.op(terminator);
    let chooser = ir.operand(terminator, 0);
    let targets: Vec<Block> = ir.successors(block).collect();
    let cases = if op == Op::Switch { cases(ir, terminator) } else { Vec::new() };
    ir.remove(terminator);

    code.go_to_end(block);
    let state_of = |code: &mut Code, target: Block| {
        let found = states.iter().find(|&&(_, own)| own == target);
        code.uint(found.map_or(END, |&(number, _)| number as u32))
    };
    let mut next = state_of(code, targets[0]);
    if op == Op::BranchConditional {
        let otherwise = state_of(code, targets[1]);
        next = code.select(chooser, next, otherwise);
    }
    for (bits, target) in cases {
        let is_it = is_case(code, chooser, bits);
        let own = state_of(code, target);
        next = code.select(is_it, own, next);
    }
    code.branch(join);
    next
}
