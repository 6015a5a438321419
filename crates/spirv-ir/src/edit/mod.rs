//! The editor. All mutation goes through it, so that no index is ever stale.

mod blocks;
mod index;
mod instructions;
mod operands;

pub use blocks::BlockPosition;
pub use instructions::Position;

/// The most operand words that an instruction with a result and a type can hold.
pub const MAX_OPERANDS: usize = u16::MAX as usize - 3;
