//! Appends a block to its only predecessor, which always jumps to it.

use spirv_fuzz_proto::steps::MergeBlocks;

use crate::prelude::*;

pub(crate) struct Pair {
    first: Block,
    second: Block,
}

impl Transformation for MergeBlocks {
    type Plan = Pair;

    fn check(&self, state: &State) -> Result<Pair, Rejection> {
        let ir = &state.ir;
        let second = state.block(self.block_id)?;
        let first = match *ir.predecessors(second) {
            [only] if ir.jump_target(only).is_some() => only,
            _ => return Err("the block is not reached by just one jump".into()),
        };
        if ir.is_loop_header(first) && ir.merge_block(first) != Some(second) {
            let end = ir.op(ir.terminator(second));
            require!(
                !ir.is_header(second) && matches!(end, Op::Branch | Op::BranchConditional),
                "a loop header cannot end as the block does"
            );
        }
        if ir.is_merge_or_continue(second) {
            require!(
                ir.header_of_merge(first).is_none() && !is_case(ir, first),
                "the roles of the blocks cannot be combined"
            );
            require!(
                ir.header_of_merge(second).is_none()
                    || !ir.has_extension("SPV_KHR_maximal_reconvergence"),
                "maximal reconvergence fixes the merge block"
            );
        }
        require!(ir.is_reachable(first), "the block is unreachable");
        Ok(Pair { first, second })
    }

    fn hazards(&self, &Pair { first, second }: &Pair, state: &State, found: &mut Hazards) {
        let ir = &state.ir;
        let decorates_value = |phi: Inst| {
            let value = ir.operand(phi, 0);
            ir.decorations(ir.result(phi)).any(|own| ir.decorations(value).all(|has| has != own))
        };
        found.flag(ir.phis(second).any(decorates_value), "a value would get a phi's decoration");
        // Invocations that jump straight from a loop header have had no chance to part.
        let reconverges = ir.is_merge_or_continue(second) && !ir.is_loop_header(first);
        found.flag(
            reconverges && state.any_convergent(ir.insts(first)),
            "a convergent instruction would move past a reconvergence point",
        );
    }

    fn apply(&self, Pair { first, second }: Pair, edit: &mut Edit) {
        let loop_merge = edit.merge_inst(first);
        let ends_loop = edit.merge_block(first) == Some(second);
        let jump = edit.terminator(first);
        edit.remove(jump);
        for inst in edit.insts(second).collect::<Vec<Inst>>() {
            if edit.op(inst) == Op::Phi {
                let (result, value) = (edit.result(inst), edit.operand(inst, 0));
                edit.replace_uses(result, value);
                edit.remove(inst);
            } else {
                edit.move_inst(inst, Position::End(first));
            }
        }
        match loop_merge {
            Some(merge) if ends_loop => edit.remove(merge),
            Some(merge) => move_to_end(edit, merge, first),
            None => {}
        }
        let (old, new) = (edit.label(second), edit.label(first));
        edit.replace_uses(old, new);
        edit.remove_block(second);
    }
}

/// Whether the switch around a block branches to it.
fn is_case(ir: &Module, block: Block) -> bool {
    ir.containing_switch(block).is_some_and(|switch| ir.successors(switch).any(|to| to == block))
}

/// No line or scope may stand between a merge instruction and the terminator.
fn move_to_end(edit: &mut Edit, merge: Inst, block: Block) {
    let end = edit.terminator(block);
    if edit.has_line(end) {
        edit.move_line(end, merge);
    }
    edit.clear_scope(end);
    edit.move_inst(merge, Position::Before(end));
}
