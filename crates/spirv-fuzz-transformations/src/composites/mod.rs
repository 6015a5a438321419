//! Composites and vectors.

mod add_image_sample_unused_components;
mod composite_construct;
mod composite_extract;
mod composite_insert;
mod expand_vector_reduction;
mod make_vector_operation_dynamic;
mod parts;
mod vector_shuffle;
mod wrap_vector_synonym;

pub use add_image_sample_unused_components::is_sampling;
pub use make_vector_operation_dynamic::literal_lane;
pub use parts::has_exact_parts;
pub use wrap_vector_synonym::is_wrappable;
