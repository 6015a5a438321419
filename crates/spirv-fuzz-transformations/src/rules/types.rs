//! What may be done with values of a type.

use spirv_ir::spirv::{Capability, StorageClass};
use spirv_ir::{Contains, Version};

use crate::prelude::*;

#[doc(hidden)]
impl State {
    /// Whether a type is built from booleans and numbers alone, by vectors, matrices, sized
    /// arrays and structs that are not blocks.
    pub(crate) fn is_constructible(&self, ty: Id) -> bool {
        let excluded = Contains::NO_VALUE
            | Contains::POINTER
            | Contains::OPAQUE
            | Contains::RUNTIME_ARRAY
            | Contains::BLOCK;
        !self.ir.type_contains(ty, excluded)
    }

    /// Whether a type holds 8- or 16-bit numbers that only a storage capability enables. Such a
    /// value can be loaded, stored, copied and widened, and nothing else.
    pub(crate) fn is_storage_only(&self, ty: Id) -> bool {
        let contains = self.ir.summary(ty).contains;
        let lacks = |kind: Contains, capability: Capability| {
            contains.contains(kind) && !self.ir.has_capability(capability)
        };
        lacks(Contains::INT8, Capability::Int8)
            || lacks(Contains::INT16, Capability::Int16)
            || lacks(Contains::FLOAT16, Capability::Float16)
    }

    /// Whether the module's capabilities allow arithmetic on integers of a width.
    pub fn allows_width(&self, width: u32) -> bool {
        match width {
            8 => self.ir.has_capability(Capability::Int8),
            16 => self.ir.has_capability(Capability::Int16),
            64 => self.ir.has_capability(Capability::Int64),
            _ => width == 32,
        }
    }

    /// Whether a value can be put in a new Function variable, and be taken out again as it was.
    pub fn can_spill(&self, id: Id) -> bool {
        let is_fit = |ty: Id| self.is_fit_for_variable(ty, StorageClass::Function);
        self.ir.type_of(id).is_some_and(is_fit) && !self.needs_its_decorations(id)
    }

    /// Whether constants of a type can be spelt out, and its values built, taken apart, selected
    /// and passed with no further thought. Passes draw their types from these.
    pub fn is_plain(&self, ty: Id) -> bool {
        let odd = Contains::UNKNOWN_LENGTH
            | Contains::ENCODED_FLOAT
            | Contains::BUILT_IN
            | Contains::EMPTY_STRUCT;
        self.is_constructible(ty) && !self.is_storage_only(ty) && !self.ir.type_contains(ty, odd)
    }

    /// Requires that a new Function, Private or Workgroup variable of this type is valid SPIR-V.
    pub(crate) fn require_variable_type(&self, pointee: Id) -> Result<(), Rejection> {
        require!(
            !self.ir.type_contains(pointee, Contains::NO_VALUE),
            "no variable can have that type"
        );
        require!(!self.is_storage_only(pointee), "the type is only for storage");
        Ok(())
    }

    /// Whether Vulkan allows a new variable of this type, and it holds what is stored in it.
    /// Explicit layouts are allowed in Function and Private variables before SPIR-V 1.5.
    pub fn is_fit_for_variable(&self, pointee: Id, class: StorageClass) -> bool {
        let layout_matters = class == StorageClass::Workgroup || self.ir.version() >= Version(1, 5);
        let mut unfit = Contains::ENCODED_FLOAT | Contains::BUILT_IN | Contains::STAGE_INTERFACE;
        unfit.set(Contains::EXPLICIT_LAYOUT, layout_matters);
        self.is_constructible(pointee)
            && !self.is_storage_only(pointee)
            && !self.ir.type_contains(pointee, unfit)
    }

    /// Flags a new variable that is not [`Self::is_fit_for_variable`].
    pub(crate) fn flag_unfit_variable(
        &self,
        pointee: Id,
        class: StorageClass,
        found: &mut Hazards,
    ) {
        found.flag(
            !self.is_fit_for_variable(pointee, class),
            "Vulkan does not allow a variable of that type",
        );
    }

    /// Whether a phi or a select may have this type.
    pub fn is_phi_safe(&self, ty: Id) -> bool {
        let Some((class, pointee)) = self.ir.pointer(ty) else {
            let excluded = Contains::NO_VALUE | Contains::OPAQUE | Contains::RUNTIME_ARRAY;
            return !self.ir.type_contains(ty, excluded)
                && !self.holds_logical_pointer(ty)
                && !self.is_storage_only(ty);
        };
        let is_variable_pointer = match class {
            StorageClass::PhysicalStorageBuffer => return true,
            StorageClass::StorageBuffer => {
                self.ir.has_capability(Capability::VariablePointersStorageBuffer)
            }
            StorageClass::Workgroup => self.ir.has_capability(Capability::VariablePointers),
            _ => self.ir.has_capability(Capability::Addresses),
        };
        let is_block_array = self
            .ir
            .indexed_type(pointee, 0)
            .is_some_and(|element| self.ir.is_block_struct(element));
        is_variable_pointer && !self.ir.type_contains(pointee, Contains::MATRIX) && !is_block_array
    }

    /// Whether a type is or holds a pointer that is not an address. With buffer device addresses
    /// enabled, a pointer inside a composite is taken to be one: no other may stand there.
    pub(crate) fn holds_logical_pointer(&self, ty: Id) -> bool {
        let is_address = match self.ir.pointer(ty) {
            Some((class, _)) => class == StorageClass::PhysicalStorageBuffer,
            None => {
                self.ir.is_composite_type(ty)
                    && self.ir.has_capability(Capability::PhysicalStorageBufferAddresses)
            }
        };
        self.ir.type_contains(ty, Contains::POINTER)
            && !is_address
            && !self.ir.has_capability(Capability::Addresses)
    }
}
