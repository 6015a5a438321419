//! Knowledge about a module that its words do not hold.
//!
//! Facts come from a facts file and from transformations. They are tied to id numbers, and only learned
//! ones are ever removed: a fact outlives its id, and holds for whatever defines that number later. Adding one
//! is accepted or refused, and a refusal changes nothing.
//!
//! ```
//! use spirv_fuzz_facts::Facts;
//! use spirv_ir::{Id, Module};
//!
//! let module = Module::assemble(
//!     "%1 = OpTypeInt 32 1
//!      %2 = OpConstant %1 7
//!      %3 = OpConstant %1 7
//!      %4 = OpConstant %1 0",
//! )?;
//! let mut facts = Facts::default();
//! assert!(facts.add_synonym(&module, Id(2).into(), Id(3).into()));
//! assert!(facts.are_synonyms(Id(3).into(), Id(2).into()));
//!
//! // A value that has a synonym must keep its bits.
//! assert!(!facts.add_irrelevant(&module, Id(2)));
//! assert!(facts.add_irrelevant(&module, Id(4)));
//! # Ok::<(), spirv_ir::AssembleError>(())
//! ```

mod dead_blocks;
mod id_set;
mod irrelevance;
mod learned;
mod livesafe;
mod messages;
mod synonyms;
mod uniforms;

use id_set::IdSet;
pub use learned::Range;
#[doc(hidden)]
pub use learned::width_of;
pub use messages::describe;
pub use synonyms::{Data, Part};
pub use uniforms::UniformFact;

/// All that is known about one module. Methods take the module as it is at the time.
#[derive(Clone, Debug, Default)]
pub struct Facts {
    dead_blocks: IdSet,
    livesafe_functions: IdSet,
    irrelevant_ids: IdSet,
    irrelevant_pointees: IdSet,
    uniforms: std::sync::Arc<Vec<UniformFact>>,
    synonyms: synonyms::Synonyms,
    learned: learned::Learned,
}
