//! Copies values and pointers.

use spirv_fuzz_proto::transformation_add_synonym::SynonymType;

use super::add_synonyms::add_synonym;
use crate::prelude::*;

pub(super) const PASS: Pass = Pass::repeated("copy_objects", run)
    .recommends(&["apply_id_synonyms", "replace_copy_objects_with_stores_loads"]);

const COPY: Chance = Chance(20, 50);

fn run(fuzzer: &mut Fuzzer<'_>) {
    let sites = fuzzer.sites(COPY);
    fuzzer.each(sites, |fuzzer, at| add_synonym(fuzzer, at, SynonymType::CopyObject));
}
