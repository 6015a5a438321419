//! Synonyms, irrelevant ids and obfuscated constants.
//!
//! Any member of a class of synonyms may come to stand for any other, so the hazards of a false
//! fact are judged by the step that would record it, not by the one that would use it.

mod add_loop_to_create_int_constant_synonym;
mod add_opphi_synonym;
mod add_synonym;
mod compute_data_synonym_fact_closure;
mod equation_instruction;
mod exactness;
mod operands;
mod record_synonymous_constants;
mod replace_boolean_constant_with_constant_binary;
mod replace_constant_with_uniform;
mod replace_id_with_synonym;
mod replace_irrelevant_id;

pub use add_loop_to_create_int_constant_synonym::integer_lanes;
pub use add_synonym::{Identity, Neutral};
pub use operands::{are_compatible, ignores_sign, takes_any_value};
pub use replace_boolean_constant_with_constant_binary::{comparison_holds, comparisons};
