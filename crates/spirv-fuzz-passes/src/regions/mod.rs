//! Selections around and between regions of blocks.

mod duplicate_regions_with_selections;
mod flatten_conditional_branches;
mod replace_opselects_with_conditional_branches;
mod wrap_regions_in_selections;

pub(crate) const PASSES: &[crate::Pass] = &[
    duplicate_regions_with_selections::PASS,
    flatten_conditional_branches::PASS,
    replace_opselects_with_conditional_branches::PASS,
    wrap_regions_in_selections::PASS,
];
