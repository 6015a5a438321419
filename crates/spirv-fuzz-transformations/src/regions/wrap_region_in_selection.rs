//! Puts a region inside an if/else whose two targets are the same, so that its condition has no
//! effect.

use rustc_hash::FxHashSet;
use spirv_fuzz_proto::steps::WrapRegionInSelection;
use spirv_ir::spirv::Capability;

use crate::prelude::*;
use crate::rules::Relevance;
use crate::rules::region::{allows_equal_targets, require_span};

pub(crate) struct Wrapping {
    entry: Block,
    condition: Id,
}

/// Whether `entry` can become the header of a selection that merges at `exit`.
pub fn check_wrappable(ir: &Module, entry: Block, exit: Block) -> Result<(), Rejection> {
    require!(allows_equal_targets(ir), "the targets of a branch must differ in this module");
    require!(entry != exit, "the entry is the exit");
    require_span(ir, entry, exit)?;
    require!(
        !ir.is_header(entry) && ir.jump_target(entry).is_some(),
        "the entry does not end in a plain branch"
    );
    require!(ir.header_of_merge(exit).is_none(), "the exit is a merge block already");
    let place = |block: Block| (ir.containing_construct(block), ir.under_continue_construct(block));
    require!(place(entry) == place(exit), "the entry and the exit are in different constructs");
    require!(
        !ir.has_capability(Capability::Shader) || can_nest(ir, entry, exit),
        "a branch would leave or enter the new selection"
    );
    Ok(())
}

/// Whether every edge between the two blocks is still structured with a selection around it.
fn can_nest(ir: &Module, entry: Block, exit: Block) -> bool {
    let around = ir.containing_loop(entry);
    let merge_of = |header: Option<Block>| header.and_then(|header| ir.merge_block(header));
    let continue_target = around.and_then(|header| ir.continue_target(header));
    let ways_out = [merge_of(around), continue_target, merge_of(ir.containing_switch(entry))];
    let outer_merge = merge_of(ir.containing_construct(entry));
    let mut pending = vec![entry];
    let mut inside = FxHashSet::from_iter([entry]);
    while let Some(block) = pending.pop() {
        let declared = ir.merge_block(block).into_iter().chain(ir.continue_target(block));
        for next in ir.successors(block).chain(declared) {
            if ways_out.contains(&Some(next)) || next == exit {
                continue;
            }
            if Some(next) == outer_merge || (ir.is_reachable(next) && !ir.dominates(entry, next)) {
                return false;
            }
            pending.extend(inside.insert(next).then_some(next));
        }
    }
    let back_edge = ir.is_loop_header(exit).then(|| ir.back_edge_block(exit)).flatten();
    Some(exit) != continue_target
        && ir.predecessors(exit).into_iter().all(|from| {
            inside.contains(&from) || Some(from) == back_edge || !ir.is_structurally_reachable(from)
        })
}

impl Transformation for WrapRegionInSelection {
    type Plan = Wrapping;

    fn check(&self, state: &State) -> Result<Wrapping, Rejection> {
        let entry = state.block(self.region_entry_block_id)?;
        check_wrappable(&state.ir, entry, state.block(self.region_exit_block_id)?)?;
        let condition = state.bool_constant(self.branch_condition, Relevance::Irrelevant);
        Ok(Wrapping { entry, condition: condition.ok_or("the irrelevant constant is missing")? })
    }

    fn apply(&self, Wrapping { entry, condition }: Wrapping, edit: &mut Edit) {
        let branch = edit.terminator(entry);
        let target = edit.operand(branch, 0);
        let merge = [self.region_exit_block_id, 0];
        edit.insert_statement(Position::Before(branch), Op::SelectionMerge, &merge);
        edit.rewrite(branch, Op::BranchConditional, &[condition.0, target.0, target.0]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Case;

    fn wrap(case: &Case, entry: &str, exit: &str) -> WrapRegionInSelection {
        let region_entry_block_id = case.id(entry);
        let region_exit_block_id = case.id(exit);
        WrapRegionInSelection {
            region_entry_block_id,
            region_exit_block_id,
            branch_condition: true,
        }
    }

    const CHAIN: &str = "; needs %true
        %entry = OpLabel
        OpBranch %middle
        %middle = OpLabel
        OpBranch %exit
        %exit = OpLabel
        OpReturn";

    #[test]
    fn the_entry_becomes_a_header() {
        let case = Case::new(CHAIN);
        case.rejects(wrap(&case, "entry", "exit"), "the irrelevant constant is missing");
        case.clone().irrelevant("true").applies("example", wrap(&case, "entry", "exit"));
    }

    #[test]
    fn equal_targets_are_invalid_from_1_6() {
        let case = Case::new(&format!("; Version: 1.6\n{CHAIN}")).irrelevant("true");
        let reason = "the targets of a branch must differ in this module";
        case.rejects(wrap(&case, "entry", "exit"), reason);
    }

    #[test]
    fn rejections() {
        let case = Case::new(
            "%entry = OpLabel
             OpBranch %header
             %header = OpLabel
             OpLoopMerge %end %continue None
             OpBranch %if
             %if = OpLabel
             OpSelectionMerge %merge None
             OpBranchConditional %false %then %merge
             %then = OpLabel
             OpBranch %skip
             %skip = OpLabel
             OpBranchConditional %false %merge %break
             %break = OpLabel
             OpBranch %end
             %merge = OpLabel
             OpBranch %continue
             %continue = OpLabel
             OpBranch %header
             %end = OpLabel
             OpReturn",
        );
        for (entry, exit, reason) in [
            ("then", "then", "the entry is the exit"),
            ("if", "entry", "the entry does not dominate the exit"),
            ("entry", "merge", "the exit does not post-dominate the entry"),
            ("if", "then", "the entry does not end in a plain branch"),
            ("entry", "end", "the exit is a merge block already"),
            ("entry", "if", "the entry and the exit are in different constructs"),
            ("then", "break", "a branch would leave or enter the new selection"),
        ] {
            case.rejects(wrap(&case, entry, exit), reason);
        }
    }

    #[test]
    fn an_inner_continue_target_is_told_from_its_body_under_an_outer_one() {
        let case = Case::new(
            "%entry = OpLabel
             OpBranch %outer
             %outer = OpLabel
             OpLoopMerge %end %inner None
             OpBranch %inner
             %inner = OpLabel
             OpLoopMerge %back %continue None
             OpBranch %body
             %body = OpLabel
             OpBranch %continue
             %continue = OpLabel
             OpBranchConditional %false %inner %back
             %back = OpLabel
             OpBranchConditional %false %outer %end
             %end = OpLabel
             OpReturn",
        );
        let reason = "a branch would leave or enter the new selection";
        case.rejects(wrap(&case, "body", "continue"), reason);
    }
}
