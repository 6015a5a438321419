//! Turns a switch into one `if` for each case. A case that another falls into is taken under that one's
//! condition too. A switch with only a default stays round them all, for the breaks.

use spirv_fuzz_proto::steps::ReplaceSwitchWithBranches;
use spirv_ir::BlockPosition;

use super::body::Body;
use super::counting::constant_bool;
use super::switches::{cases, flag_selector, is_case};
use crate::prelude::*;

const MOST_CASES: usize = 64;

pub(crate) struct Switch {
    header: Block,
    merge: Block,
    /// Each comes right after the one that falls into it.
    arms: Vec<Arm>,
}

struct Arm {
    start: Block,
    /// The blocks that fall into it.
    fallers: Vec<Block>,
    /// The start of the arm that they lie in, if there are any.
    falls_from: Option<Block>,
}

fn switch(ir: &Module, header: Block) -> Option<Switch> {
    let merge = ir.merge_block(header).filter(|_| ir.is_reachable(header))?;
    let mut starts: Vec<Block> = ir.successors(header).collect();
    if ir.op(ir.terminator(header)) != Op::Switch || !(2..=MOST_CASES).contains(&starts.len()) {
        return None;
    }
    starts.sort_by_key(|&start| ir.block_rank(start));
    starts.dedup();
    starts.retain(|&start| start != merge);

    let mut arms = Vec::new();
    for &start in &starts {
        arms.push(plain_arm(ir, header, &starts, start)?);
    }
    let arms = in_falling_order(arms)?;
    (!arms.is_empty()).then_some(Switch { header, merge, arms })
}

/// The arm at one of the `starts`, if it has no phis and at most one other falls into it.
fn plain_arm(ir: &Module, header: Block, starts: &[Block], start: Block) -> Option<Arm> {
    let owner = |block: Block| starts.iter().copied().find(|&own| ir.dominates(own, block));
    let mut fallers = ir.distinct_predecessors(start).to_vec();
    fallers.retain(|&from| from != header && !ir.dominates(start, from));
    let falls_from = fallers.first().and_then(|&from| owner(from));
    let is_plain = !ir.is_merge_or_continue(start)
        && ir.phis(start).next().is_none()
        && fallers.iter().all(|&from| falls_from.is_some() && owner(from) == falls_from);
    is_plain.then_some(Arm { start, fallers, falls_from })
}

/// Puts each arm right after the one that falls into it. `None` if no order does that.
fn in_falling_order(mut waiting: Vec<Arm>) -> Option<Vec<Arm>> {
    let mut ordered: Vec<Arm> = Vec::new();
    while !waiting.is_empty() {
        let last = ordered.last().map(|arm| arm.start);
        let fallen_into = waiting.iter().position(|arm| arm.falls_from == last);
        let independent = waiting.iter().position(|arm| arm.falls_from.is_none());
        let next = fallen_into.or(independent)?;
        ordered.push(waiting.remove(next));
    }
    Some(ordered)
}

impl Transformation for ReplaceSwitchWithBranches {
    type Plan = Switch;

    fn fresh_ids(&self) -> FreshIds {
        self.fresh_ids.into()
    }

    fn check(&self, state: &State) -> Result<Switch, Rejection> {
        let header = state.block(self.header_id)?;
        let selector = state.ir.operand(state.ir.terminator(header), 0);
        let found = switch(&state.ir, header).filter(|_| state.is_integer(selector));
        Ok(found.ok_or("the block heads no plain switch")?)
    }

    fn hazards(&self, plan: &Switch, state: &State, found: &mut Hazards) {
        let ir = &state.ir;
        flag_selector(state, ir.terminator(plan.header), found);
        let is_in_arm = |&block: &Block| {
            ir.dominates(plan.header, block)
                && block != plan.header
                && !ir.dominates(plan.merge, block)
        };
        let blocks: Vec<Block> = ir.blocks(ir.function_of(plan.header)).filter(is_in_arm).collect();
        Body::of(ir, &blocks).flag_convergent(state, found);
    }

    fn apply(&self, Switch { header, merge, arms }: Switch, edit: &mut Edit) {
        let skips_all = edit.successors(header).any(|target| target == merge);
        let last_start = arms.last().map(|arm| arm.start);
        let conditions = conditions(edit, header, &arms);
        let selector = edit.operand(edit.terminator(header), 0);
        edit.remove_terminator(header);

        let mut code = edit.at_end(header);
        let mut test = code.add_block(BlockPosition::After(header));
        code.switch(selector, test, &[]);
        for (arm, condition) in arms.iter().zip(conditions) {
            for &from in &arm.fallers {
                edit.redirect(from, arm.start, test);
            }
            let mut code = edit.at_end(test);
            // A new way to the merge block would undo the dominance of a case over it.
            if !skips_all && Some(arm.start) == last_start {
                code.branch(arm.start);
                return;
            }
            let next = code.add_block(BlockPosition::After(test));
            code.selection_merge(next, 0);
            code.branch_if(condition, arm.start, next);
            test = next;
        }
        edit.at_end(test).branch(merge);
        let old = edit.label(header);
        let new = edit.label(test);
        edit.rename_phi_parent(merge, old, new);
    }
}

/// For each arm, whether control that comes to its test goes in.
fn conditions(edit: &mut Edit, header: Block, arms: &[Arm]) -> Vec<Id> {
    let switch = edit.terminator(header);
    let selector = edit.operand(switch, 0);
    let default = edit.block(edit.operand(switch, 1));
    let cases = cases(edit, switch);
    let mut code = edit.before(edit.last_insertion_point(header));
    let mut tests: Vec<(Id, Block)> = Vec::new();
    for (bits, target) in cases {
        tests.push((is_case(&mut code, selector, bits), target));
    }
    let mut conditions: Vec<Id> = Vec::new();
    for arm in arms {
        let own_tests = tests.iter().filter(|&&(_, target)| target == arm.start);
        let mut ways: Vec<Id> = own_tests.map(|&(test, _)| test).collect();
        if default == Some(arm.start) {
            let is_listed = any(&mut code, tests.iter().map(|&(test, _)| test));
            ways.push(code.unary(Op::LogicalNot, is_listed));
        }
        if arm.falls_from.is_some() {
            ways.extend(conditions.last());
        }
        conditions.push(any(&mut code, ways.into_iter()));
    }
    conditions
}

fn any(code: &mut Code, conditions: impl Iterator<Item = Id>) -> Id {
    let either = conditions.reduce(|first, second| code.binary(Op::LogicalOr, first, second));
    either.unwrap_or_else(|| constant_bool(code, false))
}
