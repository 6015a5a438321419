//! Declares a pointer type in a storage class that the module allows.

use spirv_fuzz_proto::steps::AddTypePointer;
use spirv_ir::spirv::{Capability, StorageClass};

use super::shared::is_data_type;
use crate::prelude::*;

impl Transformation for AddTypePointer {
    type Plan = ();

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
