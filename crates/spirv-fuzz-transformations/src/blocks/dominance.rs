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
