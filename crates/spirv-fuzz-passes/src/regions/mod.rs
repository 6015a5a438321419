//! Selections around and between regions of blocks.

pub(crate) const PASSES: &[crate::Pass] = &[];
