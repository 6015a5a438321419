//! Computes values again with operations that change nothing.

use spirv_fuzz_proto::steps::AddSynonym;
use spirv_fuzz_proto::transformation_add_synonym::SynonymType;
use spirv_fuzz_transformations::synonyms::{Identity, Neutral};
use spirv_ir::Contains;

use crate::prelude::*;

pub(super) const PASS: Pass = Pass::repeated("add_synonyms", run).recommends(&[
    "apply_id_synonyms",
    "obfuscate_constants",
    "replace_adds_subs_muls_with_carrying_extended",
    "replace_irrelevant_ids",
]);

const ADD: Chance = Chance(20, 50);
/// The share of copies that are of pointers, in percent.
const POINTERS: u32 = 25;

const KINDS: [SynonymType; 8] = [
    SynonymType::AddZero,
    SynonymType::SubZero,
    SynonymType::MulOne,
    SynonymType::CopyObject,
    SynonymType::LogicalOr,
    SynonymType::LogicalAnd,
    SynonymType::BitwiseOr,
    SynonymType::BitwiseXor,
];

fn run(fuzzer: &mut Fuzzer<'_>) {
    let sites = fuzzer.sites(ADD);
    fuzzer.each(sites, |fuzzer, at| {
        let kind = fuzzer.choose(&KINDS)?;
        add_synonym(fuzzer, at, kind)
    });
}

fn identity_for(state: &State, kind: SynonymType, value: Id) -> Option<Identity> {
    let ir = state.module();
    let ty = ir.type_of(value)?;
    Identity::new(state, kind, ty).filter(|identity| {
        state.is_synonymable(value)
            && !matches!(ir.op_of(value), Some(Op::Undef | Op::ConstantNull))
            && !ir.type_contains(ty, Contains::OPAQUE)
            && identity.is_exact(state, value)
    })
}

pub(super) fn add_synonym(fuzzer: &mut Fuzzer<'_>, at: Inst, kind: SynonymType) -> Option<()> {
    (!fuzzer.state().is_dead_inst(at)).then_some(())?;
    let copies_pointer = kind == SynonymType::CopyObject && fuzzer.percent(POINTERS);
    let pool = if copies_pointer { Pool::Pointers } else { Pool::Data };
    let value = fuzzer.pick(at, pool, |state, id| identity_for(state, kind, id).is_some())?;
    let ty = fuzzer.ir().type_of(value)?;
    match identity_for(fuzzer.state(), kind, value)?.neutral {
        Neutral::None => {}
        Neutral::Zero => _ = fuzzer.zero_constant(ty, Relevant)?,
        Neutral::One(bits) => {
            let shape = fuzzer.ir().numeric(ty)?;
            fuzzer.numeric_constant(ty, &vec![bits; shape.count as usize])?;
        }
    }
    let insert_before = fuzzer.at(at);
    let synonym_fresh_id = fuzzer.fresh();
    let synonym_type = kind.into();
    fuzzer.emit(AddSynonym { result_id: value.0, synonym_type, synonym_fresh_id, insert_before })
}
