//! Blocks that never run. Nothing is inferred, not even for the blocks that one dominates.

use spirv_ir::{Block, Id, Module};

use crate::Facts;

impl Facts {
    /// Records that a block never runs. Refused unless the id is a label.
    pub fn add_dead_block(&mut self, ir: &Module, label: Id) -> bool {
        self.dead_blocks.insert_if(ir.block(label).is_some(), label)
    }

    /// Whether a block is known never to run.
    #[inline]
    pub fn is_dead(&self, ir: &Module, block: Block) -> bool {
        self.dead_blocks.contains(ir.label(block))
    }

    /// The labels recorded as dead, deleted ones included.
    pub fn dead_labels(&self) -> &[Id] {
        self.dead_blocks.as_slice()
    }
}
