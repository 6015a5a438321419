//! Adds a branch that is never taken to the merge block of an enclosing selection, switch or loop.

use spirv_fuzz_proto::steps::AddDeadBreak;

use super::dead_edge::DeadEdge;
use crate::prelude::*;

/// The merge blocks that a block may break to, each with its header.
pub fn break_targets(ir: &Module, from: Block) -> impl Iterator<Item = (Block, Block)> + '_ {
    let headers = if ir.is_loop_header(from) {
        [Some(from), None]
    } else {
        let nearest_loop = ir.containing_loop(from);
        [
            ir.containing_construct(from).filter(|&header| Some(header) != nearest_loop),
            nearest_loop.filter(|&header| can_leave_loop(ir, from, header)),
        ]
    };
    headers.into_iter().flatten().filter_map(|header| Some((ir.merge_block(header)?, header)))
}

/// Of a continue construct, only the back-edge block may leave the loop.
fn can_leave_loop(ir: &Module, from: Block, header: Block) -> bool {
    !ir.in_continue_part(from) || ir.jump_target(from) == Some(header)
}

impl Transformation for AddDeadBreak {
    type Plan = DeadEdge;

    fn check(&self, state: &State) -> Result<DeadEdge, Rejection> {
        let from = state.block(self.from_block)?;
        let to = state.block(self.to_block)?;
        let (_, header) = break_targets(&state.ir, from)
            .find(|target| target.0 == to)
            .ok_or("the block cannot break to there")?;
        DeadEdge::check(state, [from, to, header], self.break_condition_value, &self.phi_id)
    }

    fn hazards(&self, edge: &DeadEdge, state: &State, found: &mut Hazards) {
        edge.hazards(state, found);
    }

    fn apply(&self, edge: DeadEdge, edit: &mut Edit) {
        edge.add(edit);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Case;
    use crate::testing::shapes::*;

    const BYPASS: &str = "the edge would bypass a definition";

    fn add(case: &Case, from: &str, phi_ids: &str) -> AddDeadBreak {
        let from_block = case.id(from);
        let to_block = case.id("merge");
        AddDeadBreak {
            from_block,
            to_block,
            break_condition_value: true,
            phi_id: case.ids(phi_ids),
        }
    }

    #[test]
    fn phis_gain_a_pair() {
        let mut case = fill(LOOP, &["merge: %x = OpPhi %int %int_1 %more"]);
        case.rejects(add(&case, "body", ""), "a phi has no value for the edge");
        case.rejects(add(&case, "body", "x"), "the value is not available there");
        case.rejects(add(&case, "body", "main"), "the value is not available there");
        case.rejects(add(&case, "body", "true"), "the value does not fit the phi");
        case.rejects(add(&case, "more", "int_2"), "the block does not end in a jump");
        case.applies("example", add(&case, "body", "int_2"));
    }

    #[test]
    fn only_the_back_edge_leaves_a_continue_construct() {
        for text in [LOOP, &broken_loop()] {
            let mut case = fill(text, &[]);
            case.rejects(add(&case, "continue", ""), "the block cannot break to there");
            case.rejects(add(&case, "entry", ""), "the block cannot break to there");
            case.step(add(&case, "latch", ""));
            case.step(add(&case, "header", ""));
        }
    }

    #[test]
    fn labels_may_be_equal_only_in_old_modules() {
        let mut case = fill(DIAMOND, &[]);
        case.rejects(add(&case, "then", "int_1"), "the edge exists, so it takes no phi values");
        case.applies("equal_labels", add(&case, "then", ""));
        for modern in ["top: Version: 1.6", MAXIMAL_RECONVERGENCE] {
            let case = fill(DIAMOND, &[modern]);
            case.rejects(add(&case, "then", ""), "the two labels of a branch must differ");
        }
    }

    #[test]
    fn definitions_keep_dominating_their_uses() {
        let define = "more: %x = OpCopyObject %int %int_1";
        let case = fill(LOOP, &[define, "merge: %y = OpCopyObject %int %x"]);
        case.rejects(add(&case, "body", ""), BYPASS);
        let mut case = fill(LOOP, &[define, "latch: %y = OpCopyObject %int %x"]);
        case.step(add(&case, "body", ""));
        let case = fill(
            &broken_loop(),
            &[
                "latch: %x = OpCopyObject %int %int_1",
                "header: %y = OpPhi %int %int_1 %entry %x %latch",
            ],
        );
        case.rejects(add(&case, "body", ""), BYPASS);
    }

    #[test]
    fn a_use_that_the_target_leads_to_without_dominating_it() {
        let nested = "
        %entry = OpLabel; OpBranch %header
        %header = OpLabel; OpLoopMerge %exit %continue None; OpBranch %body
        %body = OpLabel; OpSelectionMerge %merge None; OpBranchConditional %true %then %else
        %else = OpLabel; OpReturn
        %then = OpLabel; OpBranch %more
        %more = OpLabel; %x = OpCopyObject %int %int_1; OpBranchConditional %true %exit %merge
        %merge = OpLabel; OpBranch %continue
        %continue = OpLabel; OpBranchConditional %true %header %exit
        %exit = OpLabel; %y = OpCopyObject %int %x; OpReturn";
        let case = fill(nested, &[]);
        case.rejects(add(&case, "then", ""), BYPASS);
        let mut case = fill(
            &nested.replace("OpBranchConditional %true %header %exit", "OpBranch %header"),
            &[],
        );
        case.step(add(&case, "then", ""));
    }

    #[test]
    fn a_pointer_phi_keeps_its_pointers() {
        let pointers =
            "entry: %p = OpAccessChain %cell %a %int_0; %q = OpAccessChain %cell %a %int_2 %int_0";
        let mut case = fill(LOOP, &[BUFFERS, pointers, "merge: %x = OpPhi %cell %p %more"]);
        case.hazard(add(&case, "body", "q"), "a phi would take a new pointer");
        case.step(add(&case, "body", "p"));
    }
}
