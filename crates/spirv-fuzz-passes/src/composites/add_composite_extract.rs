//! Extracts components of available composites.

use super::parts::{extract, has_parts, pick_path};
use crate::prelude::*;

pub(super) const PASS: Pass =
    Pass::repeated("add_composite_extract", run).recommends(&["apply_id_synonyms"]);

const EXTRACT: Chance = Chance(20, 50);

fn run(fuzzer: &mut Fuzzer<'_>) {
    let sites = fuzzer.sites(EXTRACT);
    fuzzer.each(sites, |fuzzer, at| {
        // The components of a composite that the facts know are likely to have synonyms.
        let has_facts =
            |state: &State, id: Id| state.facts().is_known_to_synonyms(id) && has_parts(state, id);
        let known = fuzzer.coin().then(|| fuzzer.pick(at, Pool::Composites, has_facts)).flatten();
        let composite = known.or_else(|| fuzzer.pick(at, Pool::Composites, has_parts))?;
        let (path, _) = pick_path(fuzzer, composite)?;
        extract(fuzzer, at, composite, &path).map(drop)
    });
}
