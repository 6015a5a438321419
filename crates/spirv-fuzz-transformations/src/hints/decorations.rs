//! What the transformations that add a decoration share.

use spirv_ir::spirv::{Capability, Decoration};

use crate::prelude::*;

/// Requires an instruction that can be given a decoration of shaders, and gives its block.
pub(super) fn require_decoratable(
    ir: &Module,
    id: Id,
    decoration: Decoration,
    takes_it: fn(Op) -> bool,
) -> Result<Block, Rejection> {
    let block = ir
        .defining_block(id)
        .filter(|_| ir.op_of(id).is_some_and(takes_it))
        .ok_or("the instruction cannot have that decoration")?;
    require!(!ir.has_decoration(id, decoration), "the id already has that decoration");
    require!(ir.has_capability(Capability::Shader), "only shaders have that decoration");
    Ok(block)
}
