//! Pointers, loads, stores and copies.

mod access;
mod access_chain;
mod add_copy_memory;
mod alignment;
mod atomics;
mod load;
mod mutate_pointer;
mod pointers;
mod push_id_through_variable;
mod replace_copy_memory_with_load_store;
mod replace_copy_object_with_store_load;
mod replace_load_store_with_copy_memory;
mod store;
mod swap_function_variables;
#[cfg(test)]
pub(crate) mod tests;
mod toggle_access_chain_instruction;
mod variables;

pub(crate) use access::may_be_volatile;
pub use access_chain::can_extend;
pub use add_copy_memory::can_copy_from;
pub use atomics::{atomic_semantics, can_be_atomic};
pub use load::can_load;
pub use mutate_pointer::can_mutate;
pub(crate) use pointers::{Origins, is_in_bounds};
pub use store::can_store;
pub use variables::can_relay;
