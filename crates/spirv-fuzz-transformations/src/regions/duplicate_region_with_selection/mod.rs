//! Makes a copy of a region of blocks, and an if/else that runs one or the other. Phis join the
//! values that the two compute.

use spirv_fuzz_proto::steps::DuplicateRegionWithSelection;
use spirv_ir::spirv::Capability;
use spirv_ir::{BlockPosition, Contains};

use crate::prelude::*;
use crate::rules::cloning::{Renaming, require_no_use_before};
use crate::rules::images::is_image_or_sampler;
use crate::rules::lists::{IdMap, seconds};
use crate::rules::region::Region;

pub(crate) struct Duplication {
    region: Region,
    predecessor: Block,
    /// The values that get a phi, in layout order.
    joined: Vec<Id>,
    labels: IdMap,
    results: IdMap,
    phis: IdMap,
}

impl Transformation for DuplicateRegionWithSelection {
    type Plan = Duplication;

    fn fresh_ids(&self) -> FreshIds {
        FreshIds::new([self.new_entry_fresh_id, self.merge_label_fresh_id])
            .and_if_needed(seconds(&self.original_label_to_duplicate_label))
            .and_if_needed(seconds(&self.original_id_to_duplicate_id))
            .and_if_needed(seconds(&self.original_id_to_phi_id))
    }

    fn check(&self, state: &State) -> Result<Duplication, Rejection> {
        let ir = &state.ir;
        require!(ir.value_ty(Id(self.condition_id)) == Type::Bool, "the condition is not a bool");
        let entry = state.block(self.entry_block_id)?;
        let exit = state.block(self.exit_block_id)?;
        let [predecessor] = *ir.distinct_predecessors(entry) else {
            return Err("the entry does not have exactly one predecessor".into());
        };
        require!(!ir.is_header(exit), "the exit is a header");
        let region = Region::new(ir, entry, exit)?;
        state.available_value(self.condition_id, ir.terminator(predecessor))?;
        for &block in region.blocks()[1..].iter().filter(|&&block| ir.phis(block).next().is_some())
        {
            require!(
                ir.predecessors(block).into_iter().all(|from| region.contains(from)),
                "a phi of the region has a parent outside it"
            );
        }
        let plan = Duplication {
            joined: joined_values(state, &region)?,
            labels: IdMap::new(&self.original_label_to_duplicate_label),
            results: IdMap::new(&self.original_id_to_duplicate_id),
            phis: IdMap::new(&self.original_id_to_phi_id),
            region,
            predecessor,
        };
        let labels = plan.region.blocks().iter().map(|&block| ir.label(block));
        let mut ids = state.mapped_ids(&plan.labels, labels)?;
        ids.extend(state.mapped_ids(&plan.results, plan.region.results(ir))?);
        ids.extend(state.mapped_ids(&plan.phis, plan.joined.iter().copied())?);
        ids.extend([self.new_entry_fresh_id, self.merge_label_fresh_id]);
        state.require_fresh(ids)?;
        Ok(plan)
    }

    fn hazards(&self, plan: &Duplication, state: &State, found: &mut Hazards) {
        let ir = &state.ir;
        let region = &plan.region;
        let condition = Id(self.condition_id);
        found.flag(
            plan.joined.iter().any(|&id| !is_fit_for_phi(state, id)),
            "Vulkan does not allow a phi of that value",
        );
        if !state.is_dead(region.entry) {
            state.flag_lost_decorations(region.results(ir), found);
            found.flag(
                state.may_diverge_on(condition) && state.any_convergent(region.insts(ir)),
                "a convergent instruction would run in divergent control flow",
            );
            state.flag_new_branch(condition, region.exit, found);
        }
    }

