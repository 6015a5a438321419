//! Questions that several families of transformation ask, and passes too. Most are methods of
//! [`State`](crate::State).

pub(crate) mod buffers;
pub(crate) mod cloning;
mod constants;
mod convergence;
pub mod debug;
mod definedness;
pub mod descriptors;
pub(crate) mod images;
pub(crate) mod limits;
pub mod lists;
pub(crate) mod opcodes;
pub mod operand;
pub(crate) mod phis;
pub(crate) mod pointers;
pub(crate) mod promises;
pub(crate) mod reach;
pub mod region;
pub(crate) mod spec_constants;
pub(crate) mod speculation;
pub mod spelling;
mod types;
mod uniformity;
mod values;

pub use constants::Relevance;
