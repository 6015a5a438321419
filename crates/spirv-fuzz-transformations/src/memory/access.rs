//! The rules for a new read or write through an existing pointer.

use spirv_ir::Contains;
use spirv_ir::spirv::{
    BuiltIn, Capability, Decoration, ExecutionModel, FunctionParameterAttribute as Attribute,
    MemoryAccess, StorageClass,
};

use super::alignment::{is_under_aligned, memory_operands};
use super::pointers::{Origins, is_valid_address};
use crate::prelude::*;
use crate::rules::buffers::{is_constant_buffer, is_marked};
use crate::rules::pointers::is_in_local_variable;
use crate::rules::promises::breaks_promise;

/// A typed pointer that is neither null nor undefined, and a place where it is available.
#[derive(Clone, Copy)]
pub(crate) struct Access {
    pub at: Inst,
    pub block: Block,
    pub pointer: Id,
    pub class: StorageClass,
    pub pointee: Id,
}

impl Access {
    pub(crate) fn new(state: &State, pointer: Id, at: Inst) -> Result<Access, Rejection> {
        let ir = &state.ir;
        let block = ir.block_of(at).ok_or("the instruction is not there")?;
        let (class, pointee) = ir.value_pointer(pointer).ok_or("the id is not a pointer")?;
        require!(
            !matches!(ir.op_of(pointer), Some(Op::ConstantNull | Op::Undef)),
            "the pointer is null or undefined"
        );
        state.available_value(pointer.0, at)?;
        state.require_mentionable(pointer, block)?;
        Ok(Access { at, block, pointer, class, pointee })
    }

    /// Whether the access is possible, `check` accepts it and `hazards` finds nothing.
    pub(crate) fn is_sound(
        state: &State,
        pointer: Id,
        at: Inst,
        check: impl FnOnce(&Access) -> Result<(), Rejection>,
        hazards: impl FnOnce(&Access, &mut Hazards),
    ) -> bool {
        Access::new(state, pointer, at).is_ok_and(|access| {
            let mut found = Hazards::default();
            check(&access).map(|()| hazards(&access, &mut found)).is_ok() && found.is_empty()
        })
    }

    /// Requires that `OpLoad` and `OpStore` without memory operands are valid here.
    pub(crate) fn require_plain(&self, state: &State) -> Result<(), Rejection> {
        require_plain_transfer(state, self.class, self.pointee)
    }

    /// As [`Self::require_plain`], for a load.
    pub(crate) fn require_loadable(&self, state: &State) -> Result<(), Rejection> {
        require!(!self.is_mesh_output(state), "a mesh shader may not read its outputs");
        self.require_plain(state)
    }

    fn is_mesh_output(&self, state: &State) -> bool {
        self.class == StorageClass::Output
            && self.runs_in(state, |model| model == ExecutionModel::MeshEXT)
    }

    /// The hazards of reading.
    pub(crate) fn flag_read(&self, state: &State, found: &mut Hazards) {
        let origins = self.flag_any(state, false, found);
        found.flag(self.is_mesh_output(state), "a mesh shader may not read its outputs");
        found.flag(self.needs_volatile_load(state, &origins), "the memory may be volatile");
        if !state.is_dead(self.block) {
            found.flag(
                !self.is_unshared(state) && !is_immutable(state, self.class, &origins),
                "another invocation may use the memory",
            );
            let is_hidden = |root: Id| {
                is_marked(&state.ir, root, Decoration::NonReadable)
                    || has_attribute(&state.ir, root, Attribute::NoReadWrite)
            };
            found.flag(origins.may_include(is_hidden), "the memory may not be readable");
        }
    }

    /// The Vulkan memory model has no `Volatile` decoration. In its place, each load of a built-in
    /// that can change while the shader runs must say so.
    fn needs_volatile_load(&self, state: &State, origins: &Origins) -> bool {
        use BuiltIn::*;
        use ExecutionModel::*;
        let ir = &state.ir;
        let can_change = |root: Id| {
            let built_in = ir.decoration(root, Decoration::BuiltIn).and_then(<[u32]>::first);
            match built_in.and_then(|&number| BuiltIn::from_u32(number)) {
                Some(HelperInvocation) => ir.has_capability(Capability::DemoteToHelperInvocation),
                Some(RayTmaxKHR) => self.runs_in(state, |model| model == IntersectionKHR),
                Some(
                    SMIDNV
                    | WarpIDNV
                    | SubgroupSize
                    | SubgroupLocalInvocationId
                    | SubgroupEqMask
                    | SubgroupGeMask
                    | SubgroupGtMask
                    | SubgroupLeMask
                    | SubgroupLtMask,
                ) => self.runs_in(state, |model| {
                    matches!(
                        model,
                        RayGenerationKHR | ClosestHitKHR | MissKHR | IntersectionKHR | CallableKHR
                    )
                }),
                _ => false,
            }
        };
        self.class == StorageClass::Input
            && ir.has_capability(Capability::VulkanMemoryModel)
            && origins.may_include(can_change)
    }

    /// The hazards of writing, whatever is written.
    pub(crate) fn flag_write(&self, state: &State, found: &mut Hazards) {
        let origins = self.flag_any(state, true, found);
        let is_protected = |root: Id| {
            is_marked(&state.ir, root, Decoration::NonWritable)
                || has_attribute(&state.ir, root, Attribute::NoWrite)
                || has_attribute(&state.ir, root, Attribute::NoReadWrite)
        };
        let is_mesh_payload = self.class == StorageClass::TaskPayloadWorkgroupEXT
            && self.runs_in(state, |model| model == ExecutionModel::MeshEXT);
        found.flag(
            is_mesh_payload || origins.may_include(is_protected),
            "the memory may not be writable",
        );
        found.flag(
            !state.is_dead(self.block) && !self.is_unshared(state),
            "another invocation may use the memory",
        );
        // A marker can name its variable through casts and calls, so any variable may have one.
        let is_original = |root: Id| !state.facts.has_irrelevant_pointee(root);
        found.flag(
            state.original_uses.has_lifetimes
                && self.class == StorageClass::Function
                && !state.is_dead(self.block)
                && origins.may_include(is_original),
            "the variable may be outside its lifetime",
        );
    }

