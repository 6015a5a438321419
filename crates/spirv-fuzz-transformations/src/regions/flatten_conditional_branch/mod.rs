//! Runs both arms of an if/else, one after the other. Each instruction with a side effect gets its
//! own guard on the condition, and the phis where the arms met become `OpSelect`.

mod diamond;
mod guard;

use spirv_fuzz_proto::steps::FlattenConditionalBranch;
use spirv_ir::{BlockPosition, Version};

use crate::prelude::*;
pub use diamond::{Diamond, value_type};
use diamond::{is_guarded, vector_size};
use guard::{Guards, offered_ids};

pub(crate) struct Flattening {
    diamond: Diamond,
    guards: Guards,
    /// The condition as a vector, for each size that is used: the size, the type and the id.
    selectors: Vec<(u32, Id, u32)>,
}

/// The vector sizes, each with the id of its selector or 0.
fn offered_selectors(message: &FlattenConditionalBranch) -> [(u32, u32); 3] {
    [
        (2, message.fresh_id_for_bvec2_selector),
        (3, message.fresh_id_for_bvec3_selector),
        (4, message.fresh_id_for_bvec4_selector),
    ]
}

impl Transformation for FlattenConditionalBranch {
    type Plan = Flattening;

    fn fresh_ids(&self) -> FreshIds {
        let selectors = offered_selectors(self).into_iter().map(|(_, id)| id);
        FreshIds::new(selectors.filter(|&id| id != 0))
            .and_if_needed(self.side_effect_wrapper_info.iter().flat_map(offered_ids))
    }

    fn check(&self, state: &State) -> Result<Flattening, Rejection> {
        let ir = &state.ir;
        let diamond = Diamond::new(state, state.block(self.header_block_id)?)?;
        let offered = offered_selectors(self);
        let selector_ids = offered.into_iter().map(|(_, id)| id).filter(|&id| id != 0);
        let guards = Guards::new(state, &diamond, &self.side_effect_wrapper_info, selector_ids)?;
        let mut selectors = Vec::new();
        for (size, id) in offered.into_iter().filter(|&(size, _)| diamond.joins_vector(ir, size)) {
            let is_used = id != 0 && diamond.selected(ir).next().is_some();
            if is_used || ir.version() < Version(1, 4) {
                let ty = ir.bool_type().and_then(|bool| ir.vector_type(bool, size));
                let ty = ty.filter(|_| id != 0).ok_or("a vector selector lacks its id or type")?;
                selectors.extend(is_used.then_some((size, ty, id)));
            }
        }
        // Only its first parent is renamed when an arm comes to follow the other.
        let second = diamond.arms[usize::from(self.true_branch_first)].first();
        let second = second.filter(|_| diamond.arms.iter().all(|arm| !arm.is_empty()));
        require!(
            second.is_none_or(|&start| {
                ir.phis(start).all(|phi| ir.operand(phi, 1).0 == self.header_block_id)
            }),
            "an unreachable block enters an arm"
        );
        Ok(Flattening { diamond, guards, selectors })
    }

    fn hazards(&self, plan: &Flattening, state: &State, found: &mut Hazards) {
        plan.diamond.hazards(state, found);
        let guarded = plan.diamond.guarded(&state.ir);
        for value in guarded.filter_map(|inst| plan.guards.stand_in(&state.ir, inst)) {
            state.flag_new_mention(value, plan.diamond.header, found);
        }
    }

    fn apply(&self, plan: Flattening, edit: &mut Edit) {
        let Flattening { diamond, guards, selectors } = plan;
        for inst in diamond.insts(edit).collect::<Vec<Inst>>() {
            edit.forget(edit.result(inst));
        }
        select_at_join(&diamond, &selectors, edit);
        let order = [self.true_branch_first, !self.true_branch_first];
        let arm = |when: bool| diamond.arms[usize::from(!when)].as_slice();
        chain_arms(&diamond, order.map(arm), edit);
        // The second arm draws its overflow ids first.
        for when in order.into_iter().rev() {
            for &block in arm(when) {
                let guarded = edit.insts(block).filter(|&inst| is_guarded(edit, inst));
                for (count, inst) in guarded.collect::<Vec<Inst>>().into_iter().enumerate() {
                    let added = guards.build(inst, diamond.condition, when, edit);
                    // Stored sequences expect that later guards are not known to be dead.
                    if count == 0 {
                        added.into_iter().for_each(|new| edit.inherit_deadness(new, block));
                    }
                }
            }
        }
    }
}

fn select_at_join(diamond: &Diamond, selectors: &[(u32, Id, u32)], edit: &mut Edit) {
    for phi in diamond.selected(edit).collect::<Vec<Inst>>() {
        let [if_true, if_false] = diamond.choices(edit, phi);
        let vector = selectors.iter().find(|selector| Some(selector.0) == vector_size(edit, phi));
        let selector = vector.map_or(diamond.condition.0, |selector| selector.2);
        edit.rewrite(phi, Op::Select, &[selector, if_true.0, if_false.0]);
    }
    for &(size, ty, id) in selectors {
        let copies = &[diamond.condition.0; 4][..size as usize];
        edit.insert(Position::Start(diamond.join), Op::CompositeConstruct, ty, Id(id), copies);
    }
}

/// Makes the header, the first arm and the second arm follow each other, in layout and in flow.
fn chain_arms(diamond: &Diamond, [first, second]: [&[Block]; 2], edit: &mut Edit) {
    let mut last = diamond.header;
    for &block in first.iter().chain(second) {
        edit.move_block(block, BlockPosition::After(last));
        last = block;
    }
    let start = edit.label(*first.first().or(second.first()).unwrap_or(&diamond.join));
    let merge = edit.last_insertion_point(diamond.header);
    edit.remove(merge);
    edit.remove_terminator(diamond.header);
    edit.end_with_branch(diamond.header, start);
    if let Some((&end, &next)) = first.last().zip(second.first()) {
        let branch = edit.terminator(end);
        let target = edit.label(next);
        edit.set_operand(branch, 0, target.0);
        let old = edit.label(diamond.header);
        let new = edit.label(end);
        edit.rename_phi_parent(next, old, new);
    }
}

#[cfg(test)]
mod tests;
