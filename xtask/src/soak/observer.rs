//! Checks a variant's facts against a run of it.
//!
//! A dead block must not be entered. Synonyms must hold the same bits wherever both are available,
//! and the later of their definitions is such a place, so each is compared there with a few that
//! are available. An irrelevant value that the rules take to be defined must be so, because later
//! steps may branch on it. In a second run, each irrelevant value and each load from an
//! irrelevant pointee is replaced by noise.
//!
//! A value must stay in its learned range. One that is learned to be uniform must be so wherever the
//! rules take all invocations to run together.

use std::collections::BTreeMap;
use std::ops::Range;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use spirv_fuzz_facts::Part;
use spirv_fuzz_transformations::State;
use spirv_interp::{Invocation, Observer, Program, Value};
use spirv_ir::spirv::Op;
use spirv_ir::{Id, Parent};

use super::checks::Fault;

/// How many members of its class are tried as partners for a synonym, and how many are taken.
const TRIED_PARTNERS: usize = 48;
const PARTNERS: usize = 2;
/// How often one id is compared in a run. A wrong fact shows early, and loops run long.
const COMPARISONS: u32 = 48;

/// A part of the value just computed, and an earlier part that it must equal.
#[derive(Clone)]
struct Pair {
    range: Range<usize>,
    other: Id,
    other_range: Range<usize>,
}

pub(super) struct FactChecker<'a> {
    variant: &'a State,
    /// By id.
    pairs: Vec<Vec<Pair>>,
    compared: Vec<u32>,
    /// For each value that must be uniform, what each invocation has had in it.
    uniform: BTreeMap<Id, BTreeMap<Invocation, Vec<Option<u64>>>>,
    noise: Option<ChaCha8Rng>,
    pub fault: Option<Fault>,
}

impl<'a> FactChecker<'a> {
    pub(super) fn new(variant: &'a State, program: &Program) -> Self {
        let ir = variant.module();
        let facts = variant.facts();
        let range_of = |part: Part| {
            program.scalar_range(ir.type_of(facts.object_of(part))?, &facts.path_of(part))
        };
        let mut pairs = vec![Vec::new(); ir.bound() as usize];
        for part in (0..facts.part_count()).filter_map(|number| facts.part_at(number)) {
            let (id, Some(range)) = (facts.object_of(part), range_of(part)) else { continue };
            let earlier = facts
                .class_members(part)
                .skip(1)
                .take(TRIED_PARTNERS)
                .filter(|&other| is_there_at(variant, facts.object_of(other), id));
            let pair = |other: Part| {
                Some(Pair {
                    range: range.clone(),
                    other: facts.object_of(other),
                    other_range: range_of(other)?,
                })
            };
            pairs[id.0 as usize].extend(earlier.filter_map(pair).take(PARTNERS));
        }
        let together = ir.functions().flat_map(|function| variant.uniform_blocks(function));
        let results = together.flat_map(|block| ir.insts(block)).map(|inst| ir.result(inst));
        let uniform = results
            .filter(|&id| facts.is_learned_uniform(id))
            .map(|id| (id, BTreeMap::new()))
            .collect();
        FactChecker {
            variant,
            compared: vec![0; pairs.len()],
            pairs,
            uniform,
            noise: None,
            fault: None,
        }
    }

    fn check_learned(&mut self, invocation: Invocation, value: &Value<'_>) {
        let id = value.id();
        let bits = value.scalars().first().and_then(|scalar| scalar.bits());
        let range = self.variant.facts().learned_range(id);
        if range.is_some_and(|range| !bits.is_some_and(|bits| range.contains(bits))) {
            let detail = format!("{id} is {bits:x?}, and not in {range:x?}");
            self.fault.get_or_insert(Fault::new("a value leaves its learned range", detail));
        }
        if let Some(traces) = self.uniform.get_mut(&id) {
            traces.entry(invocation).or_default().push(bits);
        }
    }

    pub(super) fn start_scrambling(&mut self) {
        for (id, traces) in std::mem::take(&mut self.uniform) {
            if traces.values().any(|trace| Some(trace) != traces.values().next()) {
                self.fault.get_or_insert(Fault::new("a value is not uniform as learned", id));
            }
        }
        self.noise = Some(ChaCha8Rng::seed_from_u64(1));
        self.compared.fill(0);
    }

