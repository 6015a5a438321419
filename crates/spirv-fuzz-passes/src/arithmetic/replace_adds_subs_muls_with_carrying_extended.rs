//! Computes integer sums, differences and products by their double-width forms.

use spirv_fuzz_proto::steps::ReplaceAddSubMulWithCarryingExtended;
use spirv_fuzz_transformations::arithmetic::extended_form;

use crate::prelude::*;

pub(super) const PASS: Pass = Pass::repeated("replace_adds_subs_muls_with_carrying_extended", run);

const REPLACE: Chance = Chance(20, 70);

fn run(fuzzer: &mut Fuzzer<'_>) {
    let places = fuzzer.insts(REPLACE, |op| matches!(op, Op::IAdd | Op::ISub | Op::IMul));
    fuzzer.each(places, replace);
}

fn replace(fuzzer: &mut Fuzzer<'_>, inst: Inst) -> Option<()> {
    extended_form(fuzzer.ir(), inst)?;
    let ty = fuzzer.ir().result_type(inst);
    let result_id = fuzzer.ir().result(inst).0;
    fuzzer.struct_type(&[ty; 2])?;
    fuzzer
        .define(|struct_fresh_id| ReplaceAddSubMulWithCarryingExtended {
            struct_fresh_id,
            result_id,
        })
        .map(drop)
}
