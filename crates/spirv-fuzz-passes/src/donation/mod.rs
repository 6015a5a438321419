//! Donated functions, and calls.

mod add_function_calls;
mod donate_modules;

pub(crate) const PASSES: &[crate::Pass] = &[add_function_calls::PASS, donate_modules::PASS];
