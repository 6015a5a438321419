//! Replays a recorded sequence of transformations, and shrinks one that exposes a bug.

mod describe;
mod replay;
mod shrink;

pub use describe::describe;
pub use replay::{Replay, Replayed, overflow_start};
pub use shrink::{Progress, Shrink, ShrinkError, Shrunk, is_enabling};
