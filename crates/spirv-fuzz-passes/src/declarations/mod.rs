//! New types, constants and variables, which nothing uses yet.

pub(crate) const PASSES: &[crate::Pass] = &[];
