//! Transformations that change a SPIR-V module and keep what it computes.
//!
//! A transformation is a message of [`spirv_fuzz_proto::steps`]. [`State::apply`] checks its
//! precondition against a module and its facts, and applies it or says why not.
//!
//! ```
//! use spirv_fuzz_proto::{Step, steps::AddTypeBoolean};
//! use spirv_fuzz_transformations::{Rules, State};
//! use spirv_ir::Module;
//!
//! let module = Module::assemble(
//!     "OpCapability Shader
//!      OpCapability Linkage
//!      OpMemoryModel Logical GLSL450",
//! )?;
//! let mut state = State::new(module)?;
//! let step = Step::from(AddTypeBoolean { fresh_id: 1 });
//! state.apply(&step, Rules::Strict)?;
//! assert!(state.module().disassemble().contains("OpTypeBool"));
//!
//! // The id is no longer fresh, so the step does not apply again.
//! let rejection = state.apply(&step, Rules::Strict).unwrap_err();
//! assert!(!rejection.is_hazard());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! `spirv-fuzz-passes` chooses steps at random, and `spirv-fuzz-replay` applies whole sequences.
//! Hidden items are public for those two alone, and may change in any release.

#[macro_use]
mod transformation;

mod driver;
mod edit;
mod fresh;
mod state;
#[cfg(test)]
mod testing;

#[doc(hidden)]
pub mod rules;

#[doc(hidden)]
pub mod algebra;
#[doc(hidden)]
pub mod arithmetic;
#[doc(hidden)]
pub mod blocks;
#[doc(hidden)]
pub mod composites;
mod debugging;
#[doc(hidden)]
pub mod declarations;
#[doc(hidden)]
pub mod donation;
#[doc(hidden)]
pub mod flow;
#[doc(hidden)]
pub mod functions;
#[doc(hidden)]
pub mod hints;
#[doc(hidden)]
pub mod learning;
#[doc(hidden)]
pub mod memory;
#[doc(hidden)]
pub mod motion;
#[doc(hidden)]
pub mod parameters;
#[doc(hidden)]
pub mod regions;
#[doc(hidden)]
pub mod specialization;
#[doc(hidden)]
pub mod storage;
#[doc(hidden)]
pub mod synonyms;
#[doc(hidden)]
pub mod together;
#[doc(hidden)]
pub mod values;

pub use driver::Rules;
#[doc(hidden)]
pub use driver::{declared_ids, is_enabling};
#[doc(hidden)]
pub use fresh::MOST_IDS;
pub use state::{InvalidModule, State};
pub use transformation::{Hazards, Rejection};

/// What nearly every transformation's file uses.
mod prelude {
    pub(crate) use spirv_ir::spirv::Op;
    pub(crate) use spirv_ir::{Block, Id, Inst, Module, OpInfo, Position, Type};

    pub(crate) use crate::edit::{Code, Edit};
    pub(crate) use crate::fresh::FreshIds;
    pub(crate) use crate::transformation::Transformation;
    pub(crate) use crate::{Hazards, Rejection, State};
}
