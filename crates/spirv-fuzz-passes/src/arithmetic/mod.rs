//! Rewrites of arithmetic.

pub(crate) const PASSES: &[crate::Pass] = &[];
