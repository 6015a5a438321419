//! Blocks and the edges between them.

mod add_dead_block;
mod add_dead_break;
mod add_dead_continue;
mod add_loop_preheader;
mod dead_edge;
mod dominance;
mod merge_blocks;
mod move_block_down;
mod permute_phi_operands;
mod replace_branch_from_dead_block_with_exit;
mod replace_opphi_id_from_dead_predecessor;
mod split_block;
mod swap_conditional_branch_operands;

pub use add_dead_block::can_open_selection;
pub use add_dead_break::break_targets;
pub use add_dead_continue::continued_loop;
pub use replace_branch_from_dead_block_with_exit::{can_exit_with, can_leave_early};
