//! A SPIR-V module that can be read, analysed, edited and written back without loss.
//!
//! - [`Module::from_bytes`] and [`Module::assemble`] read it; [`Module::to_bytes`] and
//!   [`Module::disassemble`] write it.
//! - [`Module::verify`] checks it once, so that later code can trust it.
//! - Instructions, blocks and functions are named by the handles [`Inst`], [`Block`] and
//!   [`Function`]. An [`Id`] is the number in the binary.
//! - A [`Builder`] writes new code, with the types and constants that it needs.
//! - An edit costs what it touches. Definitions, uses, decorations and the declaration index are
//!   always current; dominators and constructs are rebuilt per function, when next asked for.
//!
//! ```
//! use spirv_ir::{Module, spirv::Op};
//!
//! let mut module = Module::assemble(
//!     "OpCapability Shader
//!      OpMemoryModel Logical GLSL450
//!      OpEntryPoint GLCompute %main \"main\"
//!      %void = OpTypeVoid
//!      %signature = OpTypeFunction %void
//!      %main = OpFunction %void None %signature
//!      %entry = OpLabel
//!      OpReturn
//!      OpFunctionEnd",
//! )?;
//! module.verify()?;
//!
//! let main = module.entry_points().next().unwrap().function;
//! let entry = module.entry_block(main).unwrap();
//! let label = module.take_id();
//! let tail = module.split_block(module.terminator(entry), label);
//! assert!(module.dominates(entry, tail));
//! assert_eq!(module.op(module.terminator(entry)), Op::Branch);
//!
//! Module::from_bytes(&module.to_bytes())?.verify()?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Editing
//!
//! Edits do not check that the module stays valid, and it need not be valid between them. Call
//! [`Module::verify`] afterwards: it also finds an id past [`ID_LIMIT`] and an instruction of more
//! than [`MAX_OPERANDS`] operands, neither of which can be written and read back.
//!
//! A handle must come from the same module, or from one that it was cloned from. A removed
//! instruction can still be read, but editing it panics.
//!
//! # Stability
//!
//! Opcodes and enumerants are those of [`spirv`], and [`OperandKind`] is that of [`rspirv`]. Short
//! lists come as [`smallvec`] vectors. Use the three crates through these re-exports; moving to a
//! new major version of one makes a new major version of this crate.
//!
//! Any release may add flags to [`Effects`] and [`Contains`], give a sharper answer where an opcode
//! got the most cautious one, and reject more of the modules that `spirv-val` rejects.

mod analysis;
mod arena;
mod binary;
mod builder;
mod decode;
mod edit;
mod grammar;
mod handles;
mod interop;
mod layout;
mod markers;
mod module;
mod opcodes;
mod order;
mod query;
mod slots;
mod text;
mod verify;

pub use analysis::{CallGraph, TrialDominance};
pub use binary::ReadError;
pub use builder::{Builder, DebugOp, DebugUnit, IdSource, NewIds, Word};
pub use decode::{Malformed, Operand};
pub use edit::{BlockPosition, MAX_OPERANDS, Position};
pub use grammar::{ExtSet, OperandKind, bits_from_words, string_from_words, string_words};
pub use handles::{Block, Function, ID_LIMIT, Id, Inst};
pub use layout::{Parent, Section};
pub use module::{Module, Version};
pub use opcodes::{Effects, OpInfo};
pub use query::{
    Contains, Decorated, EntryPoint, MemberLayout, Numeric, NumericKind, Type, TypeSummary, Use,
};
pub use text::{AssembleError, Names};
pub use verify::{MAX_NESTING, VerifyError};
pub use {rspirv, smallvec, spirv};
