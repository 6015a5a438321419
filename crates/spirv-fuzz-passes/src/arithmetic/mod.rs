//! Rewrites of arithmetic.

mod add_bit_instruction_synonyms;
mod invert_comparison_operators;
mod replace_adds_subs_muls_with_carrying_extended;
mod replace_linear_algebra_instructions;
mod swap_commutable_operands;

pub(crate) const PASSES: &[crate::Pass] = &[
    add_bit_instruction_synonyms::PASS,
    invert_comparison_operators::PASS,
    replace_adds_subs_muls_with_carrying_extended::PASS,
    replace_linear_algebra_instructions::PASS,
    swap_commutable_operands::PASS,
];
