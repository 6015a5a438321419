//! Function parameters.

pub(crate) const PASSES: &[crate::Pass] = &[];
