//! Regions: the blocks between an entry and an exit.

use rustc_hash::FxHashSet;
use spirv_ir::Version;
use spirv_ir::spirv::ExecutionMode;

use crate::prelude::*;

/// The blocks that an entry dominates and an exit post-dominates. Control comes in only at the
/// entry and leaves only at the exit, and every construct is wholly inside or outside, except the
/// one that the exit may open.
pub struct Region {
    /// The block that runs first.
    pub entry: Block,
    /// The block that runs last. It may be the entry.
    pub exit: Block,
    /// In layout order, so the entry comes first.
    blocks: Vec<Block>,
    members: FxHashSet<Block>,
}

/// Whether a module may have a conditional branch whose targets are the same.
pub fn allows_equal_targets(ir: &Module) -> bool {
    ir.version() < Version(1, 6) && !ir.has_execution_mode(ExecutionMode::MaximallyReconvergesKHR)
}

/// Requires that `exit` runs after `entry` whenever either runs.
pub(crate) fn require_span(ir: &Module, entry: Block, exit: Block) -> Result<(), Rejection> {
    require!(ir.dominates(entry, exit), "the entry does not dominate the exit");
    require!(ir.post_dominates(exit, entry), "the exit does not post-dominate the entry");
    Ok(())
}

impl Region {
    /// The region between two blocks, or why they bound none.
    pub fn new(ir: &Module, entry: Block, exit: Block) -> Result<Region, Rejection> {
        require_span(ir, entry, exit)?;
        // In a loop, blocks after the exit can qualify too, so a search from the entry will not do.
        let blocks: Vec<Block> = std::iter::successors(Some(entry), |&block| ir.next_block(block))
            .filter(|&block| ir.dominates(entry, block) && ir.post_dominates(exit, block))
            .collect();
        let region = Region { entry, exit, members: blocks.iter().copied().collect(), blocks };
        for &block in &region.blocks {
            require!(region.has_fitting_edges(ir, block), "control leaves the region in between");
            require!(!region.is_entered_at(ir, block), "control enters the region in between");
            require!(region.has_whole_constructs(ir, block), "the region cuts through a construct");
        }
        Ok(region)
    }

    fn has_fitting_edges(&self, ir: &Module, block: Block) -> bool {
        let is_inner = |target: Block| target != self.entry && self.contains(target);
        ir.successors(block).all(|target| is_inner(target) != (block == self.exit))
    }

    /// Without structured control flow, a loop can lead from after the exit back into the region.
    fn is_entered_at(&self, ir: &Module, block: Block) -> bool {
        let is_outside = |from: &Block| !self.contains(*from) && ir.is_reachable(*from);
        block != self.entry && ir.predecessors(block).iter().any(is_outside)
    }

    fn has_whole_constructs(&self, ir: &Module, block: Block) -> bool {
        let declared = [ir.merge_block(block), ir.continue_target(block)];
        let declaring = [ir.header_of_merge(block), ir.header_of_continue(block)];
        let declared = declared.into_iter().filter(|_| block != self.exit);
        declared.chain(declaring).flatten().all(|other| self.contains(other))
    }

    /// The blocks in layout order.
    pub fn blocks(&self) -> &[Block] {
        &self.blocks
    }

    /// Whether a block is one of them.
    pub fn contains(&self, block: Block) -> bool {
        self.members.contains(&block)
    }

    /// The instructions in layout order, without the labels.
    pub fn insts<'a>(&'a self, ir: &'a Module) -> impl Iterator<Item = Inst> + Clone + 'a {
        self.blocks.iter().flat_map(|&block| ir.insts(block))
    }

    /// The ids that those instructions define.
    pub fn results<'a>(&'a self, ir: &'a Module) -> impl Iterator<Item = Id> + Clone + 'a {
        self.insts(ir).filter_map(|inst| ir.result(inst).non_zero())
    }

    /// Whether an instruction runs after or before the region: it is in another block, or it is
    /// the exit's terminator.
    pub(crate) fn is_outside(&self, ir: &Module, inst: Inst) -> bool {
        inst == ir.terminator(self.exit)
            || ir.block_of(inst).is_some_and(|block| !self.contains(block))
    }

    /// Whether a value has a use that [`Self::is_outside`].
    pub fn escapes(&self, ir: &Module, id: Id) -> bool {
        ir.plain_uses(id).any(|found| self.is_outside(ir, found.user))
    }

    /// Whether a value of the region is computed on every path to the exit.
    pub fn reaches_exit(&self, ir: &Module, id: Id) -> bool {
        ir.defining_block(id).is_some_and(|home| ir.dominates(home, self.exit))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Case;

    #[test]
    fn a_loop_of_a_kernel_may_not_lead_back_into_a_region() {
        let case = Case::new(
            "OpCapability Addresses
             OpCapability Kernel
             OpMemoryModel Physical32 OpenCL
             OpEntryPoint Kernel %main \"main\"
             %entry = OpLabel
             OpBranch %top
             %top = OpLabel
             OpBranch %bottom
             %bottom = OpLabel
             OpBranchConditional %false %top %done
             %done = OpLabel
             OpReturn",
        );
        let [entry, top] = ["entry", "top"].map(|name| case.state.block(case.id(name)).unwrap());
        let rejection = Region::new(&case.state.ir, entry, top).err();
        assert_eq!(rejection, Some("control enters the region in between".into()));
    }
}
