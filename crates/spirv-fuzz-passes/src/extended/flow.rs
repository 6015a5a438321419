//! Other shapes for selections, loops and regions.

use spirv_fuzz_proto::steps::*;
use spirv_fuzz_transformations::flow::WRAPPINGS;
use spirv_fuzz_transformations::rules::debug::first_movable;

use super::places::{is_live, with_op};
use crate::fuzzer::words_in;
use crate::prelude::*;

/// What makes values of the variables that these kinds leave behind.
const TIDY: &[&str] = &["promote_variables", "merge_blocks"];

pub(super) const PASSES: &[Pass] = &[
    Pass::extended("replace_branches_with_switches", branches_to_switches)
        .recommends(&["specialize_constants"]),
    Pass::extended("replace_switches_with_branches", switches_to_branches),
    Pass::extended("wrap_regions_in_loops", wrap).recommends(&[
        "add_dead_breaks",
        "add_dead_continues",
        "change_loop_counters",
    ]),
    Pass::extended("make_state_machines", make_state_machines).recommends(TIDY),
    Pass::extended("duplicate_regions_divergently", duplicate).recommends(TIDY),
    Pass::extended("peel_loops", peel).recommends(TIDY),
    Pass::extended("split_loops", split).recommends(TIDY),
    Pass::extended("unroll_loops", unroll).recommends(TIDY),
    Pass::extended("rotate_loops", rotate).recommends(TIDY),
    Pass::extended("change_loop_counters", change_counters),
];

const SELECTIONS: Chance = Chance(10, 60);
const LOOPS: Chance = Chance(30, 70);
const FUNCTIONS: Chance = Chance(40, 80);
/// New loops go round or inside no more loops than this. Each level costs a driver much time.
const DEEPEST_LOOP: u32 = 3;
/// One run of a pass copies no more loops than this.
const MOST_COPIES: usize = 2;
/// No loop is copied in a function that has this many.
const MOST_LOOPS: usize = 40;
/// A look over a function costs a unit of work for this many of its words.
const WORDS_PER_WORK: usize = 4;

fn ends_in(op: Op) -> impl Fn(&Module, Block) -> bool {
    move |ir, block| {
        ir.op(ir.terminator(block)) == op && ir.is_header(block) && !ir.is_loop_header(block)
    }
}

fn branches_to_switches(fuzzer: &mut Fuzzer<'_>) {
    fuzzer.each_block(SELECTIONS, ends_in(Op::BranchConditional), |fuzzer, header| {
        let header_id = fuzzer.ir().label(header).0;
        let number = fuzzer.number() as u32;
        let falls_through = fuzzer.coin();
        fuzzer.emit_with(|fresh_ids| ReplaceBranchWithSwitch {
            header_id,
            number,
            falls_through,
            fresh_ids,
        })
    });
}

fn switches_to_branches(fuzzer: &mut Fuzzer<'_>) {
    fuzzer.each_block(SELECTIONS, ends_in(Op::Switch), |fuzzer, header| {
        let header_id = fuzzer.ir().label(header).0;
        fuzzer.emit_with(|fresh_ids| ReplaceSwitchWithBranches { header_id, fresh_ids })
    });
}

