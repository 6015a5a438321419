//! Function parameters.

mod add_parameter;
mod permute_function_parameters;
mod replace_parameter_with_global;
mod replace_params_with_struct;
mod signature;
#[cfg(test)]
mod tests;

pub use replace_parameter_with_global::can_become_global;
pub use signature::{can_become_local, can_change_signature};
