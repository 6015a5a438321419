//! Debug information.

use spirv_fuzz_proto::steps::*;
use spirv_fuzz_transformations::rules::debug::debug_function;
use spirv_ir::Version;

use super::places::with_op;
use crate::Features;
use crate::prelude::*;

/// The first makes work for the others.
pub(super) const IN_ORDER: [&str; 5] = [
    "add_debug_functions",
    "add_debug_scopes",
    "add_debug_lines",
    "add_debug_declares",
    "add_debug_values",
];

pub(super) const PASSES: &[Pass] = &[
    Pass::extended("add_debug_functions", functions).recommends(IN_ORDER.split_at(1).1),
    Pass::extended("add_debug_scopes", scopes).recommends(&["inline_functions"]),
    Pass::extended("add_debug_lines", lines),
    Pass::extended("add_debug_declares", declares),
    Pass::extended("add_debug_values", values),
];

const MANY: Chance = Chance(40, 100);
const FEW: Chance = Chance(3, 25);

/// Succeeds if a function is described, or may be and now is.
fn describe(fuzzer: &mut Fuzzer<'_>, function: Function) -> Option<()> {
    let ir = fuzzer.ir();
    if debug_function(ir, function).is_some() {
        return Some(());
    }
    let needs_nothing =
        ir.version() >= Version(1, 6) || ir.has_extension("SPV_KHR_non_semantic_info");
    let function_id = ir.function_id(function).0;
    (needs_nothing || fuzzer.allows(Features::DEBUG_INFO)).then_some(())?;
    fuzzer.emit_with(|fresh_ids| AddDebugFunction { function_id, fresh_ids })
}

fn functions(fuzzer: &mut Fuzzer<'_>) {
    let functions = fuzzer.functions(MANY);
    fuzzer.each(functions, describe);
}

/// The other passes add only to a module that has some, so that most variants stay without.
fn each_described(
    fuzzer: &mut Fuzzer<'_>,
    chance: Chance,
    wanted: impl Fn(&State, Inst) -> bool,
    attempt: impl Fn(&mut Fuzzer<'_>, Inst) -> Option<()>,
) {
    if fuzzer.ir().debug_unit().is_some() {
        fuzzer.each_live(chance, wanted, |fuzzer, inst| {
            describe(fuzzer, fuzzer.ir().enclosing_function(inst)?)?;
            attempt(fuzzer, inst)
        });
    }
}

fn scopes(fuzzer: &mut Fuzzer<'_>) {
    each_described(
        fuzzer,
        MANY,
        |state, inst| state.module().op(inst).is_terminator(),
        |fuzzer, end| {
            let block_id = fuzzer.ir().label(fuzzer.ir().block_of(end)?).0;
            let is_nested = fuzzer.coin();
            fuzzer.emit_with(|fresh_ids| AddDebugScope { block_id, is_nested, fresh_ids })
        },
    );
}

fn lines(fuzzer: &mut Fuzzer<'_>) {
    each_described(
        fuzzer,
        FEW,
        |state, inst| state.module().can_insert_before(inst),
        |fuzzer, inst| {
            let instruction = fuzzer.at(inst);
            let line = fuzzer.between(1..=9);
            fuzzer.emit_with(|fresh_ids| AddDebugLine { instruction, line, fresh_ids })
        },
    );
}

fn declares(fuzzer: &mut Fuzzer<'_>) {
    each_described(fuzzer, MANY, with_op(Op::Variable), |fuzzer, variable| {
        let variable_id = fuzzer.ir().result(variable).0;
        fuzzer.emit_with(|fresh_ids| AddDebugDeclare { variable_id, fresh_ids })
    });
}

fn values(fuzzer: &mut Fuzzer<'_>) {
    each_described(
        fuzzer,
        FEW,
        |state, inst| state.is_plain(state.module().result_type(inst)),
        |fuzzer, inst| {
            let value_id = fuzzer.ir().result(inst).0;
            fuzzer.emit_with(|fresh_ids| AddDebugValue { value_id, fresh_ids })
        },
    );
}
