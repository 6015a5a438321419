//! Gives loops a single block that leads into them.

use crate::prelude::*;

pub(super) const PASS: Pass = Pass::repeated("add_loop_preheaders", run).recommends(&[
    "duplicate_regions_with_selections",
    "outline_functions",
    "wrap_regions_in_selections",
]);

const ADD: Chance = Chance(20, 90);

fn run(fuzzer: &mut Fuzzer<'_>) {
    let merges = fuzzer.insts(ADD, |op| op == Op::LoopMerge);
    fuzzer.each(merges, |fuzzer, merge| {
        fuzzer.simple_preheader(fuzzer.ir().block_of(merge)?).map(drop)
    });
}
