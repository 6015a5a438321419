//! Declares a struct of existing types.

use spirv_fuzz_proto::steps::AddTypeStruct;
use spirv_ir::Contains;

use super::shared::require_part_type;
use crate::prelude::*;
use crate::rules::limits::{MOST_MEMBERS, MOST_STRUCT_NESTING};

impl Transformation for AddTypeStruct {
    type Plan = ();

    const IS_ENABLING: bool = true;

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
                struct_nesting(&state.ir, member) < MOST_STRUCT_NESTING,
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Case;

    use crate::declarations::tests::awkward_types;

    fn of(member_type_id: Vec<u32>) -> AddTypeStruct {
        AddTypeStruct { fresh_id: 100, member_type_id }
    }

    #[test]
    fn lists_its_members() {
        let mut case = Case::new("; needs %int %v2float");
        case.applies("example", of(case.ids("int v2float int")));
    }

    #[test]
    fn members_are_examined_at_any_depth() {
        let case = awkward_types(
            "%blocks = OpTypeArray %block %int_2
             %vertices = OpTypeArray %built_ins %int_2
             %samplers = OpTypeArray %sampler %int_2",
        );
        case.rejects(of(case.ids("int void")), "no element or member can have that type");
        case.rejects(of(case.ids("block")), "a block cannot be an element or member");
        case.rejects(of(case.ids("built_ins")), "a struct of built-ins cannot be a member");
        case.rejects(of(vec![case.id("int"); MOST_MEMBERS + 1]), "the struct has too many members");
        for members in ["runtime int", "blocks", "vertices", "samplers"] {
            case.hazard(
                of(case.ids(members)),
                "Vulkan does not allow such a member in a plain struct",
            );
        }
    }

    #[test]
    fn nesting_is_limited() {
        let mut case = Case::new("; needs %int");
        let mut inner = case.id("int");
        for fresh_id in 101..101 + MOST_STRUCT_NESTING {
            let step = AddTypeStruct { fresh_id, member_type_id: vec![inner] };
            case.state.apply(&step.into(), crate::Rules::Strict).unwrap();
            inner = fresh_id;
        }
        case.rejects(of(vec![inner]), "structs would nest too deeply");
        case.step(of(vec![inner - 1]));
    }
}
