//! New types, constants and variables, which nothing uses yet.

mod add_capability;
mod add_constant_boolean;
mod add_constant_composite;
mod add_constant_null;
mod add_constant_scalar;
mod add_global_undef;
mod add_global_variable;
mod add_local_variable;
mod add_spec_constant_op;
mod add_type_array;
mod add_type_boolean;
mod add_type_float;
mod add_type_function;
mod add_type_int;
mod add_type_matrix;
mod add_type_pointer;
mod add_type_struct;
mod add_type_vector;
mod shared;
#[cfg(test)]
mod tests;
mod workgroup_memory;

pub(crate) use workgroup_memory::fits_as_array;
pub use workgroup_memory::fits_workgroup_memory;
