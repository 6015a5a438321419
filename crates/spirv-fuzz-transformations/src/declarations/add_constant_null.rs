//! Declares the null value of a type.

use spirv_fuzz_proto::steps::AddConstantNull;
use spirv_ir::Contains;
use spirv_ir::spirv::{Capability, StorageClass};

use super::shared::{all_leaves, has_variable_pointers};
use crate::prelude::*;

impl Transformation for AddConstantNull {
    type Plan = ();

    const IS_ENABLING: bool = true;

    fn fresh_ids(&self) -> FreshIds {
        [self.fresh_id].into()
    }

    fn check(&self, state: &State) -> Result<(), Rejection> {
        let ir = &state.ir;
        let ty = Id(self.type_id);
        let doubtful =
            Contains::NO_VALUE | Contains::OPAQUE | Contains::POINTER | Contains::RUNTIME_ARRAY;
        let is_nullable = match ir.pointer(ty) {
            Some((class, _)) => has_null_pointers(ir, class),
            None => all_leaves(ir, ty, doubtful, is_nullable_leaf),
        };
        require!(is_nullable, "the type has no null value");
        require!(!state.is_storage_only(ty), "the type is only for storage");
        Ok(())
    }

    fn apply(&self, (): (), edit: &mut Edit) {
        edit.append_global(Op::ConstantNull, Id(self.type_id), Id(self.fresh_id), &[]);
    }
}

fn has_null_pointers(ir: &Module, class: StorageClass) -> bool {
    has_variable_pointers(ir, class)
        || (class != StorageClass::PhysicalStorageBuffer
            && ir.has_capability(Capability::VariablePointers)
            && ir.has_capability(Capability::Addresses))
}

fn is_nullable_leaf(leaf: Type<'_>) -> bool {
    match leaf {
        Type::Pointer(class, _) => class != StorageClass::PhysicalStorageBuffer,
        Type::Other(op) => {
            matches!(op, Op::TypeEvent | Op::TypeDeviceEvent | Op::TypeReserveId | Op::TypeQueue)
        }
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Case;

    use crate::declarations::tests::{awkward_types, kernel};

    fn null(case: &Case, ty: &str) -> AddConstantNull {
        AddConstantNull { fresh_id: 100, type_id: case.id(ty) }
    }

    #[test]
    fn has_no_operands() {
        let mut case = Case::new("; needs %v3float");
        case.applies("example", null(&case, "v3float"));
    }

    #[test]
    fn every_part_must_have_a_null() {
        let mut case = awkward_types(
            "OpCapability VariablePointers
             OpCapability PhysicalStorageBufferAddresses
             OpExtension \"SPV_KHR_physical_storage_buffer\"
             %samplers = OpTypeArray %sampler %int_2
             %open = OpTypeStruct %int %runtime
             %link = OpTypeStruct %ptr_PhysicalStorageBuffer_int
             ; needs %ptr_Private_int %ptr_Workgroup_int",
        );
        for ty in [
            "void",
            "int_2",
            "samplers",
            "open",
            "link",
            "ptr_Private_int",
            "ptr_PhysicalStorageBuffer_int",
        ] {
            case.rejects(null(&case, ty), "the type has no null value");
        }
        case.rejects(null(&case, "short"), "the type is only for storage");
        case.step(null(&case, "ptr_Workgroup_int"));
    }

    #[test]
    fn events_have_one() {
        let mut case = kernel();
        case.step(null(&case, "event"));
    }
}
