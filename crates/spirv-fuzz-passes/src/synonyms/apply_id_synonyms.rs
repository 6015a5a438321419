//! Replaces uses of ids by their synonyms, extracting those that are components.

use spirv_fuzz_facts::{Data, Part};
use spirv_fuzz_proto::steps::ComputeDataSynonymFactClosure;
use spirv_fuzz_transformations::composites::has_exact_parts;
use spirv_fuzz_transformations::rules::descriptors::UseSite;
use spirv_fuzz_transformations::synonyms::are_compatible;

use super::uses::{is_open, pick_synonym, replace_with_synonym, sample_uses};
use crate::prelude::*;

pub(super) const PASS: Pass = Pass::repeated("apply_id_synonyms", run).usually_enabled();

const REPLACE: Chance = Chance(10, 90);
const CLASS_LIMIT: u32 = 1000;

fn run(fuzzer: &mut Fuzzer<'_>) {
    fuzzer.spend(fuzzer.state().facts().part_count() / 4);
    if fuzzer.state().facts().is_closure_pending() {
        fuzzer.emit(ComputeDataSynonymFactClosure { maximum_equivalence_class_size: CLASS_LIMIT });
    }
    let facts = fuzzer.state().facts();
    let ids: Vec<Id> = (0..facts.part_count())
        .filter_map(|number| facts.part_at(number))
        .filter(|&part| {
            facts.path_of(part).is_empty() && facts.class_members(part).nth(1).is_some()
        })
        .map(|part| facts.object_of(part))
        .collect();
    let uses = sample_uses(fuzzer, REPLACE, &ids, is_open);
    fuzzer.each(uses, replace);
}

/// Whether a synonym can stand at a use, if need be after an extraction before `at`.
fn fits(state: &State, site: UseSite, at: Option<Inst>, member: Part) -> bool {
    let ir = state.module();
    let object = state.facts().object_of(member);
    if object == site.id || !ir.is_available_at_use(object, site.user, site.index) {
        return false;
    }
    let path = state.facts().path_of(member);
    let can_extract = |at: Inst| {
        !state.is_dead_inst(at)
            && state.is_synonymable(object)
            && ir.type_of(object).is_some_and(|ty| has_exact_parts(state, ty))
    };
    let types = ir.type_of(site.id).zip(Data::new(object, &path).ty(ir));
    types.is_some_and(|(old, new)| are_compatible(ir, site.user, site.index, old, new))
        && (path.is_empty() || at.is_some_and(can_extract))
}

fn replace(fuzzer: &mut Fuzzer<'_>, site: UseSite) -> Option<()> {
    let at = fuzzer.ir().insertion_point_for_use(site.user, site.index);
    let member = pick_synonym(fuzzer, site.id, |state, member| fits(state, site, at, member))?;
    let facts = fuzzer.state().facts();
    let object = facts.object_of(member);
    let path = facts.path_of(member);
    let synonym = match path.is_empty() {
        true => object,
        false => crate::composites::extract(fuzzer, at?, object, &path)?,
    };
    replace_with_synonym(fuzzer, site, synonym)
}
