//! Function parameters.

mod add_parameters;
mod permute_function_parameters;
mod replace_parameter_with_global;
mod replace_params_with_struct;

use spirv_fuzz_transformations::parameters::can_change_signature;

use crate::prelude::*;

pub(crate) const PASSES: &[Pass] = &[
    add_parameters::PASS,
    permute_function_parameters::PASS,
    replace_parameter_with_global::PASS,
    replace_params_with_struct::PASS,
];

/// A sample of the functions whose parameters may change.
fn changeable_functions(fuzzer: &mut Fuzzer<'_>, chance: Chance) -> Vec<Function> {
    let mut functions = fuzzer.functions(chance);
    functions.retain(|&function| can_change_signature(fuzzer.state(), function));
    functions
}

/// The parameters of a function that have handy types, in random order.
fn handy_parameters(fuzzer: &mut Fuzzer<'_>, function: Function) -> Vec<Id> {
    let ir = fuzzer.ir();
    let is_handy = |inst: &Inst| Fuzzer::is_handy(fuzzer.state(), ir.result_type(*inst));
    let mut ids: Vec<Id> =
        ir.parameters(function).filter(is_handy).map(|inst| ir.result(inst)).collect();
    fuzzer.shuffle(&mut ids);
    ids
}
