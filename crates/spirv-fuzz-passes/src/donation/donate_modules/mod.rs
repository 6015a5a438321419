//! Copies the functions of other modules into this one, as dead code or as livesafe functions.
//!
//! Donated code computes nothing that matters, so it need not stay faithful to the donor. All its
//! memory becomes Private or Function variables, and whatever the recipient cannot have, or a
//! livesafe function must not do, becomes a copy of zero. So any shader can donate to any other.

mod body;
mod declarations;
mod guards;
mod livesafe;
#[cfg(test)]
mod tests;

use rustc_hash::FxHashMap;
use spirv_fuzz_proto::steps::AddFunction;
use spirv_ir::spirv::Capability;

use crate::Donor;
use crate::donor::Offer;
use crate::prelude::*;
use body::Body;

pub(super) const PASS: Pass = Pass::repeated("donate_modules", run).recommends(&[
    "add_function_calls",
    "replace_irrelevant_ids",
    "merge_function_returns",
    "replace_branches_from_dead_blocks_with_exits",
]);

const AGAIN: Chance = Chance(5, 50);
const LIVESAFE: Chance = Chance(40, 60);
/// Larger functions are passed over: no call to one would fit the limits on calls.
const MOST_WORDS: usize = 12_000;
/// Donation leaves room for each remaining step to add this many words.
const WORDS_KEPT_PER_STEP: usize = 12;

fn run(fuzzer: &mut Fuzzer<'_>) {
    if !fuzzer.donors().is_empty() && fuzzer.ir().has_capability(Capability::Shader) {
        donate_any(fuzzer);
        fuzzer.repeat_while(AGAIN, donate_any);
    }
}

fn donate_any(fuzzer: &mut Fuzzer<'_>) -> Option<()> {
    let donor = fuzzer.donors().get(fuzzer.index(fuzzer.donors().len()))?;
    let is_livesafe = fuzzer.roll(LIVESAFE);
    donate(fuzzer, donor, is_livesafe);
    Some(())
}

fn donate(fuzzer: &mut Fuzzer<'_>, donor: &Donor, is_livesafe: bool) {
    let mut donation =
        Donation { fuzzer, donor: &donor.module, is_livesafe, mapped: FxHashMap::default() };
    for offer in &donor.offers {
        if is_affordable(donation.fuzzer, offer) {
            let added = donation.function(offer);
            donation.mapped.insert(donor.module.function_id(offer.function), added);
        }
    }
}

/// Guards can double a function, and a declaration can take several steps.
fn is_affordable(fuzzer: &Fuzzer<'_>, offer: &Offer) -> bool {
    let steps = fuzzer.steps_left();
    !fuzzer.is_done()
        && offer.words <= MOST_WORDS
        && 2 * offer.declarations + 8 <= steps
        && fuzzer
            .can_grow((2 * offer.words).saturating_add(steps.saturating_mul(WORDS_KEPT_PER_STEP)))
}

/// One donor, being copied into the module.
struct Donation<'d, 'f> {
    fuzzer: &'d mut Fuzzer<'f>,
    donor: &'d Module,
    is_livesafe: bool,
    /// What the donor's declarations and functions have become; `None` if they cannot be donated.
    mapped: FxHashMap<Id, Option<Id>>,
}

impl Donation<'_, '_> {
    fn function(&mut self, offer: &Offer) -> Option<Id> {
        self.fuzzer.spend(offer.words);
        let mut body = Body::new(self, offer.function);
        let id = body.translate()?;
        let livesafe = body.donation.is_livesafe.then(|| body.livesafe_fields()).flatten();
        let instruction = body.into_code();
        if let Some(fields) = livesafe
            && self
                .fuzzer
                .emit(AddFunction { instruction: instruction.clone(), ..fields })
                .is_some()
        {
            return Some(id);
        }
        self.fuzzer.emit(AddFunction { instruction, ..AddFunction::default() }).map(|()| id)
    }
}
