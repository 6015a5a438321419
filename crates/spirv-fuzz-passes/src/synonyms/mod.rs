//! Synonyms, irrelevant ids and obfuscated constants.

mod add_equation_instructions;
mod add_loops_to_create_int_constant_synonyms;
mod add_opphi_synonyms;
mod add_synonyms;
mod apply_id_synonyms;
mod copy_objects;
mod interchange_signedness_of_integer_operands;
mod interchange_zero_like_constants;
mod obfuscate_constants;
mod replace_irrelevant_ids;
mod uses;

pub(crate) const PASSES: &[crate::Pass] = &[
    add_equation_instructions::PASS,
    add_loops_to_create_int_constant_synonyms::PASS,
    add_opphi_synonyms::PASS,
    add_synonyms::PASS,
    apply_id_synonyms::PASS,
    copy_objects::PASS,
    interchange_signedness_of_integer_operands::PASS,
    interchange_zero_like_constants::PASS,
    obfuscate_constants::PASS,
    replace_irrelevant_ids::PASS,
];
