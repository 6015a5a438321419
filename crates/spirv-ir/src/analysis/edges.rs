//! Edges and merge declarations, which need no cached analysis.

use smallvec::SmallVec;
use spirv::Op;

use crate::{Block, Inst, Module, OpInfo};

impl Module {
    /// The targets of a block's terminator in operand order, once per edge.
    #[inline]
    pub fn successors(&self, block: Block) -> impl Iterator<Item = Block> + Clone + '_ {
        let terminator = self.terminator(block);
        let first = match self.op(terminator) {
            Op::Branch => 0,
            Op::BranchConditional | Op::Switch => 1,
            _ => usize::MAX,
        };
        (first..self.operands(terminator).len())
            .filter(move |&index| self.is_id_operand(terminator, index))
            .filter_map(move |index| self.block(self.operand(terminator, index)))
    }

    /// The target of a block that ends in `OpBranch`.
    pub fn jump_target(&self, block: Block) -> Option<Block> {
        let terminator = self.terminator(block);
        self.block(self.operand(terminator, 0)).filter(|_| self.op(terminator) == Op::Branch)
    }

    /// The blocks that branch to a block, once per edge, in layout order. Unreachable ones count.
    pub fn predecessors(&self, block: Block) -> SmallVec<[Block; 4]> {
        let branches =
            self.plain_uses(self.label(block)).filter(|found| self.op(found.user).is_branch());
        let mut predecessors: SmallVec<[Block; 4]> =
            branches.filter_map(|found| self.block_of(found.user)).collect();
        predecessors.sort_unstable_by_key(|&predecessor| self.block_rank(predecessor));
        predecessors
    }

    /// [`Self::predecessors`] without repeats.
    pub fn distinct_predecessors(&self, block: Block) -> SmallVec<[Block; 4]> {
        let mut predecessors = self.predecessors(block);
        predecessors.dedup();
        predecessors
    }

    /// Whether a block has a merge instruction.
    #[inline]
    pub fn is_header(&self, block: Block) -> bool {
        self.merge_inst(block).is_some()
    }

    /// Whether a block has an `OpLoopMerge`.
    #[inline]
    pub fn is_loop_header(&self, block: Block) -> bool {
        self.loop_merge(block).is_some()
    }

    #[inline]
    fn loop_merge(&self, block: Block) -> Option<Inst> {
        self.merge_inst(block).filter(|&merge| self.op(merge) == Op::LoopMerge)
    }

    /// The merge block that a header declares.
    #[inline]
    pub fn merge_block(&self, header: Block) -> Option<Block> {
        self.block(self.operand(self.merge_inst(header)?, 0))
    }

    /// The continue target that a loop header declares.
    #[inline]
    pub fn continue_target(&self, header: Block) -> Option<Block> {
        self.block(self.operand(self.loop_merge(header)?, 1))
    }

    /// The header, reachable or not, that declares a block as its merge block.
    pub fn header_of_merge(&self, block: Block) -> Option<Block> {
        self.declaring_header(block, 0)
    }

    /// The loop header, reachable or not, that declares a block as its continue target.
    pub fn header_of_continue(&self, block: Block) -> Option<Block> {
        self.declaring_header(block, 1)
    }

    /// Whether any merge instruction names a block.
    pub fn is_merge_or_continue(&self, block: Block) -> bool {
        self.plain_uses(self.label(block)).any(|found| self.op(found.user).is_merge())
    }

    fn declaring_header(&self, block: Block, operand: usize) -> Option<Block> {
        let mut uses = self.plain_uses(self.label(block));
        self.block_of(
            uses.find(|found| self.op(found.user).is_merge() && found.operand == Some(operand))?
                .user,
        )
    }
}
