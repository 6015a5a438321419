//! What a module must hold to meet a known bug, as far as its reduced case tells.
//!
//! An instruction has *traits*, such as its width or a constant operand. A reduced case has some that
//! the bug does not need, because the reducer brings them in, and the unreduced one has others. Those
//! that both have are taken for the ones that matter.

use std::cell::{LazyCell, OnceCell};
use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use spirv_ir::spirv::Op;
use spirv_ir::{Contains, Id, Inst, Module, Type};

use super::Cause;
use super::oddity::has_other_sign;
use super::operations::{self, name};

/// Traits that start with this are about the instruction's own type.
const OF_TYPE: &str = "type ";
const MOST_HAZARDS: usize = 24;

/// A module has a hazard if it has an instruction for each of its patterns.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Hazard {
    /// The most particular of the patterns, and so the one to do without.
    key: Pattern,
    others: BTreeSet<Pattern>,
}

/// An operation with at least these traits.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
struct Pattern {
    operation: String,
    traits: BTreeSet<String>,
}

/// The instructions of a module by their names. Names and traits are slow to make, and each shader is
/// searched for hundreds of patterns.
pub(crate) struct OperationIndex<'a> {
    module: &'a Module,
    by_name: BTreeMap<String, Vec<Indexed>>,
}

struct Indexed {
    inst: Inst,
    traits: OnceCell<BTreeSet<String>>,
}

impl<'a> OperationIndex<'a> {
    pub(crate) fn new(module: &'a Module) -> OperationIndex<'a> {
        let mut by_name: BTreeMap<String, Vec<Indexed>> = BTreeMap::new();
        for inst in module.all_insts().filter(|&inst| operations::is_told(module, inst)) {
            let indexed = Indexed { inst, traits: OnceCell::new() };
            by_name.entry(name(module, inst)).or_default().push(indexed);
        }
        OperationIndex { module, by_name }
    }

    /// Each instruction of one operation, with its traits.
    fn called(&self, operation: &str) -> impl Iterator<Item = (Inst, &BTreeSet<String>)> {
        let all = self.by_name.get(operation).into_iter().flatten();
        all.map(|one| (one.inst, one.traits.get_or_init(|| traits(self.module, one.inst))))
    }

    fn matches(&self, pattern: &Pattern) -> impl Iterator<Item = Inst> {
        let called = self.called(&pattern.operation);
        called.filter(|(_, traits)| pattern.traits.is_subset(traits)).map(|(inst, _)| inst)
    }

    /// What an instruction of another module shares with the one here that is most like it.
    fn shared_with(&self, operation: &str, theirs: &BTreeSet<String>) -> Option<Pattern> {
        let shared = self.called(operation).map(|(_, own)| own & theirs);
        Some(Pattern { operation: operation.to_owned(), traits: shared.max_by_key(BTreeSet::len)? })
    }
}

impl Hazard {
    /// `None` if the two have no operation in common. `cause` is that of the reduced one.
    pub(crate) fn learn(reduced: &Module, cause: &Cause, unreduced: &Module) -> Option<Hazard> {
        let unreduced = OperationIndex::new(unreduced);
        let reduced = OperationIndex::new(reduced);
        let mut others: BTreeSet<Pattern> = BTreeSet::new();
        for operation in cause.core() {
            let all_traits = reduced.called(operation).map(|(_, traits)| traits);
            others.extend(all_traits.filter_map(|traits| unreduced.shared_with(operation, traits)));
        }
        let key = others.iter().max_by_key(|pattern| pattern.traits.len())?.clone();
        others.remove(&key);
        Some(Hazard { key, others })
    }

    /// The instructions that bring it about in a module.
    pub(crate) fn places_in(&self, module: &OperationIndex<'_>) -> Vec<Inst> {
        if self.is_in(module) { module.matches(&self.key).collect() } else { Vec::new() }
    }

    pub(crate) fn is_in(&self, module: &OperationIndex<'_>) -> bool {
        let mut patterns = std::iter::once(&self.key).chain(&self.others);
        // The names alone rule out most shaders, and need no traits.
        patterns.clone().all(|pattern| module.by_name.contains_key(&pattern.operation))
            && patterns.all(|pattern| module.matches(pattern).next().is_some())
    }

    /// Whether an instruction is the key of any of some hazards.
    pub(crate) fn is_key_of_any(hazards: &[&Hazard], module: &Module, inst: Inst) -> bool {
        let operation = name(module, inst);
        let own = LazyCell::new(|| traits(module, inst));
        let is_key = |key: &Pattern| key.operation == operation && key.traits.is_subset(&own);
        hazards.iter().any(|hazard| is_key(&hazard.key))
    }

