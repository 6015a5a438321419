//! Declares the null value of a type.

use rustc_hash::FxHashSet;
use spirv_fuzz_proto::steps::AddConstantNull;
use spirv_ir::Contains;
use spirv_ir::spirv::{Capability, StorageClass};

use super::shared::has_variable_pointers;
use crate::prelude::*;

impl Transformation for AddConstantNull {
    type Plan = ();

    fn fresh_ids(&self) -> FreshIds {
        [self.fresh_id].into()
    }

    fn check(&self, state: &State) -> Result<(), Rejection> {
        let (ir, ty) = (&state.ir, Id(self.type_id));
        let is_nullable = match ir.pointer(ty) {
            Some((class, _)) => has_null_pointers(ir, class),
            None => has_nullable_parts(ir, ty) && !ir.is_pointer_type(ty),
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

fn has_nullable_parts(ir: &Module, ty: Id) -> bool {
    let doubtful =
        Contains::NO_VALUE | Contains::OPAQUE | Contains::POINTER | Contains::RUNTIME_ARRAY;
    let (mut pending, mut met) = (vec![ty], FxHashSet::default());
    while let Some(ty) = pending.pop() {
        match ir.ty(ty) {
            _ if !ir.type_contains(ty, doubtful) || !met.insert(ty) => {}
            Type::Array(element, _) => pending.push(element),
            Type::Struct(members) => pending.extend(members),
            Type::Pointer(class, _) if class != StorageClass::PhysicalStorageBuffer => {}
            Type::Other(
                Op::TypeEvent | Op::TypeDeviceEvent | Op::TypeReserveId | Op::TypeQueue,
            ) => {}
            _ => return false,
        }
    }
    true
}
