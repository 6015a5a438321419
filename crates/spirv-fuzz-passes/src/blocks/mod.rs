//! Blocks and the edges between them.

mod add_dead_blocks;
mod add_dead_breaks;
mod add_dead_continues;
mod add_loop_preheaders;
mod dead_edge;
mod merge_blocks;
mod permute_blocks;
mod permute_phi_operands;
mod replace_branches_from_dead_blocks_with_exits;
mod replace_opphi_ids_from_dead_predecessors;
mod split_blocks;
mod swap_conditional_branch_operands;

pub(crate) const PASSES: &[crate::Pass] = &[
    add_dead_blocks::PASS,
    add_dead_breaks::PASS,
    add_dead_continues::PASS,
    add_loop_preheaders::PASS,
    merge_blocks::PASS,
    permute_blocks::PASS,
    permute_phi_operands::PASS,
    replace_branches_from_dead_blocks_with_exits::PASS,
    replace_opphi_ids_from_dead_predecessors::PASS,
    split_blocks::PASS,
    swap_conditional_branch_operands::PASS,
];
