//! Duplicates a random region of a function.

use spirv_fuzz_proto::steps::DuplicateRegionWithSelection;
use spirv_fuzz_transformations::rules::region::Region;

use crate::fuzzer::words_in;
use crate::prelude::*;

pub(super) const PASS: Pass =
    Pass::repeated("duplicate_regions_with_selections", run).recommends(&["outline_functions"]);

const DUPLICATE: Chance = Chance(20, 50);

fn run(fuzzer: &mut Fuzzer<'_>) {
    let functions = fuzzer.functions(DUPLICATE);
    fuzzer.each(functions, |fuzzer, function| fuzzer.try_entries(function, duplicate));
}

fn duplicate(fuzzer: &mut Fuzzer<'_>, entry: Block) -> Option<()> {
    (fuzzer.ir().distinct_predecessors(entry).len() == 1).then_some(())?;
    let exit = fuzzer.pick_exit(entry, |ir, block| !ir.is_header(block))?;
    let ir = fuzzer.ir();
    let region = Region::new(ir, entry, exit).ok()?;
    let labels: Vec<Id> = region.blocks().iter().map(|&block| ir.label(block)).collect();
    let results: Vec<Id> = region.results(ir).collect();
    let joined: Vec<Id> =
        results.iter().copied().filter(|&id| region.reaches_exit(ir, id)).collect();
    let words = words_in(ir, region.insts(ir)) + 7 * joined.len();
    (fuzzer.can_grow(words) && !fuzzer.state().any_convergent(region.insts(ir))).then_some(())?;
    fuzzer.spend(words);
    let value = fuzzer.coin();
    let step = DuplicateRegionWithSelection {
        condition_id: fuzzer.bool_constant(value, Irrelevant)?.0,
        new_entry_fresh_id: fuzzer.fresh(),
        merge_label_fresh_id: fuzzer.fresh(),
        entry_block_id: fuzzer.ir().label(entry).0,
        exit_block_id: fuzzer.ir().label(exit).0,
        original_label_to_duplicate_label: fuzzer.fresh_map(&labels),
        original_id_to_duplicate_id: fuzzer.fresh_map(&results),
        original_id_to_phi_id: fuzzer.fresh_map(&joined),
    };
    fuzzer.emit(step)
}
