//! Shuffles the parameters of random functions.

use spirv_fuzz_proto::steps::PermuteFunctionParameters;

use super::changeable_functions;
use crate::prelude::*;

pub(super) const PASS: Pass = Pass::repeated("permute_function_parameters", run);

const PERMUTE: Chance = Chance(30, 90);

fn run(fuzzer: &mut Fuzzer<'_>) {
    let functions = changeable_functions(fuzzer, PERMUTE);
    fuzzer.each(functions, permute);
}

fn permute(fuzzer: &mut Fuzzer<'_>, function: Function) -> Option<()> {
    let permutation = fuzzer.permutation(fuzzer.ir().parameters(function).count());
    // The identity would change nothing.
    (!permutation.is_sorted()).then_some(())?;
    let function_id = fuzzer.ir().function_id(function).0;
    let function_type_fresh_id = fuzzer.fresh();
    fuzzer.emit(PermuteFunctionParameters { function_id, function_type_fresh_id, permutation })
}
