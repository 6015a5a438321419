//! Outlining, inlining and returns.

mod inline_functions;
mod merge_function_returns;
mod outline_functions;
mod swap_functions;

pub(crate) const PASSES: &[crate::Pass] = &[
    inline_functions::PASS,
    merge_function_returns::PASS,
    outline_functions::PASS,
    swap_functions::PASS,
];
