//! Moving instructions.

mod access;
mod move_instruction_down;
mod propagate_instruction_down;
mod propagate_instruction_up;
mod propagation;

pub use propagate_instruction_down::receivers_of;
pub use propagate_instruction_up::first_hoistable;
