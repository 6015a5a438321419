//! Specialization constants.

use spirv_fuzz_proto::steps::{SpecializeArrayLength, SpecializeConstant};
use spirv_fuzz_transformations::specialization::{FORMS, free_spec_number};

use crate::prelude::*;

pub(super) const PASSES: &[Pass] = &[
    Pass::extended("specialize_constants", constants),
    Pass::extended("specialize_array_lengths", lengths),
];

/// The one form that takes booleans and floats too.
const PLAIN: &str = "plain";

fn constants(fuzzer: &mut Fuzzer<'_>) {
    let mut spec_number = free_spec_number(fuzzer.ir());
    let is_known = |state: &State, id: Id| state.known_bits(id).is_some();
    fuzzer.each_operand(Chance(5, 40), is_known, |fuzzer, operand| {
        let is_integer = fuzzer.state().is_integer(operand.id);
        let form = if is_integer { fuzzer.form(FORMS) } else { PLAIN };
        let id_use_descriptor = operand.named;
        let number = fuzzer.number();
        fuzzer.emit_with(|fresh_ids| SpecializeConstant {
            id_use_descriptor,
            form: form.into(),
            number,
            spec_number,
            fresh_ids,
        })?;
        spec_number = spec_number.saturating_add(1);
        Some(())
    });
}

fn lengths(fuzzer: &mut Fuzzer<'_>) {
    let ir = fuzzer.ir();
    let is_array =
        |&id: &Id| ir.value_pointer(id).is_some_and(|(_, ty)| ir.op_of(ty) == Some(Op::TypeArray));
    let variables =
        ir.insts_by_age().filter(|&inst| ir.op(inst) == Op::Variable).map(|inst| ir.result(inst));
    let arrays = variables.filter(is_array).collect();
    fuzzer.spend(fuzzer.ir().inst_count() / 8);
    let arrays = fuzzer.sample(Chance(30, 90), arrays);
    fuzzer.each(arrays, |fuzzer, variable| {
        let form = fuzzer.form(FORMS);
        let number = fuzzer.number();
        let spec_number = free_spec_number(fuzzer.ir());
        fuzzer.emit_with(|fresh_ids| SpecializeArrayLength {
            variable_id: variable.0,
            form: form.into(),
            number,
            spec_number,
            fresh_ids,
        })
    });
}