    fn apply(&self, plan: Duplication, edit: &mut Edit) {
        let Region { entry, exit, .. } = plan.region;
        let header = Id(self.new_entry_fresh_id);
        let merge = Id(self.merge_label_fresh_id);
        let entry_label = edit.label(entry);
        let exit_label = edit.label(exit);
        let (copies, phis) = plan.draw_ids(edit);

        let parent = edit.label(plan.predecessor);
        let branch = edit.terminator(plan.predecessor);
        edit.rename_operands(branch, |id| if id == entry_label { header } else { id });
        edit.rename_phi_parent(entry, parent, header);
        let header = edit.add_block(BlockPosition::Before(entry), header);
        let arms = [entry_label, copies.get(entry_label)];
        edit.end_with_selection(header, merge, Id(self.condition_id), arms);

        let terminator = edit.terminator(exit);
        let mut last = exit;
        let mut exit_copy = exit;
        for &block in plan.region.blocks() {
            last = edit.copy_block(block, BlockPosition::After(last), &copies, |i| i != terminator);
            if block == exit {
                exit_copy = last;
            }
        }
        edit.rename_parent_in_successors(exit, exit_label, merge);
        let join = edit.add_block(BlockPosition::After(exit_copy), merge);
        edit.move_inst(terminator, Position::End(join));
        edit.end_with_branch(exit, merge);
        edit.end_with_branch(exit_copy, merge);

        let mut joined = plan.joined;
        joined.sort_by_key(|&id| edit.defining_block(id).map(|home| copies.get(edit.label(home))));
        for id in joined {
            let phi = phis.get(id);
            let ty = edit.type_of(id).unwrap_or_default();
            edit.replace_uses_where(id, phi, |ir, found| {
                !ir.block_of(found.user).is_some_and(|block| plan.region.contains(block))
            });
            let pairs = [id, exit_label, copies.get(id), copies.get(exit_label)];
            edit.value_before(terminator, Op::Phi, ty, phi.0, Id::words(&pairs));
        }
    }
}

impl Duplication {
    /// The ids of the copies and of the phis. Overflow ids are drawn in layout order.
    fn draw_ids(&self, edit: &mut Edit) -> (Renaming, Renaming) {
        let mut copies = Renaming::default();
        let mut phis = Renaming::default();
        let mut joined = self.joined.iter().peekable();
        for &block in self.region.blocks() {
            copies.draw(edit.label(block), &self.labels, edit);
            let results = edit.insts(block).filter_map(|inst| edit.result(inst).non_zero());
            for id in results.collect::<Vec<Id>>() {
                copies.draw(id, &self.results, edit);
                if joined.next_if_eq(&&id).is_some() {
                    phis.draw(id, &self.phis, edit);
                }
            }
        }
        (copies, phis)
    }
}

/// Every value that reaches the exit gets a phi if it can have one, whether or not it is used.
fn joined_values(state: &State, region: &Region) -> Result<Vec<Id>, Rejection> {
    let ir = &state.ir;
    let mut joined = Vec::new();
    for id in region.results(ir).filter(|&id| region.reaches_exit(ir, id)) {
        if ir.type_of(id).is_some_and(|ty| is_joined(state, ty)) && !state.points_into_matrix(id) {
            state.require_movable_decorations(id)?;
            require_no_use_before(ir, id, region.exit, |user| region.is_outside(ir, user))?;
            joined.push(id);
        } else {
            require!(!region.escapes(ir, id), "a value that cannot have a phi is used later");
        }
    }
    Ok(joined)
}

fn is_joined(state: &State, ty: Id) -> bool {
    match state.ir.ty(ty) {
        Type::Pointer(..) => {
            state.ir.has_capability(Capability::VariablePointers) && state.is_phi_safe(ty)
        }
        _ if is_image_or_sampler(&state.ir, ty) => false,
        _ => state.is_phi_safe(ty) || state.ir.type_contains(ty, Contains::OPAQUE),
    }
}

/// The length of a runtime array cannot be asked through a phi.
fn is_fit_for_phi(state: &State, id: Id) -> bool {
    let ir = &state.ir;
    let is_unsized = |(_, pointee)| ir.type_contains(pointee, Contains::RUNTIME_ARRAY);
    ir.type_of(id).is_some_and(|ty| state.is_phi_safe(ty))
        && !ir.value_pointer(id).is_some_and(is_unsized)
}

#[cfg(test)]
mod tests;
