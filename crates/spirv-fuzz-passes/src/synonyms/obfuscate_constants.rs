//! Hides constants behind uniforms whose values are known: numbers become loads, and booleans
//! become comparisons of such numbers.

use spirv_fuzz_facts::UniformFact;
use spirv_fuzz_proto::steps::{
    ReplaceBooleanConstantWithConstantBinary, ReplaceConstantWithUniform,
};
use spirv_fuzz_transformations::rules::descriptors::UseSite;
use spirv_fuzz_transformations::synonyms::{comparison_holds, comparisons};
use spirv_ir::spirv::StorageClass;

use super::uses::{is_open, sample_uses};
use crate::prelude::*;

pub(super) const PASS: Pass = Pass::repeated("obfuscate_constants", run).usually_enabled();

const OBFUSCATE: Chance = Chance(10, 90);
/// The chance in percent that a side of a new comparison is loaded straight away.
const LOAD_SIDE: u32 = 50;

fn run(fuzzer: &mut Fuzzer<'_>) {
    let ir = fuzzer.ir();
    let facts = fuzzer.state().facts().uniforms();
    let mut constants: Vec<Id> = facts
        .iter()
        .flat_map(|fact| ir.find_declarations(Op::Constant, fact.ty, &fact.words))
        .collect();
    if let Some(boolean) = ir.bool_type().filter(|_| facts.len() > 1) {
        for op in [Op::ConstantTrue, Op::ConstantFalse] {
            constants.extend(ir.find_declarations(op, boolean, &[]));
        }
    }
    constants.sort_unstable();
    constants.dedup();
    let uses = sample_uses(fuzzer, OBFUSCATE, &constants, is_open);
    fuzzer.each(uses, |fuzzer, site| match fuzzer.ir().bool_constant(site.id) {
        Some(value) => compare(fuzzer, site, value),
        None => load(fuzzer, site),
    });
}

fn pick_fact(
    fuzzer: &mut Fuzzer<'_>,
    wanted: impl Fn(&Module, &UniformFact) -> bool,
) -> Option<UniformFact> {
    let facts = fuzzer.state().facts().uniforms();
    let numbers: Vec<usize> =
        (0..facts.len()).filter(|&n| wanted(fuzzer.ir(), &facts[n])).collect();
    fuzzer.spend(facts.len() / 4);
    let number = fuzzer.choose(&numbers)?;
    Some(fuzzer.state().facts().uniforms()[number].clone())
}

fn load(fuzzer: &mut Fuzzer<'_>, site: UseSite) -> Option<()> {
    let fact = pick_fact(fuzzer, |ir, fact| {
        ir.type_of(site.id) == Some(fact.ty) && ir.constant_words(site.id) == Some(&fact.words)
    })?;
    fuzzer.pointer_type(StorageClass::Uniform, fact.ty)?;
    for &index in &fact.descriptor.index {
        fuzzer.int32_constant(index, true)?;
    }
    let step = ReplaceConstantWithUniform {
        id_use_descriptor: fuzzer.operand(site.user, site.index),
        uniform_descriptor: Some(fact.descriptor),
        fresh_id_for_access_chain: fuzzer.fresh(),
        fresh_id_for_load: fuzzer.fresh(),
    };
    fuzzer.emit(step)
}

fn compare(fuzzer: &mut Fuzzer<'_>, site: UseSite, value: bool) -> Option<()> {
    let first = pick_fact(fuzzer, |ir, fact| !comparisons(ir.ty(fact.ty)).is_empty())?;
    let second = pick_fact(fuzzer, |_, fact| fact.ty == first.ty && fact.words != first.words)?;
    let sides = [
        fuzzer.literal_constant(first.ty, &first.words)?,
        fuzzer.literal_constant(second.ty, &second.words)?,
    ];
    let ir = fuzzer.ir();
    let has_outcome = |&op: &Op| comparison_holds(ir, op, sides[0], sides[1]) == Some(value);
    let ops: Vec<Op> = comparisons(ir.ty(first.ty)).iter().copied().filter(has_outcome).collect();
    let opcode = fuzzer.choose(&ops)? as u32;
    let id_use_descriptor = fuzzer.operand(site.user, site.index);
    let comparison = fuzzer.define(|fresh_id| ReplaceBooleanConstantWithConstantBinary {
        id_use_descriptor,
        lhs_id: sides[0].0,
        rhs_id: sides[1].0,
        opcode,
        fresh_id_for_binary_operation: fresh_id,
    })?;
    let user = fuzzer.ir().def(comparison)?;
    for (index, id) in sides.into_iter().enumerate() {
        if fuzzer.percent(LOAD_SIDE) {
            load(fuzzer, UseSite { user, index, id });
        }
    }
    Some(())
}
