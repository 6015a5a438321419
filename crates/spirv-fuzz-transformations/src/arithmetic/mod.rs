//! Rewrites of arithmetic.

mod add_bit_instruction_synonym;
mod builder;
mod expansion;
mod invert_comparison_operator;
mod replace_add_sub_mul_with_carrying_extended;
mod replace_linear_algebra_instruction;
mod swap_commutable_operands;
#[cfg(test)]
mod tests;

pub use add_bit_instruction_synonym::BitwiseShape;
pub use expansion::Expansion;
pub use invert_comparison_operator::opposite_comparison;
pub use replace_add_sub_mul_with_carrying_extended::extended_form;
pub use swap_commutable_operands::is_commutative;
