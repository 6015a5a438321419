//! Picks the two ends of a region, and gives its ids new ones.

use spirv_fuzz_proto::UInt32Pair;

use crate::prelude::*;

/// Random blocks often bound no region, so a pass tries this many in a function.
const TRIES: usize = 3;

impl Fuzzer<'_> {
    /// Tries random reachable blocks of a function as the entry of a region, until one works.
    pub(crate) fn try_entries(
        &mut self,
        function: Function,
        mut attempt: impl FnMut(&mut Self, Block) -> Option<()>,
    ) -> Option<()> {
        let ir = self.ir();
        let blocks: Vec<Block> = ir.blocks(function).filter(|&b| ir.is_reachable(b)).collect();
        (0..TRIES).find_map(|_| {
            self.spend(blocks.len());
            let entry = self.choose(&blocks)?;
            attempt(self, entry)
        })
    }

    /// A block that `wanted` accepts among the entry and those that always run after it.
    pub(crate) fn pick_exit(
        &mut self,
        entry: Block,
        wanted: impl Fn(&Module, Block) -> bool,
    ) -> Option<Block> {
        let ir = self.ir();
        let later = ir.strict_post_dominators(entry).take_while(|&exit| ir.dominates(entry, exit));
        let exits: Vec<Block> =
            [entry].into_iter().chain(later).filter(|&b| wanted(ir, b)).collect();
        self.choose(&exits)
    }

    /// A fresh id for each of `ids`, as a field of a message.
    pub(crate) fn fresh_map(&mut self, ids: &[Id]) -> Vec<UInt32Pair> {
        ids.iter().map(|id| UInt32Pair { first: id.0, second: self.fresh() }).collect()
    }
}

/// About how many words copies of these instructions take.
pub(crate) fn words_in(ir: &Module, insts: impl Iterator<Item = Inst>) -> usize {
    insts.map(|inst| 3 + ir.operands(inst).len()).sum()
}
