//! Generates random variants of a SPIR-V module that compute what it computes.
//!
//! A [`Generator`] holds a module, its facts, donors and options. Each seed then gives one
//! [`Variant`], the same on every platform: a module, and the sequence that replays to it.
//!
//! ```
//! use spirv_fuzz_passes::{Generator, Options};
//! use spirv_fuzz_transformations::State;
//! use spirv_ir::Module;
//!
//! let module = Module::assemble(
//!     r#"OpCapability Shader
//!        OpMemoryModel Logical GLSL450
//!        OpEntryPoint GLCompute %main "main"
//!        OpExecutionMode %main LocalSize 1 1 1
//!        %void = OpTypeVoid
//!        %signature = OpTypeFunction %void
//!        %main = OpFunction %void None %signature
//!        %entry = OpLabel
//!        OpReturn
//!        OpFunctionEnd"#,
//! )?;
//! let mut options = Options::default();
//! options.max_transformations = 50;
//! let generator = Generator::new(State::new(module)?, [], options)?;
//!
//! let variant = generator.variant(7);
//! assert!(!variant.steps.is_empty());
//! variant.state.module().verify()?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod donor;
mod force_red;
mod fuzzer;
mod generator;
mod options;
mod pass;
mod strategy;

mod arithmetic;
mod blocks;
mod composites;
mod declarations;
mod donation;
mod extended;
mod functions;
mod hints;
mod memory;
mod motion;
mod parameters;
mod regions;
mod synonyms;

pub use donor::Donor;
pub use force_red::{ForceRedError, force_render_red};
pub use generator::{Generator, Variant};
pub use options::{Options, OptionsError, Strategy, Target};
pub use pass::Pass;
pub use spirv_smith::Features;

/// What nearly every pass's file uses.
mod prelude {
    pub(crate) use spirv_fuzz_transformations::State;
    pub(crate) use spirv_fuzz_transformations::rules::Relevance::{self, Irrelevant, Relevant};
    pub(crate) use spirv_ir::spirv::Op;
    pub(crate) use spirv_ir::{Block, Function, Id, Inst, Module, OpInfo, Type};

    pub(crate) use crate::Pass;
    pub(crate) use crate::fuzzer::{Chance, Fuzzer, Pool};
}
