//! The rules for a new atomic load or store.

use spirv_ir::spirv::{Capability, MemorySemantics, Scope, StorageClass};

use super::access::Access;
use super::pointers::{Origins, is_constant_buffer};
use crate::prelude::*;

/// The memory semantics that a message must give for an atomic access to a storage class.
pub fn atomic_semantics(class: StorageClass) -> u32 {
    let semantics = match class {
        StorageClass::StorageBuffer | StorageClass::PhysicalStorageBuffer => {
            MemorySemantics::UNIFORM_MEMORY
        }
        StorageClass::Workgroup => MemorySemantics::WORKGROUP_MEMORY,
        StorageClass::CrossWorkgroup => MemorySemantics::CROSS_WORKGROUP_MEMORY,
        StorageClass::AtomicCounter => MemorySemantics::ATOMIC_COUNTER_MEMORY,
        StorageClass::Image => MemorySemantics::IMAGE_MEMORY,
        _ => MemorySemantics::empty(),
    };
    semantics.bits()
}

impl Access {
    /// Requires that an atomic access with these operands is valid.
    pub fn require_atomic(
        &self,
        state: &State,
        scope: u32,
        semantics: u32,
    ) -> Result<(), Rejection> {
        use StorageClass::*;
        let ir = &state.ir;
        let is_constant = |id: u32, value: u32| {
            matches!(ir.value_ty(Id(id)), Type::Int { width: 32, .. })
                && ir.int_constant(Id(id)) == Some(value.into())
        };
        require!(is_constant(scope, Scope::Invocation as u32), "the scope is not Invocation");
        require!(
            is_constant(semantics, atomic_semantics(self.class)),
            "the semantics are not those of the storage class"
        );
        let suits_type = match ir.ty(self.pointee) {
            Type::Int { width, .. } => width != 64 || ir.has_capability(Capability::Int64Atomics),
            other => matches!(other, Type::Float { .. }),
        };
        let suits_class = match self.class {
            Uniform | StorageBuffer | PhysicalStorageBuffer | Workgroup | CrossWorkgroup => true,
            Generic | AtomicCounter | Image | TaskPayloadWorkgroupEXT => true,
            class => class == Function && !ir.has_capability(Capability::Shader),
        };
        require!(
            suits_type && suits_class && !state.is_storage_only(self.pointee),
            "the pointee cannot be accessed atomically"
        );
        Ok(())
    }

    /// Vulkan allows no semantics at Invocation scope, and needs a feature for any type but a
    /// 32-bit integer. An irrelevant operand is safe: it is never replaced in an atomic.
    pub fn flag_atomic(&self, state: &State, found: &mut Hazards) {
        let ir = &state.ir;
        let is_allowed = atomic_semantics(self.class) == 0
            && matches!(ir.ty(self.pointee), Type::Int { width: 32, .. })
            && !Origins::of(state, self.pointer).may_include(|root| is_constant_buffer(ir, root));
        found.flag(
            ir.has_capability(Capability::Shader) && !is_allowed,
            "Vulkan does not allow that atomic access",
        );
    }
}
