//! Replaces uses of ids whose values do not matter by other values.

use spirv_fuzz_proto::steps::ReplaceIrrelevantId;
use spirv_fuzz_transformations::rules::descriptors::UseSite;

use super::uses::{is_open, sample_uses};
use crate::prelude::*;

pub(super) const PASS: Pass = Pass::repeated("replace_irrelevant_ids", run).usually_enabled();

const REPLACE: Chance = Chance(35, 95);

fn run(fuzzer: &mut Fuzzer<'_>) {
    let state = fuzzer.state();
    let ir = fuzzer.ir();
    let mut ids: Vec<Id> = fuzzer.dead_insts().map(|inst| ir.result(inst)).collect();
    ids.extend(state.facts().irrelevant_ids());
    ids.retain(|&id| state.is_irrelevant(id));
    ids.sort_unstable();
    ids.dedup();
    fuzzer.spend(ids.len());
    let uses = sample_uses(fuzzer, REPLACE, &ids, |state, site| {
        state.module().op(site.user) == Op::Variable || is_open(state, site)
    });
    fuzzer.each(uses, replace);
}

fn replace(fuzzer: &mut Fuzzer<'_>, UseSite { user, index, id }: UseSite) -> Option<()> {
    let ir = fuzzer.ir();
    let at = ir.insertion_point_for_use(user, index).unwrap_or(user);
    let pool = Pool::Type(ir.type_of(id)?);
    let is_initializer = ir.op(user) == Op::Variable;
    let replacement = fuzzer.pick(at, pool, |state, new| {
        new != id
            && (!is_initializer || state.module().is_constant(new))
            && (state.is_dead_inst(at) || state.is_known_defined(new))
    })?;
    let id_use_descriptor = fuzzer.operand(user, index);
    fuzzer.emit(ReplaceIrrelevantId { id_use_descriptor, replacement_id: replacement.0 })
}
