//! Which buffers a shader can change.

use spirv_ir::spirv::{Capability, Decoration, StorageClass};

use crate::prelude::*;

/// The pointee of a variable, or its element if that is an array: the block of a buffer.
pub(crate) fn unarrayed_pointee(ir: &Module, pointer: Id) -> Id {
    let pointee = ir.value_pointer(pointer).map_or(Id::NONE, |(_, pointee)| pointee);
    match ir.ty(pointee) {
        Type::Array(element, _) | Type::RuntimeArray(element) => element,
        _ => pointee,
    }
}

/// Whether a variable, or any member of its block, has a decoration.
pub(crate) fn is_marked(ir: &Module, variable: Id, kind: Decoration) -> bool {
    ir.has_decoration(variable, kind)
        || ir.decorations(unarrayed_pointee(ir, variable)).any(|found| found.kind == kind)
}

/// Whether a variable is a uniform buffer, or a storage buffer that is wholly `NonWritable`. That
/// rules out writes through this variable only; see [`aliased_buffers`].
pub(crate) fn is_constant_buffer(ir: &Module, variable: Id) -> bool {
    let block = unarrayed_pointee(ir, variable);
    let is_fixed = |member| ir.member_decoration(block, member, Decoration::NonWritable).is_some();
    let is_uniform = matches!(ir.value_pointer(variable), Some((StorageClass::Uniform, _)))
        && ir.has_decoration(block, Decoration::Block);
    is_uniform
        || ir.has_decoration(variable, Decoration::NonWritable)
        || (ir.is_block_struct(block) && (0..ir.component_count(block)).all(is_fixed))
}

/// The buffers whose memory may be written under another name, in ascending order: those that
/// share a binding with a writable buffer, and those that are `Aliased` like something writable.
pub(super) fn aliased_buffers(ir: &Module) -> Vec<Id> {
    use StorageClass::{StorageBuffer, Uniform, UniformConstant};
    let class = |id: Id| ir.value_pointer(id).map(|(class, _)| class);
    let is_buffer = |id: Id| matches!(class(id), Some(Uniform | StorageBuffer));
    let is_aliased = |id: Id| is_marked(ir, id, Decoration::Aliased);
    let binding = |id: Id| {
        ir.decoration(id, Decoration::DescriptorSet).zip(ir.decoration(id, Decoration::Binding))
    };
    let variables =
        || ir.globals().filter(|&inst| ir.op(inst).is_variable()).map(|inst| ir.result(inst));

    // An untyped variable has no class here, and is taken for a buffer.
    let may_write = |id: Id| {
        matches!(class(id), None | Some(Uniform | StorageBuffer | UniformConstant))
            && !is_constant_buffer(ir, id)
    };
    let mut bindings = rustc_hash::FxHashMap::default();
    let mut aliased_writers = 0;
    for writer in variables().filter(|&id| may_write(id)) {
        aliased_writers += usize::from(is_aliased(writer));
        if let Some(place) = binding(writer).filter(|_| class(writer) != Some(UniformConstant)) {
            *bindings.entry(place).or_insert(0) += 1;
        }
    }
    let has_addresses = ir.has_capability(Capability::PhysicalStorageBufferAddresses);
    let has_other_writer = |id: Id| {
        let own = usize::from(may_write(id));
        binding(id).and_then(|place| bindings.get(&place)).is_some_and(|&count| count > own)
            || (is_aliased(id) && (has_addresses || aliased_writers > own))
    };
    let mut found: Vec<Id> =
        variables().filter(|&id| is_buffer(id) && has_other_writer(id)).collect();
    found.sort_unstable();
    found
}
