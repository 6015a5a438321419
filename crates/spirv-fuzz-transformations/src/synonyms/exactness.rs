//! Which values are the same bit for bit on every device.
//!
//! A device may flush denormals, change NaNs and fuse operations, so two floats that are synonyms
//! can differ in ways that the original allowed too. That is harmless while they stay floats.

use smallvec::SmallVec;
use spirv_fuzz_facts::{Data, Part};
use spirv_ir::NumericKind;

use crate::prelude::*;

/// Searches give the cautious answer beyond this many steps.
const DEPTH: u32 = 3;
const CLASS_MEMBERS: usize = 64;

/// Whether a constant is or holds an irrelevant id.
pub(super) fn holds_irrelevant(state: &State, constant: Id) -> bool {
    state.is_irrelevant(constant)
        || !state.ir.all_constant_leaves(constant, |leaf| !state.is_irrelevant(leaf))
}

/// Whether a float constant is normal or +0.
fn is_ordinary_constant(state: &State, id: Id) -> bool {
    let ir = &state.ir;
    let is_ordinary = |leaf: Id| {
        let least = match ir.value_numeric(leaf).map(|shape| shape.width) {
            Some(16) => 1.0 / 16384.0,
            Some(32) => f64::from(f32::MIN_POSITIVE),
            _ => f64::MIN_POSITIVE,
        };
        ir.is_zero_constant(leaf)
            || ir.float_constant(leaf).is_some_and(|x| x.is_finite() && x.abs() >= least)
    };
    ir.all_constant_leaves(id, is_ordinary) && !holds_irrelevant(state, id)
}

/// Whether `x + 0`, `x - 0` or `x * 1` on floats leaves `x` as it is.
pub(super) fn survives_identity(state: &State, x: Id, identity: Op) -> bool {
    survives(state, x, identity, DEPTH)
}

fn survives(state: &State, x: Id, identity: Op, depth: u32) -> bool {
    use Op::*;
    let ir = &state.ir;
    let Some(def) = ir.def(x).filter(|_| !state.is_irrelevant(x)) else { return false };
    match ir.op(def) {
        ConvertSToF | ConvertUToF => true,
        // Arithmetic has already flushed or changed whatever the device does. It can give -0.
        FAdd | FSub | FMul | FDiv | Dot | VectorTimesScalar | VectorTimesMatrix
        | MatrixTimesVector => identity != FAdd,
        CopyObject | CompositeConstruct if depth > 0 => {
            ir.id_operands(def).all(|(_, part)| survives(state, part, identity, depth - 1))
        }
        _ => is_ordinary_constant(state, x),
    }
}

/// Whether casting a float to an integer would make that a synonym of some other integer. The
/// two might differ, and their difference could end up in a value of the original.
pub(super) fn links_integers(state: &State, float: Id) -> bool {
    let ir = &state.ir;
    let facts = &state.facts;
    if is_ordinary_constant(state, float) {
        return false;
    }
    let mut classes: SmallVec<[Part; 4]> = match ir.value_ty(float) {
        Type::Vector(_, count) => {
            (0..count).filter_map(|lane| facts.part(Data::new(float, &[lane]))).collect()
        }
        _ => facts.part(float.into()).into_iter().collect(),
    };
    classes.iter_mut().for_each(|part| *part = facts.class_of(*part));
    let is_integer = |member: Part| {
        let ty = Data::new(facts.object_of(member), &facts.path_of(member)).ty(ir);
        ty.and_then(|ty| ir.numeric(ty)).is_some_and(|shape| shape.kind == NumericKind::Int)
    };
    classes.iter().enumerate().any(|(lane, &class)| {
        let mut members = facts.class_members(class).enumerate();
        classes[..lane].contains(&class)
            || members.any(|(seen, member)| seen == CLASS_MEMBERS || is_integer(member))
    })
}
