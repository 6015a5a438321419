//! Declares a struct of existing types.

use spirv_fuzz_proto::steps::AddTypeStruct;
use spirv_ir::Contains;

use super::shared::require_part_type;
use crate::prelude::*;

// Universal limits of SPIR-V.
const MOST_MEMBERS: usize = 16383;
const MOST_NESTING: u32 = 255;

impl Transformation for AddTypeStruct {
    type Plan = ();

    fn fresh_ids(&self) -> FreshIds {
        [self.fresh_id].into()
    }

    fn check(&self, state: &State) -> Result<(), Rejection> {
        require!(self.member_type_id.len() <= MOST_MEMBERS, "the struct has too many members");
        for &member in Id::slice(&self.member_type_id) {
            require_part_type(&state.ir, member)?;
            require!(
                !state.ir.is_built_in_struct(member),
                "a struct of built-ins cannot be a member"
            );
            require!(
                struct_nesting(&state.ir, member) < MOST_NESTING,
                "structs would nest too deeply"
            );
        }
        Ok(())
    }

    fn hazards(&self, _: &(), state: &State, found: &mut Hazards) {
        let unfit =
            Contains::RUNTIME_ARRAY | Contains::OPAQUE | Contains::BLOCK | Contains::BUILT_IN;
        found.flag(
            self.member_type_id.iter().any(|&member| state.ir.type_contains(Id(member), unfit)),
            "Vulkan does not allow such a member in a plain struct",
        );
    }

    fn apply(&self, (): (), edit: &mut Edit) {
        edit.append_global(Op::TypeStruct, Id::NONE, Id(self.fresh_id), &self.member_type_id);
    }
}

/// An upper bound on the levels of structs that lie directly in one another.
fn struct_nesting(ir: &Module, ty: Id) -> u32 {
    if ir.op_of(ty) == Some(Op::TypeStruct) { ir.summary(ty).depth } else { 0 }
}
