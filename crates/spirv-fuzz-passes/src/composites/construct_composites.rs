//! Builds composites of random types from available values.

use spirv_fuzz_transformations::composites::has_exact_parts;

use super::parts::{construct, is_ingredient};
use crate::prelude::*;

pub(super) const PASS: Pass = Pass::repeated("construct_composites", run);

const CONSTRUCT: Chance = Chance(20, 50);

fn run(fuzzer: &mut Fuzzer<'_>) {
    let types =
        fuzzer.globals(|state, ty| has_exact_parts(state, ty) && Fuzzer::is_handy(state, ty));
    let sites = if types.is_empty() { Vec::new() } else { fuzzer.sites(CONSTRUCT) };
    fuzzer.each(sites, |fuzzer, at| {
        let ty = fuzzer.choose(&types)?;
        let parts = match fuzzer.ir().ty(ty) {
            Type::Vector(scalar, lanes) => vector_parts(fuzzer, at, scalar, lanes)?,
            _ => (0..fuzzer.ir().component_count(ty))
                .map(|index| ingredient(fuzzer, at, fuzzer.ir().component_type(ty, index)?))
                .collect::<Option<_>>()?,
        };
        construct(fuzzer, at, ty, &parts).map(drop)
    });
}

fn ingredient(fuzzer: &mut Fuzzer<'_>, at: Inst, ty: Id) -> Option<Id> {
    fuzzer.pick(at, Pool::Type(ty), is_ingredient).or_else(|| fuzzer.zero_constant(ty, Irrelevant))
}

/// Scalars and shorter vectors that add up to a vector.
fn vector_parts(fuzzer: &mut Fuzzer<'_>, at: Inst, scalar: Id, lanes: u32) -> Option<Vec<Id>> {
    let mut parts = Vec::new();
    let mut left = lanes;
    while left > 0 {
        let width = fuzzer.between(1..=left.min(lanes - 1));
        let ty = fuzzer.ir().vector_type(scalar, width);
        let (part, width) = match ty.and_then(|ty| fuzzer.pick(at, Pool::Type(ty), is_ingredient)) {
            Some(vector) => (vector, width),
            None => (ingredient(fuzzer, at, scalar)?, 1),
        };
        parts.push(part);
        left -= width;
    }
    fuzzer.shuffle(&mut parts);
    Some(parts)
}
