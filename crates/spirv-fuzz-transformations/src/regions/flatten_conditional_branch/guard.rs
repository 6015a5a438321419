//! Guards: a selection around one instruction, on the condition of its former arm.

use rustc_hash::FxHashMap;
use spirv_fuzz_proto::SideEffectWrapperInfo;
use spirv_ir::BlockPosition;

use super::diamond::{Diamond, value_type};
use crate::prelude::*;
use crate::rules::Relevance;

/// The entries of a message that count: the first for each instruction.
pub(super) struct Guards(FxHashMap<Inst, SideEffectWrapperInfo>);

/// The fresh ids of an entry. An instruction without a value needs only the first two.
pub(super) fn offered_ids(info: &SideEffectWrapperInfo) -> [u32; 5] {
    [
        info.merge_block_id,
        info.execute_block_id,
        info.actual_result_id,
        info.alternative_block_id,
        info.placeholder_result_id,
    ]
}

impl Guards {
    /// Checks the entries. Their ids must be fresh, and distinct from `other_ids` too.
    pub(super) fn new(
        state: &State,
        diamond: &Diamond,
        entries: &[SideEffectWrapperInfo],
        other_ids: impl Iterator<Item = u32>,
    ) -> Result<Guards, Rejection> {
        let ir = &state.ir;
        let mut guards = FxHashMap::default();
        let mut ids = Vec::from_iter(other_ids);
        for info in entries {
            let Ok((inst, block)) = state.resolve(&info.instruction) else { continue };
            if guards.contains_key(&inst) {
                continue;
            }
            guards.insert(inst, *info);
            let ty = value_type(ir, inst);
            ids.extend(&offered_ids(info)[..if ty.is_some() { 5 } else { 2 }]);
            if let Some(ty) = ty {
                let offered = state.available_value(info.value_to_copy_id, inst)?;
                require!(offered == ty, "a placeholder has the wrong type");
                state.require_mentionable(Id(info.value_to_copy_id), block)?;
            }
        }
        state.require_fresh(ids)?;
        for inst in diamond.guarded(ir).filter(|inst| !guards.contains_key(inst)) {
            state.require_overflow_ids()?;
            require!(
                !state.holds_logical_pointer(ir.result_type(inst)),
                "a pointer has no placeholder"
            );
        }
        Ok(Guards(guards))
    }

    /// The value that stands in for the result of an instruction, if its entry names one.
    pub(super) fn stand_in(&self, ir: &Module, inst: Inst) -> Option<Id> {
        value_type(ir, inst).and(self.0.get(&inst)).map(|info| Id(info.value_to_copy_id))
    }

    /// Makes `inst` run only if `condition` equals `when`, and gives the new blocks.
    pub(super) fn build(
        &self,
        inst: Inst,
        condition: Id,
        when: bool,
        edit: &mut Edit,
    ) -> Vec<Block> {
        let place = edit.block_of(inst).zip(edit.next(inst));
        let (block, next) = place.expect("a guarded instruction is no terminator");
        let ty = value_type(edit, inst);
        let info = self.0.get(&inst).copied().unwrap_or_else(|| overflow_entry(ty, edit));
        let [merge, execute, actual, alternative, placeholder] = offered_ids(&info).map(Id);

        let execute_block = edit.split_block(inst, execute);
        let merge_block = edit.split_block(next, merge);
        let skip = if ty.is_some() { alternative } else { merge };
        edit.remove_terminator(block);
        let targets = if when { [execute, skip] } else { [skip, execute] };
        edit.end_with_selection(block, merge, condition, targets);
        let mut added = vec![execute_block, merge_block];

        if let Some(ty) = ty {
            let other = edit.add_block(BlockPosition::After(execute_block), alternative);
            let at = Position::End(other);
            match info.value_to_copy_id {
                0 => edit.insert(at, Op::Undef, ty, placeholder, &[]),
                value => edit.insert(at, Op::CopyObject, ty, placeholder, &[value]),
            };
            edit.end_with_branch(other, merge);
            edit.mark_irrelevant(placeholder);
            let original = edit.result(inst);
            edit.set_result(inst, actual);
            let pairs = [actual, execute, placeholder, alternative];
            edit.value_before(next, Op::Phi, ty, original.0, Id::words(&pairs));
            added.push(other);
        }
        added
    }
}

fn overflow_entry(ty: Option<Id>, edit: &mut Edit) -> SideEffectWrapperInfo {
    let mut info = SideEffectWrapperInfo {
        merge_block_id: edit.overflow_id().0,
        execute_block_id: edit.overflow_id().0,
        ..Default::default()
    };
    if let Some(ty) = ty {
        info.actual_result_id = edit.overflow_id().0;
        info.alternative_block_id = edit.overflow_id().0;
        info.placeholder_result_id = edit.overflow_id().0;
        let zero = |relevance| edit.state().zero_constant(ty, relevance);
        let zero = zero(Relevance::Irrelevant).or_else(|| zero(Relevance::Relevant));
        info.value_to_copy_id = zero.unwrap_or_default().0;
    }
    info
}
