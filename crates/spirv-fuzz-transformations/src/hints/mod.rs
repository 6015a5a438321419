//! Control masks, branch weights and precision decorations.

mod add_no_contraction_decoration;
mod add_relaxed_decoration;
mod adjust_branch_weights;
mod decorations;
mod set_function_control;
mod set_loop_control;
mod set_memory_operands_mask;
mod set_selection_control;
#[cfg(test)]
mod tests;

pub use add_no_contraction_decoration::takes_no_contraction;
pub use add_relaxed_decoration::takes_relaxed_precision;
pub use set_function_control::FUNCTION_PROMISES;
pub use set_loop_control::LOOP_PROMISES;
pub use set_memory_operands_mask::{memory_mask_count, memory_masks};
