//! Computes `OpAny` and `OpAll` again, component by component.

use spirv_fuzz_proto::steps::ExpandVectorReduction;

use crate::prelude::*;

pub(super) const PASS: Pass =
    Pass::repeated("expand_vector_reductions", run).recommends(&["apply_id_synonyms"]);

const EXPAND: Chance = Chance(20, 90);

fn run(fuzzer: &mut Fuzzer<'_>) {
    let insts = fuzzer.insts(EXPAND, |op| matches!(op, Op::Any | Op::All));
    fuzzer.each(insts, |fuzzer, inst| {
        let ir = fuzzer.ir();
        let result = Some(ir.result(inst)).filter(|&id| fuzzer.state().is_synonymable(id))?;
        let lanes = ir.value_numeric(ir.operand(inst, 0))?.count as usize;
        let fresh_ids = fuzzer.fresh_ids(2 * lanes - 1);
        fuzzer.emit(ExpandVectorReduction { instruction_result_id: result.0, fresh_ids })
    });
}
