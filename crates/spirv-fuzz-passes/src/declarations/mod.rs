//! New types, constants and variables, which nothing uses yet.

mod add_composite_types;
mod add_global_variables;
mod add_local_variables;
mod variables;

pub(crate) const PASSES: &[crate::Pass] =
    &[add_composite_types::PASS, add_global_variables::PASS, add_local_variables::PASS];
