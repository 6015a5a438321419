//! Moves instructions into the predecessors of their blocks.

use spirv_fuzz_proto::steps::PropagateInstructionUp;
use spirv_fuzz_transformations::motion::first_hoistable;

use super::ids_for_copies;
use crate::prelude::*;

pub(super) const PASS: Pass = Pass::repeated("propagate_instructions_up", run);

const PROPAGATE: Chance = Chance(20, 70);

fn run(fuzzer: &mut Fuzzer<'_>) {
    let blocks = fuzzer.blocks(PROPAGATE);
    fuzzer.each(blocks, propagate);
}

fn propagate(fuzzer: &mut Fuzzer<'_>, block: Block) -> Option<()> {
    let ir = fuzzer.ir();
    first_hoistable(ir, block)?;
    let block_id = ir.label(block).0;
    let predecessors = ir.distinct_predecessors(block);
    let predecessor_id_to_fresh_id = ids_for_copies(fuzzer, &predecessors);
    fuzzer.emit(PropagateInstructionUp { block_id, predecessor_id_to_fresh_id })
}
