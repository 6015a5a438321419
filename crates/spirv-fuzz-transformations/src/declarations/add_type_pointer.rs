//! Declares a pointer type in a storage class that the module allows.

use spirv_fuzz_proto::steps::AddTypePointer;
use spirv_ir::spirv::{Capability, StorageClass};

use super::shared::is_data_type;
use crate::prelude::*;

impl Transformation for AddTypePointer {
    type Plan = ();

    const IS_ENABLING: bool = true;

    fn fresh_ids(&self) -> FreshIds {
        [self.fresh_id].into()
    }

    fn check(&self, state: &State) -> Result<(), Rejection> {
        let ir = &state.ir;
        require!(
            is_data_type(ir, Id(self.base_type_id)) || ir.ty(Id(self.base_type_id)) == Type::Void,
            "nothing can point to that"
        );
        require!(
            StorageClass::from_u32(self.storage_class)
                .is_some_and(|class| ir.allows_storage_class(class)),
            "the module does not allow that storage class"
        );
        Ok(())
    }

    fn hazards(&self, _: &(), state: &State, found: &mut Hazards) {
        // Every other class that Vulkan lacks needs a capability that it lacks too.
        let is_foreign = self.storage_class == StorageClass::CrossWorkgroup as u32;
        found.flag(
            is_foreign && state.ir.has_capability(Capability::Shader),
            "Vulkan does not have that storage class",
        );
    }

    fn apply(&self, (): (), edit: &mut Edit) {
        edit.append_global(
            Op::TypePointer,
            Id::NONE,
            Id(self.fresh_id),
            &[self.storage_class, self.base_type_id],
        );
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Case;

    use crate::declarations::tests::kernel;

    fn pointer(case: &Case, class: StorageClass, pointee: &str) -> AddTypePointer {
        AddTypePointer {
            fresh_id: 100,
            storage_class: class as u32,
            base_type_id: case.id(pointee),
        }
    }

    #[test]
    fn needs_a_class_that_the_module_has() {
        let mut case = Case::new("; needs %int");
        let reason = "the module does not allow that storage class";
        case.rejects(pointer(&case, StorageClass::PhysicalStorageBuffer, "int"), reason);
        case.rejects(
            AddTypePointer { storage_class: 99, ..pointer(&case, StorageClass::Private, "int") },
            reason,
        );
        kernel().rejects(pointer(&kernel(), StorageClass::Private, "uint"), reason);
        case.rejects(pointer(&case, StorageClass::Private, "fn"), "nothing can point to that");
        case.hazard(
            pointer(&case, StorageClass::CrossWorkgroup, "int"),
            "Vulkan does not have that storage class",
        );
        case.applies("example", pointer(&case, StorageClass::Private, "int"));
    }
}
