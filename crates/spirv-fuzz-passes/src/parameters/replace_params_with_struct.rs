//! Packs random parameters into structs.

use spirv_fuzz_proto::UInt32Pair;
use spirv_fuzz_proto::steps::ReplaceParamsWithStruct;
use spirv_fuzz_transformations::parameters::can_become_local;

use super::{changeable_functions, handy_parameters};
use crate::prelude::*;

pub(super) const PASS: Pass = Pass::repeated("replace_params_with_struct", run);

const REPLACE: Chance = Chance(20, 40);
const MOST_MEMBERS: usize = 5;

fn run(fuzzer: &mut Fuzzer<'_>) {
    let functions = changeable_functions(fuzzer, REPLACE);
    fuzzer.each(functions, pack);
}

fn pack(fuzzer: &mut Fuzzer<'_>, function: Function) -> Option<()> {
    let mut members = handy_parameters(fuzzer, function);
    members.retain(|&id| can_become_local(fuzzer.state(), id));
    members.first()?;
    members.truncate(1 + fuzzer.index(members.len().min(MOST_MEMBERS)));
    let types: Option<Vec<Id>> = members.iter().map(|&id| fuzzer.ir().type_of(id)).collect();
    fuzzer.struct_type(&types?)?;
    let calls = fuzzer.ir().calls_of(function);
    let pair = |call| UInt32Pair { first: fuzzer.ir().result(call).0, second: fuzzer.fresh() };
    let caller_id_to_fresh_composite_id = calls.into_iter().map(pair).collect();
    let fresh_function_type_id = fuzzer.fresh();
    let fresh_parameter_id = fuzzer.fresh();
    fuzzer.emit(ReplaceParamsWithStruct {
        parameter_id: Id::words(&members).to_vec(),
        fresh_function_type_id,
        fresh_parameter_id,
        caller_id_to_fresh_composite_id,
    })
}
