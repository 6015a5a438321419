//! The passes of the kinds that SPIRV-Tools does not have, and how a run with them begins.

mod algebra;
mod debugging;
mod flow;
mod places;
mod specialization;
mod storage;
mod together;
mod values;

use spirv_fuzz_proto::steps::{AddCapability, AssumeLearnedFacts};
use spirv_ir::spirv::Capability;

use crate::Features;
use crate::prelude::*;

pub(crate) const PASSES: [&[Pass]; 7] = [
    algebra::PASSES,
    debugging::PASSES,
    flow::PASSES,
    specialization::PASSES,
    storage::PASSES,
    together::PASSES,
    values::PASSES,
];

/// In percent. The other runs give variants that are equivalent on any inputs.
const ASSUME: u32 = 85;

/// The passes that change structure, each group with the chance in percent that a run has it. They apply
/// in few places, so the ordinary schedule seldom gives them a turn that pays, yet they are behind most
/// findings. A few others need each other in one run. The first of a group make work for the last.
const STRUCTURAL: &[(u32, &[&str])] = &[
    (40, &["split_blocks", "add_dead_blocks"]),
    (35, &["donate_modules", "add_function_calls"]),
    (50, &["merge_function_returns"]),
    (35, &["split_blocks", "duplicate_regions_with_selections"]),
    (30, &["mutate_pointers"]),
    (20, &["wrap_regions_in_selections"]),
    (50, &["flatten_conditional_branches"]),
    (25, &["outline_functions"]),
    (25, &["inline_functions"]),
    (25, &["add_dead_breaks", "add_dead_continues"]),
    (30, &["promote_variables", "change_loop_counters"]),
    (25, &["peel_loops"]),
    (25, &["split_loops"]),
    (25, &["unroll_loops"]),
    (25, &["rotate_loops"]),
    (60, &["replace_switches_with_branches"]),
    (25, &["replace_branches_with_switches"]),
    (25, &["wrap_regions_in_loops"]),
    (40, &["split_blocks", "make_state_machines"]),
    (25, &["duplicate_regions_divergently"]),
    (25, &["guard_by_ranges"]),
    (50, &["compute_known_values"]),
    (15, &["pass_through_workgroup", "pass_pointers_through", "add_idle_atomics"]),
    (15, &["pack_variables", "pass_through_aggregates", "specialize_array_lengths"]),
    (15, &debugging::IN_ORDER),
];

/// How often such a pass is run until it applies something.
const TURNS: usize = 4;

/// Assumes what was learned, and runs some of the structural passes.
pub(crate) fn open<E>(
    fuzzer: &mut Fuzzer<'_>,
    allowed: &[&'static Pass],
    run: &mut impl FnMut(&mut Fuzzer<'_>, &Pass) -> Result<usize, E>,
) -> Result<(), E> {
    fuzzer.use_small_shares();
    assume_learned(fuzzer);
    for name in choose_structural(fuzzer) {
        let Some(&pass) = allowed.iter().find(|pass| pass.name() == name) else { continue };
        for _ in 0..TURNS {
            let applied = run(fuzzer, pass)?;
            if applied > 0 {
                break;
            }
        }
    }
    Ok(())
}

fn assume_learned(fuzzer: &mut Fuzzer<'_>) {
    let Some(facts) = fuzzer.state().learned().cloned() else { return };
    if fuzzer.percent(ASSUME) {
        fuzzer.emit(AssumeLearnedFacts { facts: Some(facts) });
    }
}

/// The names of the structural passes of this run. The groups come in random order.
fn choose_structural(fuzzer: &mut Fuzzer<'_>) -> Vec<&'static str> {
    let mut groups: Vec<&'static [&'static str]> = Vec::new();
    for &(chance, names) in STRUCTURAL {
        if fuzzer.percent(chance) {
            groups.push(names);
        }
    }
    fuzzer.shuffle(&mut groups);
    groups.concat()
}

impl Fuzzer<'_> {
    /// Succeeds if the module has a capability, or may get it and now has.
    fn capability(&mut self, capability: Capability, feature: Features) -> Option<()> {
        if self.ir().has_capability(capability) {
            return Some(());
        }
        if !self.allows(feature) {
            return None;
        }
        self.emit(AddCapability { capability: capability as u32 })
    }

    /// The same for integers of a width.
    fn width(&mut self, width: u32) -> Option<u32> {
        match width {
            8 => self.capability(Capability::Int8, Features::INT8)?,
            16 => self.capability(Capability::Int16, Features::INT16)?,
            64 => self.capability(Capability::Int64, Features::INT64)?,
            _ => {}
        }
        Some(width)
    }

    /// Any width that the module has or may get.
    fn any_width(&mut self) -> u32 {
        let wanted = self.one_of([8, 16, 32, 64]);
        self.width(wanted).unwrap_or(32)
    }

    /// An item that is listed twice is twice as likely.
    fn one_of<T: Copy, const N: usize>(&mut self, items: [T; N]) -> T {
        items[self.index(N)]
    }

    /// The name of one of the forms of a kind.
    fn form<T>(&mut self, forms: &[(&'static str, T)]) -> &'static str {
        forms[self.index(forms.len())].0
    }

    /// Mostly a small number, or one at an edge of some width.
    fn number(&mut self) -> u64 {
        let any = self.bits();
        let power = 1_u64 << self.index(64);
        let width: u32 = self.one_of([8, 16, 32, 32, 64]);
        let sign_bit = 1_u64 << (width - 1);
        let small = any % 40;
        let negative = small.wrapping_neg();
        self.one_of([small, small, negative, power, power - 1, sign_bit, sign_bit - 1, any])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn structural_passes_are_repeated_passes() {
        for name in STRUCTURAL.iter().flat_map(|(_, names)| *names) {
            assert!(
                Pass::all().iter().any(|pass| pass.name() == *name && !pass.is_final()),
                "{name}"
            );
        }
    }
}