    fn flag_any(&self, state: &State, writes: bool, found: &mut Hazards) -> Origins {
        let ir = &state.ir;
        let origins = Origins::of(state, self.pointer);
        state.flag_new_mention(self.pointer, self.block, found);
        found
            .flag(!self.is_transferable(state, writes), "the object cannot be accessed as a whole");
        if !state.is_dead(self.block) {
            found.flag(
                !is_valid_address(state, self.pointer, self.at),
                "the pointer may be null or out of bounds",
            );
            found.flag(may_be_volatile(state, &origins), "the memory may be volatile");
            found.flag(
                !is_in_local_variable(ir, self.pointer)
                    && breaks_promise(ir, ir.function_of(self.block), writes),
                "a function is declared Pure or Const",
            );
        }
        origins
    }

    /// Whether Vulkan lets the pointee be a value. Touching a whole block of built-ins would use
    /// members that the pipeline has not enabled.
    fn is_transferable(&self, state: &State, writes: bool) -> bool {
        let ir = &state.ir;
        let is_handle = matches!(
            ir.op_of(self.pointee),
            Some(
                Op::TypeImage
                    | Op::TypeSampler
                    | Op::TypeSampledImage
                    | Op::TypeAccelerationStructureKHR
            )
        );
        let holds_blocks =
            ir.type_contains(self.pointee, Contains::BLOCK) && !ir.is_block_struct(self.pointee);
        let is_data = !ir.type_contains(self.pointee, Contains::OPAQUE | Contains::BUILT_IN)
            && !holds_blocks
            && self.class != StorageClass::Image;
        is_data || (is_handle && !writes)
    }

    /// Whether no other invocation can reach the memory.
    fn is_unshared(&self, state: &State) -> bool {
        use ExecutionModel::{MeshEXT, MeshNV, TaskNV, TessellationControl};
        use StorageClass as Class;
        match self.class {
            Class::Function | Class::Private | Class::Input | Class::HitAttributeKHR => true,
            Class::RayPayloadKHR | Class::IncomingRayPayloadKHR => true,
            Class::CallableDataKHR | Class::IncomingCallableDataKHR => true,
            Class::Output => !self.runs_in(state, |model| {
                matches!(model, TessellationControl | TaskNV | MeshNV | MeshEXT)
            }),
            _ => false,
        }
    }

    /// Whether an entry point of a wanted stage reaches the place.
    pub(crate) fn runs_in(&self, state: &State, wanted: impl Fn(ExecutionModel) -> bool) -> bool {
        state
            .any_reaching_entry_point(state.ir.function_of(self.block), |entry| wanted(entry.model))
    }
}

fn has_attribute(ir: &Module, parameter: Id, attribute: Attribute) -> bool {
    ir.decorations(parameter).any(|found| {
        found.kind == Decoration::FuncParamAttr && found.operands == [attribute as u32]
    })
}

/// Requires that a pointee can be loaded and stored without memory operands.
pub(super) fn require_plain_transfer(
    state: &State,
    class: StorageClass,
    pointee: Id,
) -> Result<(), Rejection> {
    let ir = &state.ir;
    require!(class != StorageClass::PhysicalStorageBuffer, "the access would need an alignment");
    require!(
        !ir.type_contains(pointee, Contains::RUNTIME_ARRAY | Contains::NO_VALUE),
        "the pointee has no fixed size"
    );
    let is_aggregate = matches!(ir.ty(pointee), Type::Array(..) | Type::Struct(_));
    require!(!(is_aggregate && state.is_storage_only(pointee)), "the type is only for storage");
    Ok(())
}

/// Whether nothing writes the memory while the shader runs.
pub(super) fn is_immutable(state: &State, class: StorageClass, origins: &Origins) -> bool {
    use StorageClass as Class;
    match class {
        Class::UniformConstant | Class::PushConstant | Class::ShaderRecordBufferKHR => true,
        Class::Uniform | Class::StorageBuffer => {
            // The arguments of a parameter speak for it, unless its fact ended the search.
            let is_source = |root: Id| {
                state.ir.op_of(root) == Some(Op::Variable)
                    || state.facts.has_irrelevant_pointee(root)
            };
            let is_fixed = |root: Id| {
                is_constant_buffer(&state.ir, root) && !state.original_uses.is_aliased(root)
            };
            !origins.may_include(|root| is_source(root) && !is_fixed(root))
        }
        // Demotion changes the `HelperInvocation` built-in.
        Class::Input => {
            !origins.may_include(|root| is_marked(&state.ir, root, Decoration::BuiltIn))
        }
        _ => false,
    }
}

pub(crate) fn may_be_volatile(state: &State, origins: &Origins) -> bool {
    origins.may_include(|root| is_marked(&state.ir, root, Decoration::Volatile))
}

/// Whether the memory operands of a load, store or copy say more than hints do.
pub(super) fn has_binding_operands(ir: &Module, inst: Inst) -> bool {
    let hints = MemoryAccess::NONTEMPORAL | MemoryAccess::ALIGNED;
    memory_operands(ir, inst).any(|(mask, _)| !hints.contains(mask)) || is_under_aligned(ir, inst)
}