    fn is_irrelevant(&self, value: &Value<'_>) -> bool {
        let ir = self.variant.module();
        let facts = self.variant.facts();
        let pointer = ir.def_with(value.id(), Op::Load).map(|load| ir.operand(load, 0));
        facts.is_irrelevant(ir, value.id())
            || pointer
                .into_iter()
                .chain(value.loaded_from())
                .any(|pointer| facts.has_irrelevant_pointee(pointer))
    }

    fn check_defined(&mut self, value: &Value<'_>) {
        if value.scalars().iter().any(|scalar| scalar.bits().is_none())
            && self.is_irrelevant(value)
            && self.variant.is_known_defined(value.id())
        {
            self.fault.get_or_insert(Fault::new("an irrelevant value is undefined", value.id()));
        }
    }

    fn see(&mut self, value: &mut Value<'_>) {
        self.check_defined(value);
        if self.noise.is_some()
            && self.is_irrelevant(value)
            && let Some(noise) = &mut self.noise
        {
            // Edge values find more than random bits do.
            value.overwrite(|_, _| {
                [0, 1, u64::MAX, 1 << 31, noise.next_u64(), noise.next_u64()]
                    [noise.next_u32() as usize % 6]
            });
        }
        let id = value.id();
        self.compared[id.0 as usize] += 1;
        for pair in
            self.pairs[id.0 as usize].iter().filter(|_| self.compared[id.0 as usize] <= COMPARISONS)
        {
            let ours = value.scalars().get(pair.range.clone());
            let theirs = value
                .scalars_of(pair.other)
                .and_then(|scalars| scalars.get(pair.other_range.clone()));
            let bits = |scalars: &[spirv_interp::Scalar]| {
                scalars.iter().map(|scalar| scalar.bits()).collect::<Vec<Option<u64>>>()
            };
            if let Some((ours, theirs)) = ours
                .zip(theirs)
                .filter(|(a, b)| !a.iter().map(|s| s.bits()).eq(b.iter().map(|s| s.bits())))
            {
                let detail = format!(
                    "scalars {:?} of {id} are {:x?}, but {:?} of {} are {:x?}",
                    pair.range,
                    bits(ours),
                    pair.other_range,
                    pair.other,
                    bits(theirs)
                );
                self.fault.get_or_insert(Fault::new("synonyms differ", detail));
            }
        }
    }
}

/// Whether `earlier` has its value when `id` gets its own.
fn is_there_at(variant: &State, earlier: Id, id: Id) -> bool {
    let ir = variant.module();
    let Some((first, second)) = ir.def(earlier).zip(ir.def(id)) else { return false };
    match (ir.parent(first), ir.parent(second)) {
        _ if first == second => true,
        (_, Parent::Block(_)) => ir.is_available_before(earlier, second),
        (Parent::Section(_), Parent::Section(_)) => ir.rank(first) < ir.rank(second),
        (first, second) => first == second || matches!(first, Parent::Section(_)),
    }
}

impl Observer for FactChecker<'_> {
    fn watches(&self, id: Id) -> bool {
        let ir = self.variant.module();
        let facts = self.variant.facts();
        match ir.block(id) {
            Some(block) => self.variant.is_dead(block),
            None => {
                self.pairs.get(id.0 as usize).is_some_and(|pairs| !pairs.is_empty())
                    || facts.learned_range(id).is_some()
                    || (self.noise.is_some()
                        && (facts.is_irrelevant(ir, id) || ir.op_of(id) == Some(Op::Load)))
            }
        }
    }

    fn constant(&mut self, value: &mut Value<'_>) {
        self.see(value);
    }

    fn block(&mut self, invocation: Invocation, label: Id) {
        self.fault.get_or_insert(Fault::new(
            "a dead block is entered",
            format!("{label}, by {invocation}"),
        ));
    }

    fn value(&mut self, invocation: Invocation, value: &mut Value<'_>) {
        self.check_learned(invocation, value);
        self.see(value);
    }
}
