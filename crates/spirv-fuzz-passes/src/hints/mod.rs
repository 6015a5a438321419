//! Control masks, branch weights and precision decorations.

pub(crate) const PASSES: &[crate::Pass] = &[];
