//! Rules that several kinds of declaration share.

use rustc_hash::FxHashSet;
use smallvec::{SmallVec, smallvec};
use spirv_ir::spirv::{Capability, StorageClass};
use spirv_ir::{Contains, MAX_NESTING};

use crate::prelude::*;

/// Whether an id is a type that values can have.
pub(super) fn is_data_type(ir: &Module, ty: Id) -> bool {
    !matches!(ir.ty(ty), Type::None | Type::Void | Type::Function(..))
}

/// For the types that a module may declare only once.
pub(super) fn require_new_type(ir: &Module, op: Op, operands: &[u32]) -> Result<(), Rejection> {
    require!(ir.find_declaration(op, Id::NONE, operands).is_none(), "the type is already declared");
    Ok(())
}

/// Requires a type that can be an element of a new array or a member of a new struct.
pub(super) fn require_part_type(ir: &Module, ty: Id) -> Result<(), Rejection> {
    require!(is_data_type(ir, ty), "no element or member can have that type");
    require!(!ir.is_block_struct(ty), "a block cannot be an element or member");
    require!(ir.summary(ty).depth < MAX_NESTING, "types would nest too deeply");
    Ok(())
}

/// Whether logical pointers of a class may be null, selected and stored.
pub(super) fn has_variable_pointers(ir: &Module, class: StorageClass) -> bool {
    match class {
        StorageClass::StorageBuffer => ir.has_capability(Capability::VariablePointersStorageBuffer),
        StorageClass::Workgroup => ir.has_capability(Capability::VariablePointers),
        _ => false,
    }
}

/// Requires the type of a new variable in `class`, and gives its pointee.
pub(super) fn require_variable(
    state: &State,
    pointer_type: Id,
    class: StorageClass,
) -> Result<Id, Rejection> {
    let ir = &state.ir;
    let (_, pointee) = ir
        .pointer(pointer_type)
        .filter(|pointer| pointer.0 == class)
        .ok_or("the type is not a pointer of the variable's class")?;
    state.require_variable_type(pointee)?;
    let can_be_held = |leaf: Type<'_>| match leaf {
        Type::Pointer(StorageClass::PhysicalStorageBuffer, _) => true,
        Type::Pointer(held, _) => {
            has_variable_pointers(ir, held) && class != StorageClass::Workgroup
        }
        _ => false,
    };
    require!(
        ir.has_capability(Capability::Addresses)
            || all_leaves(ir, pointee, Contains::POINTER, can_be_held),
        "the variable cannot hold a logical pointer"
    );
    Ok(pointee)
}

/// What an irrelevant pointee holds must be defined: see `rules/definedness.rs`.
pub(super) fn flag_undefined_start(state: &State, initializer: Id, found: &mut Hazards) {
    found.flag(
        !state.ir.is_known_constant(initializer) && !state.is_known_defined(initializer),
        "an irrelevant pointee would start undefined",
    );
}

/// Whether `test` accepts each part of a type, at any depth, that has any of `kinds` and is not
/// itself a sized array or a struct.
pub(super) fn all_leaves(
    ir: &Module,
    ty: Id,
    kinds: Contains,
    test: impl Fn(Type<'_>) -> bool,
) -> bool {
    let (mut pending, mut met): (SmallVec<[Id; 8]>, _) = (smallvec![ty], FxHashSet::default());
    while let Some(ty) = pending.pop() {
        match ir.ty(ty) {
            _ if !ir.type_contains(ty, kinds) || !met.insert(ty) => {}
            Type::Array(element, _) => pending.push(element),
            Type::Struct(members) => pending.extend_from_slice(members),
            leaf if test(leaf) => {}
            _ => return false,
        }
    }
    true
}
