//! Outlining, inlining and returns.

mod add_early_terminator_wrapper;
mod inline_function;
mod merge_function_returns;
mod outline_function;
mod swap_two_functions;
mod wrap_early_terminator_in_function;

pub use add_early_terminator_wrapper::is_early_terminator;
pub use inline_function::Inlining;
pub use merge_function_returns::Exits;
pub use outline_function::Outline;
pub use wrap_early_terminator_in_function::find_wrapper;
