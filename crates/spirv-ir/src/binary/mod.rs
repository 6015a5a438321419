//! The binary form.

mod read;
mod relocate;
mod write;

pub use read::ReadError;
pub(crate) use read::{RawInst, instructions};

pub(crate) const HEADER_WORDS: usize = 5;
