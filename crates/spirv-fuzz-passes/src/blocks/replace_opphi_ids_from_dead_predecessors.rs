//! Gives phis other values on edges that are never taken.

use spirv_fuzz_proto::steps::ReplaceOpphiIdFromDeadPredecessor;

use crate::prelude::*;

pub(super) const PASS: Pass = Pass::repeated("replace_opphi_ids_from_dead_predecessors", run);

const REPLACE: Chance = Chance(20, 90);

fn run(fuzzer: &mut Fuzzer<'_>) {
    let ir = fuzzer.ir();
    let labels = fuzzer.state().facts().dead_labels();
    let uses =
        labels.iter().flat_map(|&label| ir.plain_uses(label).map(move |found| (found.user, label)));
    let mut pairs: Vec<(Inst, Id)> = uses.filter(|&(user, _)| ir.op(user) == Op::Phi).collect();
    pairs.sort_unstable();
    fuzzer.spend(labels.len() + pairs.len());
    let pairs = fuzzer.sample(REPLACE, pairs);
    fuzzer.each(pairs, replace);
}

fn replace(fuzzer: &mut Fuzzer<'_>, (phi, label): (Inst, Id)) -> Option<()> {
    let ir = fuzzer.ir();
    let parent = ir.block(label)?;
    let opphi_id = ir.result(phi).0;
    let old = ir.phi_value(phi, parent)?;
    let end = ir.terminator(parent);
    let pool = Pool::Type(ir.result_type(phi));
    let replacement_id = fuzzer.pick(end, pool, |_, id| id != old)?.0;
    fuzzer.emit(ReplaceOpphiIdFromDeadPredecessor {
        opphi_id,
        pred_label_id: label.0,
        replacement_id,
    })
}
