//! Outlines a random region of a function.

use spirv_fuzz_proto::steps::OutlineFunction;
use spirv_fuzz_transformations::functions::Outline;
use spirv_fuzz_transformations::rules::debug::first_movable;

use crate::prelude::*;

pub(super) const PASS: Pass = Pass::repeated("outline_functions", run).recommends(&[
    "add_function_calls",
    "inline_functions",
    "replace_parameter_with_global",
]);

const OUTLINE: Chance = Chance(10, 90);

fn run(fuzzer: &mut Fuzzer<'_>) {
    let functions = fuzzer.functions(OUTLINE);
    fuzzer.each(functions, |fuzzer, function| fuzzer.try_entries(function, outline));
}

fn outline(fuzzer: &mut Fuzzer<'_>, mut entry: Block) -> Option<()> {
    if fuzzer.ir().is_loop_header(entry) {
        entry = fuzzer.simple_preheader(entry)?;
    }
    let ir = fuzzer.ir();
    if first_movable(ir, entry) != ir.first_inst(entry) || ir.is_merge_or_continue(entry) {
        entry = fuzzer.split_after_prologue(entry)?;
    }
    let mut exit = fuzzer.pick_exit(entry, |ir, block| {
        ir.containing_construct(block) == ir.containing_construct(entry)
            && !ir.is_loop_header(block)
            && ir.header_of_continue(block).is_none()
    })?;
    if fuzzer.ir().header_of_merge(exit).is_some() {
        exit = fuzzer.split_after_prologue(exit)?;
    }
    let Outline { inputs, outputs, .. } = Outline::new(fuzzer.state(), entry, exit).ok()?;
    fuzzer.can_grow(5 * inputs.len() + 7 * outputs.len()).then_some(())?;
    let step = OutlineFunction {
        entry_block: fuzzer.ir().label(entry).0,
        exit_block: fuzzer.ir().label(exit).0,
        new_function_struct_return_type_id: fuzzer.fresh(),
        new_function_type_id: fuzzer.fresh(),
        new_function_id: fuzzer.fresh(),
        new_function_region_entry_block: fuzzer.fresh(),
        new_caller_result_id: fuzzer.fresh(),
        new_callee_result_id: fuzzer.fresh(),
        input_id_to_fresh_id: fuzzer.fresh_map(&inputs),
        output_id_to_fresh_id: fuzzer.fresh_map(&outputs),
    };
    fuzzer.emit(step)
}
