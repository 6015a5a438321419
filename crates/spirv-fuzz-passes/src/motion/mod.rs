//! Moving instructions.

mod permute_instructions;
mod propagate_instructions_down;
mod propagate_instructions_up;

use spirv_fuzz_proto::UInt32Pair;

use crate::prelude::*;

pub(crate) const PASSES: &[crate::Pass] = &[
    permute_instructions::PASS,
    propagate_instructions_down::PASS,
    propagate_instructions_up::PASS,
];

/// Pairs the label of each block with a fresh id.
fn ids_for_copies(fuzzer: &mut Fuzzer<'_>, blocks: &[Block]) -> Vec<UInt32Pair> {
    let pair = |&block| UInt32Pair { first: fuzzer.ir().label(block).0, second: fuzzer.fresh() };
    blocks.iter().map(pair).collect()
}
