//! Control masks, branch weights and precision decorations.

mod add_no_contraction_decorations;
mod add_relaxed_decorations;
mod adjust_branch_weights;
mod adjust_function_controls;
mod adjust_loop_controls;
mod adjust_memory_operands_masks;
mod adjust_selection_controls;

pub(crate) const PASSES: &[crate::Pass] = &[
    add_no_contraction_decorations::PASS,
    add_relaxed_decorations::PASS,
    adjust_branch_weights::PASS,
    adjust_function_controls::PASS,
    adjust_loop_controls::PASS,
    adjust_memory_operands_masks::PASS,
    adjust_selection_controls::PASS,
];