    /// Adds it to those of one bug. Two that differ only in their types show that types do not matter.
    pub(crate) fn add_to(mut self, hazards: &mut Vec<Hazard>) {
        let twin = hazards.iter().position(|old| old.key.is_same_up_to_type(&self.key));
        if let Some(old) = twin.map(|position| hazards.remove(position)) {
            self.key.traits.retain(|own| old.key.traits.contains(own));
            self.others.retain(|own| old.others.contains(own));
        }
        if hazards.len() < MOST_HAZARDS {
            hazards.push(self);
        }
    }
}

impl Pattern {
    fn is_same_up_to_type(&self, other: &Pattern) -> bool {
        let mut differences = self.traits.symmetric_difference(&other.traits);
        self.operation == other.operation && differences.all(|own| own.starts_with(OF_TYPE))
    }
}

fn traits(module: &Module, inst: Inst) -> BTreeSet<String> {
    let ty = operations::telling_type(module, inst);
    let mut traits: BTreeSet<String> =
        type_traits(module, ty).iter().map(|own| format!("{OF_TYPE}{own}")).collect();
    for operand in operands(module, inst) {
        traits.extend(operand_traits(module, inst, operand).iter().map(|own| format!("on {own}")));
        let Some(source) = computation(module, operand) else { continue };
        let through = name(module, source);
        for deeper in operands(module, source) {
            let deeper = operand_traits(module, source, deeper);
            traits.extend(deeper.iter().map(|own| format!("on {through} on {own}")));
        }
    }
    traits
}

fn operands(module: &Module, inst: Inst) -> impl Iterator<Item = Id> {
    let ids = module.id_operands(inst).map(|(_, operand)| operand);
    ids.filter(|&operand| module.type_of(operand).is_some())
}

/// The instruction that computes a value, unless it only comes from memory.
fn computation(module: &Module, value: Id) -> Option<Inst> {
    module
        .def(value)
        .filter(|&inst| module.op(inst) != Op::Load && operations::is_told(module, inst))
}

fn type_traits(module: &Module, ty: Id) -> Vec<String> {
    let Some(number) = module.numeric(ty) else {
        let parts = [
            (Contains::EMPTY_STRUCT, "with an empty struct"),
            (Contains::UNKNOWN_LENGTH, "of specialized length"),
        ];
        let parts = parts.into_iter().filter(|(part, _)| module.type_contains(ty, *part));
        let is_matrix = matches!(module.ty(ty), Type::Matrix(..));
        let kind = if is_matrix { "matrix".to_owned() } else { operations::type_name(module, ty) };
        return parts.map(|(_, words)| words.to_owned()).chain([kind]).collect();
    };
    let mut traits = vec![format!("{:?}", number.kind), format!("of {} bits", number.width)];
    traits.extend((number.count > 1).then(|| "vector".to_owned()));
    traits
}

fn operand_traits(module: &Module, user: Inst, operand: Id) -> Vec<String> {
    let own = module.value_numeric(operand);
    let result = module.numeric(module.result_type(user));
    let sign_bit = own.map_or(0, |own| 1 << (own.width.clamp(1, 64) - 1));
    let is_constant = module.is_known_constant(operand);
    let has_lane = |test: &dyn Fn(u64) -> bool| {
        let lacks = |leaf: Id| !module.constant_bits(leaf).is_some_and(test);
        is_constant && !module.all_constant_leaves(operand, lacks)
    };
    let facts = [
        (is_constant, "a constant"),
        (is_constant && has_null_part(module, operand), "a constant with a null part"),
        (has_lane(&|bits| bits & sign_bit != 0), "a negative constant"),
        (has_lane(&|bits| bits == sign_bit), "the least constant"),
        (has_other_sign(module, user, operand), "the other sign"),
        (
            own.zip(result).is_some_and(|(a, b)| a.kind == b.kind && a.width != b.width),
            "another width",
        ),
        (operands(module, user).filter(|&other| other == operand).count() > 1, "one value twice"),
    ];
    let facts = facts.into_iter().filter(|(holds, _)| *holds).map(|(_, words)| words.to_owned());
    facts.chain(computation(module, operand).map(|source| name(module, source))).collect()
}

fn has_null_part(module: &Module, constant: Id) -> bool {
    let is_null =
        |&part: &Id| module.op_of(part) == Some(Op::ConstantNull) || has_null_part(module, part);
    module.constituents(constant).is_some_and(|parts| parts.iter().any(is_null))
}
