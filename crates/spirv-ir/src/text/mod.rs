//! Assembly text, in the syntax of `spirv-as` and `spirv-dis`.

mod assemble;
mod disassemble;
mod header;
mod lexer;
mod names;
mod numbers;

pub use assemble::AssembleError;
pub use names::Names;
