//! Knowledge about a module that its words do not hold.
//!
//! Facts come from a facts file and from transformations. They are tied to id numbers and never
//! removed: a fact outlives its id, and holds for whatever defines that number later. Adding one
//! is accepted or refused, and a refusal changes nothing.

mod dead_blocks;
mod id_set;
mod irrelevance;
mod livesafe;
mod messages;
mod synonyms;
mod uniforms;

use id_set::IdSet;
pub use messages::describe;
pub use synonyms::{Data, Part};
pub use uniforms::UniformFact;

/// All that is known about one module. Methods take the module as it is at the time.
#[derive(Clone, Default)]
pub struct Facts {
    dead_blocks: IdSet,
    livesafe_functions: IdSet,
    irrelevant_ids: IdSet,
    irrelevant_pointees: IdSet,
    uniforms: std::sync::Arc<Vec<UniformFact>>,
    synonyms: synonyms::Synonyms,
}
