//! Passes random parameters through global variables instead.

use spirv_fuzz_proto::steps::ReplaceParameterWithGlobal;
use spirv_fuzz_transformations::parameters::can_become_global;
use spirv_ir::spirv::StorageClass;

use super::{changeable_functions, handy_parameters};
use crate::prelude::*;

pub(super) const PASS: Pass = Pass::repeated("replace_parameter_with_global", run);

const REPLACE: Chance = Chance(30, 70);

fn run(fuzzer: &mut Fuzzer<'_>) {
    let functions = changeable_functions(fuzzer, REPLACE);
    fuzzer.each(functions, replace);
}

fn replace(fuzzer: &mut Fuzzer<'_>, function: Function) -> Option<()> {
    let candidates = handy_parameters(fuzzer, function);
    let parameter = candidates.into_iter().find(|&id| can_become_global(fuzzer.state(), id))?;
    let ty = fuzzer.ir().type_of(parameter)?;
    fuzzer.pointer_type(StorageClass::Private, ty)?;
    fuzzer.zero_constant(ty, Relevant)?;
    let function_type_fresh_id = fuzzer.fresh();
    let global_variable_fresh_id = fuzzer.fresh();
    fuzzer.emit(ReplaceParameterWithGlobal {
        function_type_fresh_id,
        parameter_id: parameter.0,
        global_variable_fresh_id,
    })
}
