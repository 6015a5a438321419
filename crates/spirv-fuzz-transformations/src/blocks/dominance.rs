//! Whether a function stays valid when one edge is added or removed.

use spirv_ir::{Function, TrialDominance};

use crate::prelude::*;
use crate::rules::phis::block_of_use;

/// Whether definitions still dominate their uses once `from` also branches to `to`, which is the
/// reachable merge block or continue target of `header`.
///
/// A block X stops dominating W only by a new path through the edge that avoids X. So X does not
/// dominate `from`, and it does dominate `to`, or W could be reached without it already. Only the
/// definitions in that short stretch of the dominator tree need a look. The order of blocks stays
/// right, because no block gains a dominator.
pub(super) fn survives_new_edge(ir: &Module, from: Block, to: Block, header: Block) -> bool {
    let function = ir.function_of(from);
    let mut trial: Option<TrialDominance<'_>> = None;
    let mut still_dominates = |home: Block, user: Block| {
        if home == user || !ir.is_reachable(user) {
            return true;
        }
        if ir.dominates(to, user) {
            return false;
        }
        // From `to`, the only way back into the construct is through its header.
        if is_inside(ir, user, header) {
            return true;
        }
        let trial = trial.get_or_insert_with(|| {
            let successors: Vec<Block> = ir.successors(from).chain([to]).collect();
            ir.dominance_with(function, &[(from, &successors)])
        });
        trial.dominates(home, user)
    };
    let mut bypassed = ir
        .strict_dominators(to)
        .take_while(|&above| ir.is_reachable(from) && !ir.dominates(above, from));
    bypassed.all(|home| {
        let uses = ir.insts(home).flat_map(|inst| ir.plain_uses(ir.result(inst)));
        let mut users = uses.filter_map(|found| block_of_use(ir, found));
        users.all(|user| still_dominates(home, user))
    }) && !has_stranded_phi_value(ir, function, |block| ir.is_reachable(block))
}

/// Whether the function stays valid once `from` no longer jumps to `to`. Blocks only gain
/// dominators, so definitions are safe, but a new dominator may be laid out too late.
pub(super) fn survives_lost_edge(ir: &Module, from: Block, to: Block) -> bool {
    let function = ir.function_of(from);
    let is_detour =
        matches!(*ir.predecessors(from), [only] if ir.successors(only).any(|next| next == to));
    if is_detour || !ir.is_reachable(from) {
        return !has_stranded_phi_value(ir, function, |block| ir.is_reachable(block));
    }
    let trial = ir.dominance_with(function, &[(from, &[])]);
    let follows_dominator = |block: Block| {
        trial
            .immediate_dominator(block)
            .is_none_or(|above| ir.block_rank(above) < ir.block_rank(block))
    };
    ir.blocks(function).all(follows_dominator)
        && !has_stranded_phi_value(ir, function, |block| trial.is_reachable(block))
}

fn is_inside(ir: &Module, block: Block, header: Block) -> bool {
    std::iter::successors(Some(block), |&block| ir.containing_construct(block))
        .any(|around| around == header)
}

/// Whether a reachable phi takes a value defined in a block from an unreachable parent. That is
/// valid, but stored sequences count on no edge being added or removed in such a function.
fn has_stranded_phi_value(
    ir: &Module,
    function: Function,
    is_reachable: impl Fn(Block) -> bool,
) -> bool {
    ir.blocks(function).filter(|&block| !is_reachable(block)).any(|parent| {
        let phis = ir.successors(parent).filter(|&to| is_reachable(to)).flat_map(|to| ir.phis(to));
        let mut values = phis.filter_map(|phi| ir.phi_value(phi, parent));
        values.any(|value| ir.defining_block(value).is_some())
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::blocks::{break_targets, continued_loop};
    use crate::testing::shapes::fill;

    /// A selection in a switch in a loop, where every exit has a block that only some paths pass.
    const NESTED: &str = "
        %entry = OpLabel; OpBranch %header
        %header = OpLabel; OpLoopMerge %exit %continue None; OpBranch %body
        %body = OpLabel; OpBranch %switch
        %switch = OpLabel; OpSelectionMerge %after None; OpSwitch %int_1 %case
        %case = OpLabel; OpBranch %if
        %if = OpLabel; OpSelectionMerge %merge None; OpBranchConditional %true %then %else
        %else = OpLabel; OpBranch %return
        %return = OpLabel; OpReturn
        %then = OpLabel; OpBranch %breaks
        %breaks = OpLabel; OpBranchConditional %true %exit %continues
        %continues = OpLabel; OpBranchConditional %true %continue %merge
        %merge = OpLabel; OpBranch %after
        %after = OpLabel; OpBranch %continue
        %continue = OpLabel; OpBranch %latch
        %latch = OpLabel; LATCH
        %exit = OpLabel; OpBranch %last
        %last = OpLabel; OpReturn";

    #[test]
    fn the_local_answer_is_that_of_a_new_tree() {
        let mut answers = [0; 2];
        for latch in ["OpBranch %header", "OpBranchConditional %true %header %exit"] {
            let case = fill(&NESTED.replace("LATCH", latch), &[]);
            let ir = &case.state.ir;
            let int = Id(case.id("int"));
            let one = case.id("int_1");
            let function = ir.functions().next().unwrap();
            let pairs = ir
                .blocks(function)
                .flat_map(|user| ir.strict_dominators(user).map(move |home| (home, user)));
            for (home, user) in pairs {
                let mut ir = ir.clone();
                ir.insert(Position::Start(home), Op::CopyObject, int, Id(100), &[one]);
                ir.insert(Position::Start(user), Op::CopyObject, int, Id(101), &[100]);
                for from in ir.blocks(function) {
                    let Some(next) = ir.jump_target(from) else { continue };
                    for (to, header) in break_targets(&ir, from).chain(continued_loop(&ir, from)) {
                        let holds = ir
                            .dominance_with(function, &[(from, &[next, to])])
                            .dominates(home, user);
                        assert_eq!(survives_new_edge(&ir, from, to, header), holds);
                        answers[usize::from(holds)] += 1;
                    }
                }
            }
        }
        assert!(answers.iter().all(|&count| count > 100), "{answers:?}");
    }
}
