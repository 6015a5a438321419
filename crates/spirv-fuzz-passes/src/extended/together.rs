//! Barriers, atomics and subgroup operations.

use spirv_fuzz_proto::steps::*;
use spirv_fuzz_transformations::together::{IDLE_ATOMICS, SUBGROUP_ROUTES};
use spirv_ir::spirv::StorageClass;

use crate::Features;
use crate::prelude::*;

pub(super) const PASSES: &[Pass] = &[
    Pass::extended("add_barriers", add_barriers).recommends(&["strengthen_orderings"]),
    Pass::extended("add_idle_atomics", add_idle_atomics).recommends(&["strengthen_orderings"]),
    Pass::extended("strengthen_orderings", strengthen),
    Pass::extended("pass_through_subgroups", through_subgroups),
];

/// Each of these keeps most changes of control flow from the code round it, so there are few.
const MOST_CONVERGENT: usize = 3;

fn add_barriers(fuzzer: &mut Fuzzer<'_>) {
    if !fuzzer.state().is_compute_only() {
        return;
    }
    let end = fuzzer.applied() + MOST_CONVERGENT;
    let is_site = |state: &State, inst: Inst| state.module().can_insert_before(inst);
    fuzzer.each_live(Chance(1, 5), is_site, |fuzzer, at| {
        (fuzzer.applied() < end).then_some(())?;
        fuzzer.spend(fuzzer.ir().block_count());
        let instruction = fuzzer.at(at);
        let waits = fuzzer.percent(80);
        fuzzer.emit_with(|fresh_ids| AddBarrier { instruction, waits, fresh_ids })
    });
}

fn add_idle_atomics(fuzzer: &mut Fuzzer<'_>) {
    let is_shared_write = |state: &State, inst: Inst| {
        use StorageClass::{StorageBuffer, Uniform, Workgroup};
        let ir = state.module();
        (ir.op(inst) == Op::Store || ir.op(inst).is_atomic())
            && matches!(
                ir.value_pointer(ir.operand(inst, 0)),
                Some((StorageBuffer | Uniform | Workgroup, _))
            )
    };
    fuzzer.each_live(Chance(20, 70), is_shared_write, |fuzzer, write| {
        let instruction = fuzzer.at(write);
        let form = fuzzer.form(IDLE_ATOMICS);
        fuzzer.emit_with(|fresh_ids| AddIdleAtomic { instruction, form: form.into(), fresh_ids })
    });
}

fn strengthen(fuzzer: &mut Fuzzer<'_>) {
    let orders = |state: &State, inst: Inst| {
        let op = state.module().op(inst);
        op.is_atomic() || matches!(op, Op::ControlBarrier | Op::MemoryBarrier)
    };
    fuzzer.each_live(Chance(30, 90), orders, |fuzzer, inst| {
        let instruction = fuzzer.at(inst);
        fuzzer.emit_with(|fresh_ids| StrengthenOrdering { instruction, fresh_ids })
    });
}

fn through_subgroups(fuzzer: &mut Fuzzer<'_>) {
    if !fuzzer.state().is_compute_only() {
        return;
    }
    let end = fuzzer.applied() + MOST_CONVERGENT;
    let is_shared = |state: &State, id: Id| {
        state.known_bits(id).is_some() || state.facts().is_learned_uniform(id)
    };
    fuzzer.each_operand(Chance(5, 20), is_shared, |fuzzer, operand| {
        if fuzzer.applied() >= end {
            return None;
        }
        let width = spirv_fuzz_facts::width_of(fuzzer.ir(), operand.id)?;
        let fitting: Vec<_> =
            SUBGROUP_ROUTES.iter().filter(|(_, (.., taken))| *taken == width).collect();
        let &(form, (_, capability, _)) = fuzzer.choose(&fitting)?;
        fuzzer.capability(capability, Features::SUBGROUPS)?;
        fuzzer.spend(fuzzer.ir().block_count());
        fuzzer.emit_with(|fresh_ids| PassThroughSubgroup {
            id_use_descriptor: operand.named,
            form: form.into(),
            fresh_ids,
        })
    });
}