/// Tries one region of each of some functions. `attempt` gets its entry, and the labels of both ends.
fn each_region(
    fuzzer: &mut Fuzzer<'_>,
    attempt: impl Fn(&mut Fuzzer<'_>, Block, [u32; 2]) -> Option<()>,
) {
    let functions = fuzzer.functions(FUNCTIONS);
    fuzzer.each(functions, |fuzzer, function| {
        let words = words_in(fuzzer.ir(), fuzzer.ir().body(function));
        fuzzer.can_grow(words).then_some(())?;
        fuzzer.try_entries(function, |fuzzer, mut entry| {
            let ir = fuzzer.ir();
            let is_fit = is_live(fuzzer.state(), entry)
                && !ir.is_loop_header(entry)
                && ir.loop_depth(entry) < DEEPEST_LOOP;
            is_fit.then_some(())?;
            if ir.is_merge_or_continue(entry) {
                entry = fuzzer.split_after_prologue(entry)?;
            }
            fuzzer.spend(words / WORDS_PER_WORK);
            let is_beside = |ir: &Module, block: Block| {
                !ir.is_loop_header(block)
                    && ir.containing_construct(block) == ir.containing_construct(entry)
            };
            let exit = fuzzer.pick_exit(entry, is_beside)?;
            let labels = [entry, exit].map(|block| fuzzer.ir().label(block).0);
            attempt(fuzzer, entry, labels)
        })
    });
}

fn wrap(fuzzer: &mut Fuzzer<'_>) {
    each_region(fuzzer, |fuzzer, _, [entry_block_id, exit_block_id]| {
        let form = fuzzer.form(WRAPPINGS);
        fuzzer.emit_with(|fresh_ids| WrapRegionInLoop {
            entry_block_id,
            exit_block_id,
            form: form.into(),
            fresh_ids,
        })
    });
}

fn make_state_machines(fuzzer: &mut Fuzzer<'_>) {
    each_region(fuzzer, |fuzzer, _, [entry_block_id, exit_block_id]| {
        (entry_block_id != exit_block_id).then_some(())?;
        let stride = fuzzer.number() as u32 | 1;
        fuzzer.emit_with(|fresh_ids| MakeStateMachine {
            entry_block_id,
            exit_block_id,
            stride,
            fresh_ids,
        })
    });
}

/// Whether a value is a defined integer scalar that is not known to be the same in all invocations.
fn may_differ(state: &State, id: Id) -> bool {
    let is_scalar = state.module().value_numeric(id).is_some_and(|number| number.count == 1);
    is_scalar
        && state.is_integer(id)
        && !state.module().is_constant(id)
        && state.known_bits(id).is_none()
        && !state.facts().is_learned_uniform(id)
        && state.is_shown_defined(id)
}

fn duplicate(fuzzer: &mut Fuzzer<'_>) {
    each_region(fuzzer, |fuzzer, entry, [entry_block_id, exit_block_id]| {
        let start = first_movable(fuzzer.ir(), entry);
        let value_id = fuzzer.pick(start, Pool::Data, may_differ)?.0;
        // Bit 0 two times in three, and else bit 1. Low bits are the likeliest to differ.
        let bit = fuzzer.between(0..=2) / 2;
        fuzzer.emit_with(|fresh_ids| DuplicateRegionDivergently {
            entry_block_id,
            exit_block_id,
            value_id,
            bit,
            fresh_ids,
        })
    });
}

/// Tries some loops that there is room to copy. `attempt` gets the label of the header.
fn each_loop(fuzzer: &mut Fuzzer<'_>, attempt: impl Fn(&mut Fuzzer<'_>, u32) -> Option<()>) {
    let end = fuzzer.applied() + MOST_COPIES;
    fuzzer.each_block(LOOPS, Module::is_loop_header, |fuzzer, header| {
        let ir = fuzzer.ir();
        let function = ir.function_of(header);
        let words = words_in(ir, ir.body(function));
        let loops = ir.blocks(function).filter(|&block| ir.is_loop_header(block)).count();
        let is_fit = fuzzer.applied() < end
            && loops < MOST_LOOPS
            && ir.loop_depth(header) < DEEPEST_LOOP
            && fuzzer.can_grow(words);
        let label = ir.label(header).0;
        fuzzer.spend(words / WORDS_PER_WORK);
        if is_fit { attempt(fuzzer, label) } else { None }
    });
}

fn peel(fuzzer: &mut Fuzzer<'_>) {
    each_loop(fuzzer, |fuzzer, header_id| {
        fuzzer.emit_with(|fresh_ids| PeelLoop { header_id, fresh_ids })
    });
}

fn split(fuzzer: &mut Fuzzer<'_>) {
    each_loop(fuzzer, |fuzzer, header_id| {
        let trips = fuzzer.between(2..=9);
        fuzzer.emit_with(|fresh_ids| SplitLoop { header_id, trips, fresh_ids })
    });
}

fn unroll(fuzzer: &mut Fuzzer<'_>) {
    each_loop(fuzzer, |fuzzer, header_id| {
        fuzzer.emit_with(|fresh_ids| UnrollLoop { header_id, fresh_ids })
    });
}

fn rotate(fuzzer: &mut Fuzzer<'_>) {
    each_loop(fuzzer, |fuzzer, header_id| {
        fuzzer.emit_with(|fresh_ids| RotateLoop { header_id, fresh_ids })
    });
}

fn change_counters(fuzzer: &mut Fuzzer<'_>) {
    fuzzer.each_live(Chance(50, 100), with_op(Op::Phi), |fuzzer, phi| {
        let ir = fuzzer.ir();
        let id = ir.result(phi);
        let is_in_header = ir.block_of(phi).is_some_and(|block| ir.is_loop_header(block));
        if !is_in_header || !fuzzer.state().is_integer(id) {
            return None;
        }
        let own_width = ir.value_numeric(id)?.width;
        let any_odd = fuzzer.number() | 1;
        let factor = fuzzer.one_of([1, u64::MAX, 3, any_odd]);
        let offset = if fuzzer.coin() { fuzzer.number() } else { 0 };
        let change = |fuzzer: &mut Fuzzer<'_>, width: u32| {
            fuzzer.emit_with(|fresh_ids| ChangeLoopCounter {
                phi_id: id.0,
                factor,
                offset,
                width,
                fresh_ids,
            })
        };
        let width = fuzzer.any_width();
        change(fuzzer, width).or_else(|| change(fuzzer, own_width))
    });
}
