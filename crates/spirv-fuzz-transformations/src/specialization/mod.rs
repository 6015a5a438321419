//! Constants that are settled only when a pipeline is made. Each new one has a default that keeps the
//! result, and a `SpecId` that the module does not use.

mod recipe;
mod specialize_array_length;
mod specialize_constant;

pub use recipe::{FORMS, free_spec_number};
