//! Replays a recorded sequence of transformations, and shrinks one that exposes a bug.
//!
//! ```
//! use std::convert::Infallible;
//!
//! use spirv_fuzz_proto::Step;
//! use spirv_fuzz_proto::steps::{AddTypeBoolean, AddTypeFloat};
//! use spirv_fuzz_replay::{Replay, Shrink, describe};
//! use spirv_fuzz_transformations::State;
//! use spirv_ir::Module;
//!
//! let text = "OpCapability Shader\nOpCapability Linkage\nOpMemoryModel Logical GLSL450";
//! let original = State::new(Module::assemble(text)?)?;
//! let steps: Vec<Step> = vec![
//!     AddTypeFloat { fresh_id: 10, width: 32 }.into(),
//!     AddTypeBoolean { fresh_id: 10 }.into(), // Skipped: the id is taken.
//!     AddTypeBoolean { fresh_id: 11 }.into(),
//! ];
//! assert_eq!(Replay::strict().run(original.clone(), &steps).applied, [0, 2]);
//!
//! // A real test would run a compiler on the module.
//! let shows_bug = |module: &Module| Ok::<bool, Infallible>(module.bool_type().is_some());
//! let shrunk = Shrink::default().run(&original, steps, shows_bug, |_progress| Ok(()))?;
//! let left: Vec<String> = shrunk.steps.iter().map(describe).collect();
//! assert_eq!(left, ["add_type_boolean fresh_id=11"]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod describe;
mod replay;
mod shrink;

pub use describe::describe;
pub use replay::{Replay, Replayed};
#[doc(hidden)]
pub use shrink::is_enabling;
pub use shrink::{Progress, Shrink, ShrinkError, Shrunk};
