//! Decorates arithmetic with `NoContraction`.

use spirv_fuzz_proto::steps::AddNoContractionDecoration;
use spirv_fuzz_transformations::hints::takes_no_contraction;

use crate::prelude::*;

pub(super) const PASS: Pass = Pass::last("add_no_contraction_decorations", 60, run);

const DECORATE: Chance = Chance(5, 70);

fn run(fuzzer: &mut Fuzzer<'_>) {
    let places = fuzzer.insts(DECORATE, takes_no_contraction);
    fuzzer.each(places, decorate);
}

fn decorate(fuzzer: &mut Fuzzer<'_>, inst: Inst) -> Option<()> {
    fuzzer.emit(AddNoContractionDecoration { result_id: fuzzer.ir().result(inst).0 })
}
