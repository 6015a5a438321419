//! Pointers, loads, stores and copies.

pub(crate) const PASSES: &[crate::Pass] = &[];
