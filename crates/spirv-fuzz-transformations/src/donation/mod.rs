//! Donated functions, and calls.

mod add_function;
pub mod bounds;
mod cost;
mod function_call;
mod stages;

pub use cost::MOST_CALL_COST;
pub(crate) use cost::Trust;
