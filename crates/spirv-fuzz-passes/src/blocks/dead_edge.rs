//! What a dead break and a dead continue both need.

use crate::prelude::*;

/// A sample of the blocks that end in a jump.
pub(super) fn jumping_blocks(fuzzer: &mut Fuzzer<'_>, chance: Chance) -> Vec<Block> {
    let mut blocks = fuzzer.blocks(chance);
    blocks.retain(|&block| fuzzer.ir().jump_target(block).is_some());
    blocks
}

/// Declares a random guard, and a value for each phi that gains a pair. Gives both.
pub(super) fn prepare(fuzzer: &mut Fuzzer<'_>, from: Block, to: Block) -> Option<(bool, Vec<u32>)> {
    let ir = fuzzer.ir();
    let phis = ir.phis(to).filter(|_| ir.jump_target(from) != Some(to));
    let types: Vec<Id> = phis.map(|phi| ir.result_type(phi)).collect();
    // There is no filler for a pointer.
    if !ir.is_reachable(to) || types.iter().any(|&ty| ir.is_pointer_type(ty)) {
        return None;
    }
    let values = types.into_iter().map(|ty| Some(fuzzer.filler(ty)?.0)).collect::<Option<_>>()?;
    let condition = fuzzer.coin();
    fuzzer.bool_constant(condition, Relevant)?;
    Some((condition, values))
}
