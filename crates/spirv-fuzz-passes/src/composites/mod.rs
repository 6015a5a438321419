//! Composites and vectors.

pub(crate) const PASSES: &[crate::Pass] = &[];
