//! Composites and vectors.

mod add_composite_extract;
mod add_composite_inserts;
mod add_image_sample_unused_components;
mod add_vector_shuffle_instructions;
mod construct_composites;
mod expand_vector_reductions;
mod make_vector_operations_dynamic;
mod parts;
mod wrap_vector_synonym;

pub(crate) use parts::extract;

pub(crate) const PASSES: &[crate::Pass] = &[
    add_composite_extract::PASS,
    add_composite_inserts::PASS,
    add_image_sample_unused_components::PASS,
    add_vector_shuffle_instructions::PASS,
    construct_composites::PASS,
    expand_vector_reductions::PASS,
    make_vector_operations_dynamic::PASS,
    wrap_vector_synonym::PASS,
];
