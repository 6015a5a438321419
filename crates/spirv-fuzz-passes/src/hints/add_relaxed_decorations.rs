//! Decorates arithmetic in dead blocks with `RelaxedPrecision`.

use spirv_fuzz_proto::steps::AddRelaxedDecoration;
use spirv_fuzz_transformations::hints::takes_relaxed_precision;

use crate::prelude::*;

pub(super) const PASS: Pass = Pass::repeated("add_relaxed_decorations", run);

const DECORATE: Chance = Chance(20, 90);

fn run(fuzzer: &mut Fuzzer<'_>) {
    let ir = fuzzer.ir();
    let mut seen = 0;
    let insts = fuzzer.dead_insts().inspect(|_| seen += 1);
    let candidates = insts
        .filter(|&inst| takes_relaxed_precision(ir.op(inst)))
        .map(|inst| ir.result(inst))
        .collect();
    fuzzer.spend(seen);
    let ids = fuzzer.sample(DECORATE, candidates);
    fuzzer.each(ids, |fuzzer, id: Id| fuzzer.emit(AddRelaxedDecoration { result_id: id.0 }));
}
