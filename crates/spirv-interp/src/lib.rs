//! Runs SPIR-V shaders in software and detects undefined behaviour.
//!
//! - [`interface`] describes what goes into a run and what comes out.
//! - A [`Program`] is a compute, fragment or vertex shader, decoded once to be run many times.
//! - A run ends in outputs or in an [`Error`], which tells undefined behaviour from what the
//!   interpreter does not support.
//! - [`Program::assess`] says which of those outputs every correct driver should give.
//! - An [`Observer`] sees, and may change, each value that is computed.
//!
//! ```
//! use spirv_interp::{UndefinedKind, interface::Inputs};
//!
//! let module = spirv_ir::Module::assemble(
//!     "OpCapability Shader
//!      OpMemoryModel Logical GLSL450
//!      OpEntryPoint GLCompute %main \"main\"
//!      OpExecutionMode %main LocalSize 1 1 1
//!      %void = OpTypeVoid
//!      %signature = OpTypeFunction %void
//!      %uint = OpTypeInt 32 0
//!      %zero = OpConstant %uint 0
//!      %main = OpFunction %void None %signature
//!      %entry = OpLabel
//!      %quotient = OpUDiv %uint %zero %zero
//!      OpReturn
//!      OpFunctionEnd",
//! )?;
//! module.verify()?;
//!
//! let setup = Inputs::default().resolve(&module)?;
//! let error = spirv_interp::run(&module, &setup).unwrap_err();
//! assert_eq!(error.undefined_kind(), Some(UndefinedKind::DivisionByZero));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod alu;
mod code;
mod decode;
mod error;
pub mod interface;
mod machine;
mod observer;
mod program;
mod scalar;
mod stability;
mod variation;

pub use alu::{evaluate, evaluate_glsl};
pub use error::{Error, Invocation, Undefined, UndefinedKind};
pub use observer::{Observer, Value};
pub use program::{Limits, Program, run};
pub use scalar::Scalar;
pub use stability::{Assessment, Freedom, Instability, Stability};
