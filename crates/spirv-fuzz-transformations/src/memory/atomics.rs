//! The rules for a new atomic load or store.

use spirv_ir::spirv::{Capability, MemorySemantics, Scope, StorageClass};

use super::access::Access;
use super::pointers::Origins;
use crate::prelude::*;
use crate::rules::buffers::is_constant_buffer;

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

/// Whether an access through a pointer may be atomic. Vulkan allows no semantics at Invocation
/// scope, which leaves it only `BufferBlock`s and task payloads, and needs a feature for any type
/// but a 32-bit integer.
pub fn can_be_atomic(state: &State, pointer: Id) -> bool {
    let ir = &state.ir;
    let Some((class, pointee)) = ir.value_pointer(pointer) else { return false };
    let suits_vulkan = || {
        atomic_semantics(class) == 0
            && matches!(ir.ty(pointee), Type::Int { width: 32, .. })
            && !Origins::of(state, pointer).may_include(|root| is_constant_buffer(ir, root))
    };
    is_valid(state, class, pointee) && (!ir.has_capability(Capability::Shader) || suits_vulkan())
}

fn is_valid(state: &State, class: StorageClass, pointee: Id) -> bool {
    use StorageClass::*;
    let ir = &state.ir;
    let suits_type = match ir.ty(pointee) {
        Type::Int { width, .. } => width != 64 || ir.has_capability(Capability::Int64Atomics),
        other => matches!(other, Type::Float { .. }),
    };
    let suits_class = match class {
        Uniform | StorageBuffer | PhysicalStorageBuffer | Workgroup | CrossWorkgroup => true,
        Generic | AtomicCounter | Image | TaskPayloadWorkgroupEXT => true,
        _ => class == Function && !ir.has_capability(Capability::Shader),
    };
    suits_type && suits_class && !state.is_storage_only(pointee)
}

impl Access {
    /// Requires that an atomic access with these operands is valid.
    pub(crate) fn require_atomic(
        &self,
        state: &State,
        scope: u32,
        semantics: u32,
    ) -> Result<(), Rejection> {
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
        require!(
            is_valid(state, self.class, self.pointee),
            "the pointee cannot be accessed atomically"
        );
        Ok(())
    }

    pub(crate) fn flag_atomic(&self, state: &State, found: &mut Hazards) {
        found.flag(!can_be_atomic(state, self.pointer), "Vulkan does not allow that atomic access");
    }
}
