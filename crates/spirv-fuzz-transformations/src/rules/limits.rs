//! The universal limits of SPIR-V, which every consumer must support and the validator enforces.

/// Of a function.
pub(crate) const MOST_PARAMETERS: usize = 255;
/// Of a struct.
pub(crate) const MOST_MEMBERS: usize = 16383;
/// Levels of structs that lie directly in one another.
pub(crate) const MOST_STRUCT_NESTING: u32 = 255;
