//! Shuffles pairs of available vectors.

use spirv_fuzz_proto::steps::VectorShuffle;
use spirv_ir::Numeric;

use super::parts::is_ingredient;
use crate::prelude::*;

pub(super) const PASS: Pass =
    Pass::repeated("add_vector_shuffle_instructions", run).recommends(&["apply_id_synonyms"]);

const SHUFFLE: Chance = Chance(20, 70);

fn run(fuzzer: &mut Fuzzer<'_>) {
    let sites = fuzzer.sites(SHUFFLE);
    fuzzer.each(sites, shuffle);
}

fn source_shape(state: &State, id: Id) -> Option<Numeric> {
    let shape = state.module().value_numeric(id);
    shape
        .filter(|shape| shape.count > 1 && state.is_plain(shape.scalar) && is_ingredient(state, id))
}

fn shuffle(fuzzer: &mut Fuzzer<'_>, at: Inst) -> Option<()> {
    let first = fuzzer.pick(at, Pool::Composites, |state, id| source_shape(state, id).is_some())?;
    let shape = source_shape(fuzzer.state(), first)?;
    let second = fuzzer.pick(at, Pool::Composites, |state, id| {
        source_shape(state, id).is_some_and(|own| own.scalar == shape.scalar)
    });
    let second = second.unwrap_or(first);
    let sources = shape.count + fuzzer.ir().value_numeric(second)?.count;
    let lanes = fuzzer.between(2..=4);
    fuzzer.vector_type(shape.scalar, lanes)?;
    let step = VectorShuffle {
        instruction_to_insert_before: fuzzer.at(at),
        fresh_id: fuzzer.fresh(),
        vector1: first.0,
        vector2: second.0,
        component: (0..lanes).map(|_| fuzzer.between(0..=sources - 1)).collect(),
    };
    fuzzer.emit(step)
}
