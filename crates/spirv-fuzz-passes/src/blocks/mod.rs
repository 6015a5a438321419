//! Blocks and the edges between them.

mod split_blocks;

pub(crate) const PASSES: &[crate::Pass] = &[split_blocks::PASS];
