//! Sends random values through new variables.

use spirv_fuzz_proto::steps::PushIdThroughVariable;

use super::choices::prepare_variable;
use crate::prelude::*;

pub(super) const PASS: Pass =
    Pass::repeated("push_ids_through_variables", run).recommends(&["apply_id_synonyms"]);

const PUSH: Chance = Chance(5, 50);

fn run(fuzzer: &mut Fuzzer<'_>) {
    let sites = fuzzer.sites(PUSH);
    fuzzer.each(sites, push);
}

fn push(fuzzer: &mut Fuzzer<'_>, at: Inst) -> Option<()> {
    let value = fuzzer.pick(at, Pool::Data, |state, id| {
        let ir = state.module();
        ir.type_of(id).is_some_and(|ty| Fuzzer::is_handy(state, ty))
            && ir.op_of(id) != Some(Op::Undef)
            && (state.is_irrelevant(id) || state.is_synonymable(id))
    })?;
    let ty = fuzzer.ir().type_of(value)?;
    let (variable_storage_class, initializer_id) = prepare_variable(fuzzer, ty, at)?;
    let value_synonym_id = fuzzer.fresh();
    let variable_id = fuzzer.fresh();
    fuzzer.emit(PushIdThroughVariable {
        value_id: value.0,
        value_synonym_id,
        variable_id,
        initializer_id,
        variable_storage_class,
        instruction_descriptor: fuzzer.at(at),
    })
}
