//! Moves instructions into the successors of their blocks.

use spirv_fuzz_proto::steps::PropagateInstructionDown;
use spirv_fuzz_transformations::motion::receivers_of;

use super::ids_for_copies;
use crate::prelude::*;

pub(super) const PASS: Pass = Pass::repeated("propagate_instructions_down", run)
    .recommends(&["apply_id_synonyms", "replace_irrelevant_ids"]);

const PROPAGATE: Chance = Chance(20, 70);

fn run(fuzzer: &mut Fuzzer<'_>) {
    let blocks = fuzzer.blocks(PROPAGATE);
    fuzzer.each(blocks, propagate);
}

fn propagate(fuzzer: &mut Fuzzer<'_>, block: Block) -> Option<()> {
    let (_, receivers) = receivers_of(fuzzer.ir(), block)?;
    let successor_id_to_fresh_id = ids_for_copies(fuzzer, &receivers);
    let block_id = fuzzer.ir().label(block).0;
    let phi_fresh_id = fuzzer.fresh();
    fuzzer.emit(PropagateInstructionDown { block_id, phi_fresh_id, successor_id_to_fresh_id })
}
