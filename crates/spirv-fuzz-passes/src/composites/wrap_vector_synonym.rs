//! Repeats scalar arithmetic in one lane of a vector whose other lanes do not matter.

use spirv_fuzz_proto::steps::WrapVectorSynonym;
use spirv_fuzz_transformations::composites::is_wrappable;

use super::parts::construct;
use crate::prelude::*;

pub(super) const PASS: Pass = Pass::repeated("wrap_vector_synonym", run)
    .recommends(&["apply_id_synonyms", "replace_irrelevant_ids"]);

const WRAP: Chance = Chance(10, 90);

fn run(fuzzer: &mut Fuzzer<'_>) {
    use Op::{FAdd, FMul, FSub, IAdd, IMul, ISub};
    let insts = fuzzer.insts(WRAP, |op| matches!(op, IAdd | ISub | IMul | FAdd | FSub | FMul));
    fuzzer.each(insts, wrap);
}

fn wrap(fuzzer: &mut Fuzzer<'_>, inst: Inst) -> Option<()> {
    let state = fuzzer.state();
    let ir = fuzzer.ir();
    let operands = [0, 1].map(|index| ir.operand(inst, index));
    let is_fit = |&id: &Id| state.is_synonymable(id) && ir.is_available_before(id, inst);
    (is_wrappable(state, inst) && operands.iter().all(is_fit)).then_some(())?;
    let instruction_id = ir.result(inst).0;
    let scalar_type = ir.result_type(inst);
    let lanes = fuzzer.between(2..=4);
    let scalar_position = fuzzer.between(0..=lanes - 1);
    fuzzer.vector_type(scalar_type, lanes)?;
    let mut widen = |scalar: Id| {
        let ty = fuzzer.ir().type_of(scalar)?;
        let mut parts = vec![fuzzer.zero_constant(ty, Irrelevant)?; lanes as usize];
        parts[scalar_position as usize] = scalar;
        let vector_type = fuzzer.vector_type(ty, lanes)?;
        construct(fuzzer, inst, vector_type, &parts)
    };
    let vector_operand1 = widen(operands[0])?.0;
    let vector_operand2 = widen(operands[1])?.0;
    let fresh_id = fuzzer.fresh();
    fuzzer.emit(WrapVectorSynonym {
        instruction_id,
        vector_operand1,
        vector_operand2,
        fresh_id,
        scalar_position,
    })
}
