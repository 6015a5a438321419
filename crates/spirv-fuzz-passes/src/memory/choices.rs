//! Choices that several memory passes make.

use spirv_fuzz_transformations::memory::{atomic_semantics, can_be_atomic, can_relay};
use spirv_ir::spirv::{Scope, StorageClass};

use crate::prelude::*;

/// Whether a pointer's pointee is of a type that passes make constants of.
pub(super) fn has_handy_pointee(state: &State, pointer: Id) -> bool {
    state.module().value_pointer(pointer).is_some_and(|(_, ty)| Fuzzer::is_handy(state, ty))
}

/// Chooses Function or Private for a new variable written at `at`, and declares its pointer type
/// and zero. Gives the class and the zero, as fields of a message.
pub(super) fn prepare_variable(fuzzer: &mut Fuzzer<'_>, ty: Id, at: Inst) -> Option<(u32, u32)> {
    let block = fuzzer.ir().block_of(at).filter(|_| Fuzzer::is_handy(fuzzer.state(), ty))?;
    let first = if fuzzer.coin() { StorageClass::Private } else { StorageClass::Function };
    let class = [first, StorageClass::Function]
        .into_iter()
        .find(|&class| can_relay(fuzzer.state(), ty, class, block))?;
    fuzzer.pointer_type(class, ty)?;
    Some((class as u32, fuzzer.zero_constant(ty, Relevant)?.0))
}

/// With a chance, the scope and semantics for an atomic access, if the pointer allows one.
pub(super) fn atomic_operands(
    fuzzer: &mut Fuzzer<'_>,
    pointer: Id,
    chance: Chance,
) -> Option<(u32, u32)> {
    let (class, _) = fuzzer.ir().value_pointer(pointer)?;
    (can_be_atomic(fuzzer.state(), pointer) && fuzzer.roll(chance)).then_some(())?;
    let [scope, semantics] = [Scope::Invocation as u32, atomic_semantics(class)].map(|value| {
        let is_signed = fuzzer.coin();
        fuzzer.int32_constant(value, is_signed)
    });
    Some((scope?.0, semantics?.0))
}
