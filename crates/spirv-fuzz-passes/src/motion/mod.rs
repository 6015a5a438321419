//! Moving instructions.

pub(crate) const PASSES: &[crate::Pass] = &[];
