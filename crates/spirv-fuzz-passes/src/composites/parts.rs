//! Builds composites, and reaches into them.

use spirv_fuzz_proto::steps::{CompositeConstruct, CompositeExtract};
use spirv_fuzz_transformations::composites::has_exact_parts;

use crate::prelude::*;

const GO_DEEPER: Chance = Chance(30, 70);

/// Whether a value is worth putting in a composite: it gives a synonym, or can be replaced later.
pub(super) fn is_ingredient(state: &State, id: Id) -> bool {
    state.is_synonymable(id) || state.is_irrelevant(id)
}

/// Whether a value is a composite whose parts can be read and replaced.
pub(super) fn has_parts(state: &State, id: Id) -> bool {
    let ir = state.module();
    ir.type_of(id).is_some_and(|ty| ir.component_count(ty) > 0 && has_exact_parts(state, ty))
}

/// A random path of one or more indexes into a composite value, and the type at its end.
pub(super) fn pick_path(fuzzer: &mut Fuzzer<'_>, composite: Id) -> Option<(Vec<u32>, Id)> {
    let mut path = Vec::new();
    let mut ty = fuzzer.ir().type_of(composite)?;
    loop {
        let index = fuzzer.index(fuzzer.ir().component_count(ty) as usize) as u32;
        ty = fuzzer.ir().component_type(ty, index)?;
        path.push(index);
        if fuzzer.ir().component_count(ty) == 0 || !fuzzer.roll(GO_DEEPER) {
            return Some((path, ty));
        }
    }
}

pub(super) fn construct(fuzzer: &mut Fuzzer<'_>, at: Inst, ty: Id, parts: &[Id]) -> Option<Id> {
    let instruction_to_insert_before = fuzzer.at(at);
    fuzzer.define(|fresh_id| CompositeConstruct {
        composite_type_id: ty.0,
        component: Id::words(parts).to_vec(),
        instruction_to_insert_before,
        fresh_id,
    })
}

pub(crate) fn extract(fuzzer: &mut Fuzzer<'_>, at: Inst, whole: Id, path: &[u32]) -> Option<Id> {
    let instruction_to_insert_before = fuzzer.at(at);
    fuzzer.define(|fresh_id| CompositeExtract {
        instruction_to_insert_before,
        fresh_id,
        composite_id: whole.0,
        index: path.to_vec(),
    })
}
