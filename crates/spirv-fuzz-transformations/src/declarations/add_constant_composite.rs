//! Declares a constant vector, matrix, array or struct, and may note that its value is irrelevant.

use spirv_fuzz_proto::steps::AddConstantComposite;
use spirv_ir::MAX_OPERANDS;

use crate::prelude::*;

impl Transformation for AddConstantComposite {
    type Plan = ();

    const IS_ENABLING: bool = true;

    fn fresh_ids(&self) -> FreshIds {
        [self.fresh_id].into()
    }

    fn check(&self, state: &State) -> Result<(), Rejection> {
        let ir = &state.ir;
        let ty = Id(self.type_id);
        require!(
            ir.is_composite_type(ty) && !ir.is_block_struct(ty),
            "the type is a block or no composite"
        );
        require!(!state.is_storage_only(ty), "the type is only for storage");
        let count = match ir.ty(ty) {
            Type::Array(_, length) => ir.int_constant(length),
            _ => Some(ir.component_count(ty).into()),
        };
        let given = self.constituent_id.len();
        require!(
            count == Some(given as u64) && given <= MAX_OPERANDS,
            "the number of constituents is wrong"
        );
        for (&part, index) in Id::slice(&self.constituent_id).iter().zip(0..) {
            require!(
                ir.type_of(part) == ir.indexed_type(ty, index),
                "a constituent has the wrong type"
            );
            let is_fixed = |op: Op| op == Op::Undef || (op.is_constant() && !op.is_spec_constant());
            require!(
                ir.is_global(part) && ir.op_of(part).is_some_and(is_fixed),
                "a constituent is not a fixed constant"
            );
        }
        require!(!state.holds_logical_pointer(ty), "a composite cannot hold a logical pointer");
        Ok(())
    }

    fn apply(&self, (): (), edit: &mut Edit) {
        edit.append_global(
            Op::ConstantComposite,
            Id(self.type_id),
            Id(self.fresh_id),
            &self.constituent_id,
        );
        if self.is_irrelevant {
            edit.mark_irrelevant(Id(self.fresh_id));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Case;

    use crate::declarations::tests::awkward_types;

    fn composite(case: &Case, ty: &str, parts: &str) -> AddConstantComposite {
        AddConstantComposite {
            fresh_id: 100,
            type_id: case.id(ty),
            constituent_id: case.ids(parts),
            is_irrelevant: false,
        }
    }

    #[test]
    fn lists_its_constituents() {
        let mut case = Case::new("; needs %v2int %int_1 %int_2");
        case.applies("example", composite(&case, "v2int", "int_1 int_2"));
    }

    #[test]
    fn a_wide_length_is_read_whole() {
        let mut case = Case::new(
            "OpCapability Int64
             %long = OpTypeInt 64 0
             %array = OpTypeArray %int %long_2
             %undef = OpUndef %int
             ; needs %int_1",
        );
        case.rejects(composite(&case, "array", ""), "the number of constituents is wrong");
        case.applies(
            "wide_irrelevant",
            AddConstantComposite {
                is_irrelevant: true,
                ..composite(&case, "array", "int_1 undef")
            },
        );
    }

    #[test]
    fn rejections() {
        let case = awkward_types(
            "OpCapability VariablePointers
             %huge = OpTypeArray %int %int_65533
             %holder = OpTypeStruct %ptr_Workgroup_int
             %null = OpConstantNull %ptr_Workgroup_int
             ; needs %v2int %v2short %float_1
             %entry = OpLabel
             %local = OpCopyObject %int %int_1
             %local_undef = OpUndef %int
             OpReturn",
        );
        case.rejects(composite(&case, "int", ""), "the type is a block or no composite");
        case.rejects(composite(&case, "block", "int_1"), "the type is a block or no composite");
        case.rejects(composite(&case, "v2short", ""), "the type is only for storage");
        case.rejects(composite(&case, "v2int", "int_1"), "the number of constituents is wrong");
        case.rejects(
            composite(&case, "specialized", "int_1 int_1"),
            "the number of constituents is wrong",
        );
        case.rejects(
            composite(&case, "huge", &"int_1 ".repeat(65533)),
            "the number of constituents is wrong",
        );
        case.rejects(
            composite(&case, "v2int", "int_1 float_1"),
            "a constituent has the wrong type",
        );
        case.rejects(
            composite(&case, "v2int", "int_1 special"),
            "a constituent is not a fixed constant",
        );
        case.rejects(
            composite(&case, "v2int", "int_1 local"),
            "a constituent is not a fixed constant",
        );
        case.rejects(
            composite(&case, "v2int", "int_1 local_undef"),
            "a constituent is not a fixed constant",
        );
        case.rejects(
            composite(&case, "holder", "null"),
            "a composite cannot hold a logical pointer",
        );
    }
}
