//! Selections around and between regions of blocks.

mod divergence;
mod duplicate_region_with_selection;
mod flatten_conditional_branch;
mod replace_opselect_with_conditional_branch;
mod wrap_region_in_selection;

pub use flatten_conditional_branch::{Diamond, value_type};
pub use wrap_region_in_selection::check_wrappable;
