//! Replays a recorded sequence of transformations, and shrinks one that exposes a bug.

mod replay;

pub use replay::{Replay, Replayed, overflow_start};
