//! The universal limits of SPIR-V, which every consumer must support and the validator enforces.

use spirv_ir::{MAX_OPERANDS, Section, Version};

use crate::prelude::*;

/// Of a function.
pub(crate) const MOST_PARAMETERS: usize = 255;
/// Of a struct.
pub(crate) const MOST_MEMBERS: usize = 16383;
/// Levels of structs that lie directly in one another.
pub(crate) const MOST_STRUCT_NESTING: u32 = 255;

/// Requires that every entry point that would have to list one more global variable can.
pub(crate) fn require_room_in_interfaces(ir: &Module) -> Result<(), Rejection> {
    let has_room = |entry: Inst| ir.operands(entry).len() < MAX_OPERANDS;
    require!(
        ir.version() < Version(1, 4) || ir.section(Section::EntryPoints).all(has_room),
        "an entry point cannot list more variables"
    );
    Ok(())
}
