//! Live code from known values and learned ranges.

use spirv_fuzz_proto::FormulaNode;
use spirv_fuzz_proto::steps::*;
use spirv_fuzz_transformations::values::{CHANGES, Input, NARROWINGS, number_of, outcome, spell};
use spirv_smith::formula::{Formula, Number};

use super::places::{Operand, with_op};
use crate::prelude::*;

pub(super) const PASSES: &[Pass] = &[
    Pass::extended("compute_known_values", compute_known_values)
        .usually_enabled()
        .recommends(&["obfuscate_constants"]),
    Pass::extended("call_with_known_results", call_with_known_results)
        .recommends(&["inline_functions"]),
    Pass::extended("guard_by_ranges", guard_by_ranges).recommends(&[
        "add_function_calls",
        "add_stores",
        "replace_branches_from_dead_blocks_with_exits",
    ]),
    Pass::extended("narrow_to_ranges", narrow_to_ranges),
    Pass::extended("change_and_restore_variables", change_and_restore)
        .recommends(&["promote_variables"]),
];

const COMPUTE: Chance = Chance(10, 60);
const SOMETIMES: Chance = Chance(5, 30);
/// How many learned values, and how many uniforms, a formula is offered.
const INPUTS: usize = 2;

fn is_known(state: &State, id: Id) -> bool {
    number_of(state, id).is_some()
}

fn has_range(state: &State, id: Id) -> bool {
    state.facts().learned_range(id).is_some() && state.is_integer(id)
}

fn is_learned_constant(state: &State, id: Id) -> bool {
    state.facts().learned_range(id).is_some_and(|range| range.only().is_some())
}

/// Some learned values and uniforms that a formula before `at` might start from.
fn offered_inputs(fuzzer: &mut Fuzzer<'_>, at: Inst) -> Vec<Input> {
    let mut offered = Vec::new();
    for _ in 0..INPUTS {
        let value = fuzzer.pick(at, Pool::Data, is_learned_constant);
        offered.extend(value.map(Input::Value));
        let position = fuzzer.index(fuzzer.state().facts().uniforms().len());
        let uniform = fuzzer.state().facts().uniforms().get(position);
        offered.extend(uniform.map(|fact| Input::Uniform(fact.descriptor.clone())));
    }
    offered
}

fn formula(fuzzer: &mut Fuzzer<'_>, operand: Operand) -> Option<Vec<FormulaNode>> {
    let wanted = number_of(fuzzer.state(), operand.id)?;
    let offered = offered_inputs(fuzzer, operand.at);
    let known = |input: Input| Some((input.number(fuzzer.state(), operand.at)?, input));
    let (numbers, inputs): (Vec<Number>, Vec<Input>) =
        offered.into_iter().filter_map(known).unzip();
    let widths = [32, fuzzer.any_width()];
    let formula = Formula::random(fuzzer.bits(), wanted, &numbers, &widths);
    Some(spell(&formula, &inputs))
}

pub(super) fn compute(fuzzer: &mut Fuzzer<'_>, operand: Operand) -> Option<()> {
    let formula = formula(fuzzer, operand)?;
    fuzzer.emit_with(|fresh_ids| ComputeKnownValue {
        id_use_descriptor: operand.named,
        formula: formula.clone(),
        fresh_ids,
    })
}

fn compute_known_values(fuzzer: &mut Fuzzer<'_>) {
    fuzzer.each_operand(COMPUTE, is_known, compute);
}

fn call_with_known_results(fuzzer: &mut Fuzzer<'_>) {
    fuzzer.each_operand(SOMETIMES, is_known, |fuzzer, operand| {
        let formula = formula(fuzzer, operand)?;
        let function_control = fuzzer.between(0..=2);
        let id_use_descriptor = operand.named;
        fuzzer.emit_with(|fresh_ids| CallWithKnownResult {
            id_use_descriptor,
            formula: formula.clone(),
            function_control,
            fresh_ids,
        })
    });
}

fn guard_by_ranges(fuzzer: &mut Fuzzer<'_>) {
    if fuzzer.state().facts().learned_ids().len() > 0 {
        fuzzer.each_block(SOMETIMES, |ir, block| !ir.is_loop_header(block), guard);
    }
}

/// The bound is at an edge of the range, where a compiler's own idea of the range is most often wrong.
fn guard(fuzzer: &mut Fuzzer<'_>, block: Block) -> Option<()> {
    let value = fuzzer.pick(fuzzer.ir().last_insertion_point(block), Pool::Data, has_range)?;
    let range = fuzzer.state().facts().learned_range(value)?;
    let bounds = [range.low, range.low.wrapping_sub(1), range.high, range.high.wrapping_add(1)];
    let ops = (Op::IEqual as u32..=Op::SLessThanEqual as u32).filter_map(Op::from_u32);
    let pairs = ops.flat_map(|op| bounds.map(|bound| (op, bound & range.mask())));
    let known: Vec<(Op, u64)> =
        pairs.filter(|&(op, bound)| outcome(op, range, bound).is_some()).collect();
    let (op, bound) = fuzzer.choose(&known)?;
    let block_id = fuzzer.ir().label(block).0;
    fuzzer.emit_with(|fresh_ids| GuardByRange {
        block_id,
        value_id: value.0,
        opcode: op as u32,
        bound,
        fresh_ids,
    })
}

fn narrow_to_ranges(fuzzer: &mut Fuzzer<'_>) {
    fuzzer.each_operand(SOMETIMES, has_range, |fuzzer, operand| {
        // This may declare the capability that a form with a narrower type needs.
        fuzzer.any_width();
        let form = fuzzer.form(NARROWINGS);
        fuzzer.emit_with(|fresh_ids| NarrowToRange {
            id_use_descriptor: operand.named,
            form: form.into(),
            fresh_ids,
        })
    });
}

fn change_and_restore(fuzzer: &mut Fuzzer<'_>) {
    fuzzer.each_live(SOMETIMES, with_op(Op::Load), |fuzzer, load| {
        let load_id = fuzzer.ir().result(load).0;
        let form = fuzzer.form(CHANGES);
        let number = fuzzer.number();
        fuzzer.emit_with(|fresh_ids| ChangeAndRestore {
            load_id,
            form: form.into(),
            number,
            fresh_ids,
        })
    });
}
