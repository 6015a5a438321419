//! How much workgroup memory a module needs. A pipeline that needs more than the device has is
//! invalid, though its module is not.

use spirv_ir::Contains;
use spirv_ir::spirv::{Capability, StorageClass};

use crate::prelude::*;

/// What every Vulkan device has for a compute shader, in bytes.
const COMPUTE_LIMIT: u64 = 16 * 1024;
/// What is left to a mesh shader with the largest payload.
const MESH_LIMIT: u64 = 12 * 1024;

/// Whether every device has room for one more Workgroup variable of this type.
pub fn fits_workgroup_memory(ir: &Module, pointee: Id) -> bool {
    fits_as_array(ir, pointee, 1)
}

/// The same for an array of so many of them.
pub(crate) fn fits_as_array(ir: &Module, element: Id, length: u64) -> bool {
    if !ir.has_capability(Capability::Shader) {
        return true;
    }
    let is_mesh = [Capability::MeshShadingEXT, Capability::MeshShadingNV]
        .into_iter()
        .any(|capability| ir.has_capability(capability));
    let limit = if is_mesh { MESH_LIMIT } else { COMPUTE_LIMIT };
    let variables = ir.globals().filter(|&inst| {
        ir.op(inst).is_variable() && ir.operand(inst, 0).0 == StorageClass::Workgroup as u32
    });
    let pointees = variables
        .map(|inst| ir.pointer(ir.result_type(inst)).map_or(Id::NONE, |pointer| pointer.1));
    let unknown =
        Contains::UNKNOWN_LENGTH | Contains::RUNTIME_ARRAY | Contains::OPAQUE | Contains::NO_VALUE;
    pointees
        .map(|ty| (ty, 1))
        .chain([(element, length)])
        .try_fold(0, |used: u64, (ty, count)| {
            // Counting leaves first keeps the walk of the type short.
            let is_small =
                !ir.type_contains(ty, unknown) && u64::from(ir.summary(ty).leaves) <= limit;
            // Variables may be laid out in any order, so each is allowed its full padding.
            let (size, alignment) = is_small.then(|| layout(ir, ty))?;
            Some(used + size * count + alignment).filter(|&used| used <= limit)
        })
        .is_some()
}

/// The size and alignment under the standard storage buffer layout, which bounds what a driver uses.
fn layout(ir: &Module, ty: Id) -> (u64, u64) {
    match ir.ty(ty) {
        Type::Int { width, .. } | Type::Float { width, .. } => {
            (u64::from(width / 8), u64::from(width / 8))
        }
        Type::Bool => (4, 4),
        Type::Vector(component, count) => {
            let size = layout(ir, component).0 * u64::from(count).next_power_of_two();
            (size, size)
        }
        Type::Matrix(element, _) | Type::Array(element, _) => {
            let (size, alignment) = layout(ir, element);
            (size * u64::from(ir.component_count(ty)), alignment)
        }
        Type::Struct(members) => {
            let (end, alignment) = members.iter().fold((0u64, 1), |(end, widest), &member| {
                let (size, alignment) = layout(ir, member);
                (end.next_multiple_of(alignment) + size, alignment.max(widest))
            });
            (end.next_multiple_of(alignment), alignment)
        }
        _ => (8, 8),
    }
}
