//! The way from each return to the end of the function, one loop at a time.

use std::collections::BTreeMap;

use spirv_ir::{Function, TrialDominance};

use crate::prelude::*;
use crate::rules::phis::block_of_use;

/// The returns of a function, and the merge blocks of the loops that they must break out of.
pub struct Exits {
    function: Function,
    /// The reachable blocks that return.
    pub returning: Vec<Block>,
    /// The blocks that will break to each merge block, by ascending label. `None` is the new end.
    feeders: BTreeMap<Option<Block>, Vec<Block>>,
}

/// The merge block of the innermost loop around a block.
pub(super) fn way_out(ir: &Module, block: Block) -> Option<Block> {
    ir.merge_block(ir.containing_loop(block)?)
}

impl Exits {
    /// Follows every return of a function outwards.
    pub fn new(ir: &Module, function: Function) -> Exits {
        let returns = |&block: &Block| ir.op(ir.terminator(block)).is_return();
        let returning: Vec<Block> =
            ir.blocks(function).filter(returns).filter(|&block| ir.is_reachable(block)).collect();
        let mut feeders: BTreeMap<Option<Block>, Vec<Block>> = BTreeMap::new();
        let mut pending = returning.clone();
        while let Some(block) = pending.pop() {
            let merge = way_out(ir, block);
            pending.extend(merge.filter(|_| !feeders.contains_key(&merge)));
            feeders.entry(merge).or_default().push(block);
        }
        feeders.values_mut().for_each(|blocks| blocks.sort_by_key(|&block| ir.label(block)));
        Exits { function, returning, feeders }
    }

    /// The merge blocks that some return will pass through.
    pub fn merges(&self) -> impl Iterator<Item = Block> + '_ {
        self.feeders.keys().flatten().copied()
    }

    pub(super) fn feeders(&self, merge: Option<Block>) -> &[Block] {
        self.feeders.get(&merge).map_or(&[], Vec::as_slice)
    }

    /// Dominance once the breaks exist. Edges to the new end change nothing for existing blocks.
    pub(super) fn new_dominance<'a>(&self, ir: &'a Module) -> TrialDominance<'a> {
        let edges: Vec<(Block, Vec<Block>)> = self
            .merges()
            .flat_map(|merge| self.feeders(Some(merge)).iter().map(move |&from| (from, merge)))
            .map(|(from, merge)| (from, ir.successors(from).chain([merge]).collect()))
            .collect();
        let changes: Vec<(Block, &[Block])> =
            edges.iter().map(|(from, targets)| (*from, targets.as_slice())).collect();
        ir.dominance_with(self.function, &changes)
    }

    /// Requires that no use depends on a block that the breaks to `merge` go around.
    pub(super) fn check_uses(
        &self,
        ir: &Module,
        merge: Block,
        after: &TrialDominance<'_>,
    ) -> Result<(), Rejection> {
        let header = ir.header_of_merge(merge);
        let feeders = self.feeders(Some(merge));
        let is_bypassed = |&home: &Block| !feeders.iter().all(|&from| ir.dominates(home, from));
        for home in ir.strict_dominators(merge).take_while(is_bypassed) {
            let defs = ir.insts(home).chain([ir.label_inst(home)]);
            for (def, found) in defs
                .filter(|&def| ir.result(def) != Id::NONE)
                .flat_map(|def| ir.plain_uses(ir.result(def)).map(move |found| (def, found)))
            {
                let Some(block) = ir.block_of(found.user) else { continue };
                // Stored sequences skip the step for any use after the loops, even a valid one.
                let is_near = Some(block) == header
                    || ir.containing_loop(block).is_some()
                    || (block == merge && ir.op(found.user) == Op::Phi);
                let needed_in = block_of_use(ir, found).unwrap_or(block);
                let is_dominated = ir.op(def) == Op::Label
                    || !ir.is_reachable(needed_in)
                    || after.dominates(home, needed_in);
                require!(is_near && is_dominated, "a break would bypass a definition");
            }
        }
        Ok(())
    }
}
