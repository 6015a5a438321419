//! Declares vector and matrix types, and then arrays and structs of any types.

use spirv_fuzz_proto::steps::{AddTypeArray, AddTypeStruct};
use spirv_ir::spirv::Capability;

use crate::fuzzer::MOST_SCALARS;
use crate::prelude::*;

pub(super) const PASS: Pass =
    Pass::repeated("add_composite_types", run).recommends(&["construct_composites"]);

const VECTOR: Chance = Chance(20, 70);
const MATRIX: Chance = Chance(20, 70);
const ANOTHER_TYPE: Chance = Chance(20, 90);
const STRUCT_NOT_ARRAY: Chance = Chance(20, 80);
const ANOTHER_MEMBER: Chance = Chance(20, 90);
const LONGEST_ARRAY: u32 = 99;

#[derive(Clone, Copy)]
enum Scalar {
    Bool,
    Float,
    Signed,
    Unsigned,
}

fn run(fuzzer: &mut Fuzzer<'_>) {
    let scalars = [Scalar::Bool, Scalar::Float, Scalar::Signed, Scalar::Unsigned];
    let vectors = fuzzer.sample(VECTOR, with_each_size(scalars));
    fuzzer.each(vectors, |fuzzer, (scalar, size)| vector(fuzzer, scalar, size).map(drop));

    if fuzzer.ir().has_capability(Capability::Matrix) {
        let matrices = fuzzer.sample(MATRIX, with_each_size(2..=4));
        fuzzer.each(matrices, |fuzzer, (rows, columns)| {
            let column = vector(fuzzer, Scalar::Float, rows)?;
            fuzzer.matrix_type(column, columns).map(drop)
        });
    }

    let mut parts = fuzzer.globals(Fuzzer::is_handy);
    fuzzer.repeat_while(ANOTHER_TYPE, |fuzzer| {
        let add = if fuzzer.roll(STRUCT_NOT_ARRAY) { add_struct } else { add_array };
        add(fuzzer, &parts).map(|ty| parts.push(ty))
    });
}

fn with_each_size<T: Copy>(items: impl IntoIterator<Item = T>) -> Vec<(T, u32)> {
    items.into_iter().flat_map(|item| (2..=4).map(move |size| (item, size))).collect()
}

fn vector(fuzzer: &mut Fuzzer<'_>, scalar: Scalar, size: u32) -> Option<Id> {
    let component = match scalar {
        Scalar::Bool => fuzzer.bool_type(),
        Scalar::Float => fuzzer.float_type(32),
        Scalar::Signed => fuzzer.int_type(32, true),
        Scalar::Unsigned => fuzzer.int_type(32, false),
    };
    fuzzer.vector_type(component?, size)
}

/// The array stays small enough for other passes to use.
fn add_array(fuzzer: &mut Fuzzer<'_>, parts: &[Id]) -> Option<Id> {
    let element = fuzzer.choose(parts)?;
    let longest = (MOST_SCALARS / fuzzer.ir().summary(element).leaves).min(LONGEST_ARRAY);
    let length = fuzzer.between(1..=longest);
    let size_id = fuzzer.int32_constant(length, false)?.0;
    fuzzer.define(|fresh_id| AddTypeArray { fresh_id, element_type_id: element.0, size_id })
}

/// Members that would make the struct too large for other passes are left out.
fn add_struct(fuzzer: &mut Fuzzer<'_>, parts: &[Id]) -> Option<Id> {
    let mut member_type_id = Vec::new();
    let mut room = MOST_SCALARS;
    while member_type_id.is_empty() || fuzzer.roll(ANOTHER_MEMBER) {
        let member = fuzzer.choose(parts)?;
        if let Some(left) = room.checked_sub(fuzzer.ir().summary(member).leaves) {
            member_type_id.push(member.0);
            room = left;
        }
    }
    fuzzer.define(|fresh_id| AddTypeStruct { fresh_id, member_type_id })
}
