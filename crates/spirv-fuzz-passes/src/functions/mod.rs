//! Outlining, inlining and returns.

pub(crate) const PASSES: &[crate::Pass] = &[];
