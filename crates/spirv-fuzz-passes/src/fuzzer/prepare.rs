//! Reshapes blocks so that a transformation can apply to them.

use spirv_fuzz_proto::steps::{AddLoopPreheader, SplitBlock};
use spirv_fuzz_transformations::rules::debug::first_movable;

use crate::prelude::*;

impl Fuzzer<'_> {
    /// Splits a block before `at`, and gives the second half.
    pub(crate) fn split_before(&mut self, at: Inst) -> Option<Block> {
        let instruction_to_split_before = self.at(at);
        let label = self.define(|fresh_id| SplitBlock { instruction_to_split_before, fresh_id })?;
        self.ir().block(label)
    }

    /// Splits a block after its phis and variables, and gives the second half.
    pub(crate) fn split_after_prologue(&mut self, block: Block) -> Option<Block> {
        self.split_before(first_movable(self.ir(), block))
    }

    /// The one block that enters a loop, with a plain branch. It is added if there is none.
    pub(crate) fn simple_preheader(&mut self, header: Block) -> Option<Block> {
        let ir = self.ir();
        let predecessors = ir.predecessors(header);
        if let [first, second] = *predecessors {
            let outside = if ir.back_edge_block(header) == Some(first) { second } else { first };
            if ir.jump_target(outside).is_some() && !ir.is_loop_header(outside) {
                return Some(outside);
            }
        }
        self.add_preheader(header)
    }

    /// Adds a block through which a loop is entered. It takes over as a merge block too.
    pub(crate) fn add_preheader(&mut self, header: Block) -> Option<Block> {
        let ir = self.ir();
        let phis = if ir.predecessors(header).len() > 2 { ir.phis(header).count() } else { 0 };
        let loop_header_block = ir.label(header).0;
        let phi_id = self.fresh_ids(phis);
        let label =
            self.define(|fresh_id| AddLoopPreheader { loop_header_block, fresh_id, phi_id })?;
        self.ir().block(label)
    }
}
