//! What goes into a run of a shader and what comes out, for any back end.

mod data;

pub use data::*;
