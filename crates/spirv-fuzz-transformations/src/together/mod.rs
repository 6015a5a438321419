//! Barriers, atomics and subgroup operations that order more than the shader needs, or change nothing.

mod add_barrier;
mod add_idle_atomic;
mod pass_through_subgroup;
mod strengthen_ordering;

use spirv_ir::spirv::{Capability, MemorySemantics, Scope, StorageClass};

use crate::prelude::*;
pub use add_idle_atomic::FORMS as IDLE_ATOMICS;
pub use pass_through_subgroup::FORMS as SUBGROUP_ROUTES;

/// The scope of all that can access memory of a class. Under the Vulkan memory model, `Device` needs a
/// feature of its own.
fn widest_scope(ir: &Module, class: StorageClass) -> Scope {
    match class {
        StorageClass::Workgroup => Scope::Workgroup,
        _ if ir.has_capability(Capability::VulkanMemoryModel) => Scope::QueueFamily,
        _ => Scope::Device,
    }
}

/// What a barrier orders at the most.
const ALL_MEMORY: MemorySemantics = MemorySemantics::ACQUIRE_RELEASE
    .union(MemorySemantics::UNIFORM_MEMORY)
    .union(MemorySemantics::WORKGROUP_MEMORY)
    .union(MemorySemantics::IMAGE_MEMORY);
