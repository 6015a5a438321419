//! Donated functions, and calls.

pub(crate) const PASSES: &[crate::Pass] = &[];
