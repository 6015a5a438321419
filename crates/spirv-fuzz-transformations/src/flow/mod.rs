//! Other shapes for the same control flow. Values that would no longer reach their uses go through new
//! variables, which a compiler must turn back into phis.

mod body;
mod change_loop_counter;
mod counting;
mod duplicate_region_divergently;
mod loops;
mod make_state_machine;
mod peel_loop;
mod replace_branch_with_switch;
mod replace_switch_with_branches;
mod rotate_loop;
mod span;
mod split_loop;
mod switches;
#[cfg(test)]
mod tests;
mod unroll_loop;
mod wrap_region_in_loop;

pub use wrap_region_in_loop::FORMS as WRAPPINGS;
