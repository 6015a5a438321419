//! Wraps a random region of a function in a selection.

use spirv_fuzz_proto::steps::WrapRegionInSelection;
use spirv_fuzz_transformations::regions::check_wrappable;
use spirv_fuzz_transformations::rules::region::allows_equal_targets;

use crate::prelude::*;

pub(super) const PASS: Pass = Pass::repeated("wrap_regions_in_selections", run).recommends(&[
    "obfuscate_constants",
    "replace_irrelevant_ids",
    "flatten_conditional_branches",
]);

const WRAP: Chance = Chance(70, 90);

fn run(fuzzer: &mut Fuzzer<'_>) {
    if allows_equal_targets(fuzzer.ir()) {
        let functions = fuzzer.functions(WRAP);
        fuzzer.each(functions, |fuzzer, function| fuzzer.try_entries(function, wrap));
    }
}

fn wrap(fuzzer: &mut Fuzzer<'_>, mut entry: Block) -> Option<()> {
    let start = entry;
    let is_beside = |ir: &Module, block: Block| {
        block != start
            && ir.containing_construct(block) == ir.containing_construct(start)
            && ir.header_of_continue(block).is_none()
    };
    let mut exit = fuzzer.pick_exit(start, is_beside)?;
    if fuzzer.ir().is_loop_header(entry) {
        entry = fuzzer.simple_preheader(entry)?;
    } else if fuzzer.ir().jump_target(entry).is_none() {
        fuzzer.split_after_prologue(entry)?;
    }
    if fuzzer.ir().header_of_merge(exit).is_some() {
        exit = fuzzer.split_after_prologue(exit)?;
    }
    check_wrappable(fuzzer.ir(), entry, exit).ok()?;
    let branch_condition = fuzzer.coin();
    fuzzer.bool_constant(branch_condition, Irrelevant)?;
    fuzzer.emit(WrapRegionInSelection {
        region_entry_block_id: fuzzer.ir().label(entry).0,
        region_exit_block_id: fuzzer.ir().label(exit).0,
        branch_condition,
    })
}
