//! Exact identities on integers whose values are not known. The instruction that is rewritten keeps its
//! result id, so all facts about that stay true.

#[macro_use]
mod identity;
mod apply_de_morgan;
mod distribute_operation;
mod exchange_min_max_and_select;
mod exchange_shift_and_product;
mod rewrite_with_negation;
mod scalarize_operation;
mod split_into_halves;
mod term;
#[cfg(test)]
mod tests;
mod use_bit_fields;
mod use_quotient_and_remainder;
mod vectorize_operation;
mod widen_operation;

use spirv_fuzz_proto::Kind;

pub use scalarize_operation::is_component_wise;

/// The names of the forms of a kind that is a table of identities.
pub fn forms(kind: Kind) -> Vec<&'static str> {
    let table = match kind {
        Kind::ApplyDeMorgan => apply_de_morgan::FORMS,
        Kind::DistributeOperation => distribute_operation::FORMS,
        Kind::ExchangeMinMaxAndSelect => exchange_min_max_and_select::FORMS,
        Kind::ExchangeShiftAndProduct => exchange_shift_and_product::FORMS,
        Kind::RewriteWithNegation => rewrite_with_negation::FORMS,
        Kind::SplitIntoHalves => split_into_halves::FORMS,
        Kind::UseBitFields => use_bit_fields::FORMS,
        Kind::UseQuotientAndRemainder => use_quotient_and_remainder::FORMS,
        _ => &[],
    };
    table.iter().map(|(name, _)| *name).collect()
}
