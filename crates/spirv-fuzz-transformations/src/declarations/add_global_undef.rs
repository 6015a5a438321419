//! Declares an undefined value outside all functions.

use spirv_fuzz_proto::steps::AddGlobalUndef;

use super::shared::is_data_type;
use crate::prelude::*;

impl Transformation for AddGlobalUndef {
    type Plan = ();

    const IS_ENABLING: bool = true;

    fn fresh_ids(&self) -> FreshIds {
        [self.fresh_id].into()
    }

    fn check(&self, state: &State) -> Result<(), Rejection> {
        let ir = &state.ir;
        let ty = Id(self.type_id);
        require!(
            is_data_type(ir, ty) && !ir.is_pointer_type(ty),
            "the type has no undefined value"
        );
        require!(!state.is_storage_only(ty), "the type is only for storage");
        Ok(())
    }

    fn apply(&self, (): (), edit: &mut Edit) {
        edit.append_global(Op::Undef, Id(self.type_id), Id(self.fresh_id), &[]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Case;

    use crate::declarations::tests::awkward_types;

    fn undef(case: &Case, ty: &str) -> AddGlobalUndef {
        AddGlobalUndef { fresh_id: 100, type_id: case.id(ty) }
    }

    #[test]
    fn has_no_operands() {
        let mut case = Case::new("; needs %float");
        case.applies("example", undef(&case, "float"));
    }

    #[test]
    fn needs_an_ordinary_type() {
        let case = awkward_types(
            "OpCapability UntypedPointersKHR
             OpExtension \"SPV_KHR_untyped_pointers\"
             %untyped = OpTypeUntypedPointerKHR StorageBuffer
             ; needs %ptr_Private_int",
        );
        for ty in ["void", "fn", "special", "ptr_Private_int", "untyped"] {
            case.rejects(undef(&case, ty), "the type has no undefined value");
        }
        case.rejects(undef(&case, "short"), "the type is only for storage");
    }
}
