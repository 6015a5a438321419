//! Operations from one type to another.

use spirv_ir::Id;
use spirv_ir::spirv::{GlslStd450Op as G, Op};

use super::floats::{inexact, off_ties, other_than_zero};
use super::{Code, Request};
use crate::Features;
use crate::shape::{Bound, Kind, Shape, Value};
use crate::writer::Writer;

const HALVES: Shape = Shape { kind: Kind::Float, width: 16, lanes: 2 };
const DOUBLE: Shape = Shape::scalar(Kind::Float, 64);

/// One of the swarm's types of the same kind and another width, or else that of 32 bits.
fn other_width(writer: &mut Writer<'_>, shape: Shape) -> Option<Shape> {
    let suits = |other: Shape| other.is_float() == shape.is_float() && other.width != shape.width;
    Some(writer.some_scalar(suits, Shape { width: 32, ..shape }).times(shape.lanes))
        .filter(|&other| suits(other))
}

/// A constant now and then, as a compiler folds conversions by code of their own.
fn source(writer: &mut Writer<'_>, shape: Shape, depth: u32) -> Value {
    writer.constant_or_number(shape, depth, writer.swarm.chances.constant / 4)
}

pub(super) fn resize(writer: &mut Writer<'_>, request: Request) -> Option<Value> {
    let from = other_width(writer, request.shape)?;
    let operand = source(writer, from, request.depth);
    writer.emit(request, &[operand.id])
}

pub(super) fn refloat(writer: &mut Writer<'_>, request: Request) -> Option<Value> {
    let from = other_width(writer, request.shape)?;
    let operand = source(writer, from, request.depth);
    writer.emit_exact(request, [operand], |[bound]| bound)
}

pub(super) fn to_integer(writer: &mut Writer<'_>, request: Request) -> Option<Value> {
    let from = writer.some_float().times(request.shape.lanes);
    let mut operand = source(writer, from, request.depth);
    if operand.bound.magnitude >= request.shape.sign_bit() as f64 {
        operand = writer.tamed(operand);
    }
    let raw = operand.id;
    if request.code == Code::Core(Op::ConvertFToU) {
        operand.id =
            writer.guard(raw, |writer| writer.builder.glsl(G::FAbs, writer.type_of(raw), &[raw]));
    }
    writer.emit_partial(request, &[operand.id])
}

/// The integer is kept to a range that the float holds exactly.
pub(super) fn to_float(writer: &mut Writer<'_>, request: Request) -> Option<Value> {
    let from = writer.some_int().times(request.shape.lanes);
    let digits = if request.shape.width == 16 {
        writer.dice.pick(&[3, 3, 9])
    } else {
        writer.dice.pick(&[3, 3, 10, 16])
    };
    let raw = source(writer, from, request.depth).id;
    let is_signed = request.code == Code::Core(Op::ConvertSToF);
    let operand = match digits {
        _ if digits >= from.width => raw,
        _ if is_signed => writer.guard(raw, |writer| {
            let end = f64::from(1 << digits);
            let [least, most] = [-end, end - 1.0].map(|end| writer.splat_of(from, end));
            writer.builder.glsl(G::SClamp, writer.type_of(raw), &[raw, least, most])
        }),
        _ => writer.guard(raw, |writer| writer.limited(raw, 1 << digits)),
    };
    Some(Value {
        id: writer.emit(request, &[operand])?.id,
        bound: Bound::new(f64::from(1 << digits), 0),
    })
}

/// The same bits in the lanes of another shape.
fn repacked(lanes: &[u64], from: Shape, to: Shape) -> Vec<u64> {
    let number =
        |bytes: &[u8]| bytes.iter().rev().fold(0, |high: u64, &byte| high << 8 | u64::from(byte));
    from.bytes(lanes).chunks(to.lane_bytes() as usize).map(number).collect()
}

/// Integers whose bits are those of tame floats, none of them 0.
fn bits_of_floats(writer: &mut Writer<'_>, ints: Shape, floats: Shape, depth: u32) -> Id {
    let spread = |bits: u64| repacked(&vec![bits; floats.lanes as usize], floats, ints);
    if writer.dice.chance(50) {
        let lanes = writer.lanes_by(floats, &|writer| {
            floats.bits_of(Some(writer.tame_float()).filter(|&value| value != 0.0).unwrap_or(-1.0))
        });
        return writer.constant_or_input(ints, repacked(&lanes, floats, ints), 60);
    }
    // The sign and two bits of the fraction are free, and the exponent is that of 1.
    let one = floats.bits_of(1.0);
    let [free, fixed] =
        [floats.bits_of(-1.75) ^ one, one].map(|bits| writer.constant_with(ints, &spread(bits)));
    let raw = writer.number(ints, depth).id;
    let kept = writer.builder.binary(Op::BitwiseAnd, raw, free);
    writer.builder.binary(Op::BitwiseOr, kept, fixed)
}

/// Floats whose bits are known. Those of a zero are not, as it may have either sign.
fn floats_with_bits(writer: &mut Writer<'_>, shape: Shape, depth: u32, width: u32) -> Id {
    let mut value = source(writer, shape, depth);
    if !value.bound.fits(width) {
        value = writer.tamed(value);
    }
    other_than_zero(writer, value.id)
}

pub(super) fn bitcast(writer: &mut Writer<'_>, request: Request) -> Option<Value> {
    let to = request.shape;
    let bits = to.width * to.lanes;
    let scalars = writer.swarm.scalars.iter().chain(&[Shape::UINT, Shape::INT]);
    let shapes = scalars
        .filter(|lane| bits.is_multiple_of(lane.width))
        .map(|lane| lane.times(bits / lane.width));
    let from =
        writer.dice.any(shapes.filter(|&from| {
            from.lanes <= 4 && from != to && !(from.is_float() && to.is_float())
        }))?;
    let operand = match (from.kind, to.kind) {
        (Kind::Float, _) => floats_with_bits(writer, from, request.depth, from.width),
        (_, Kind::Float) => bits_of_floats(writer, from, to, request.depth),
        _ if from.width != to.width && writer.dice.chance(30) => writer.constant(from).id,
        _ => source(writer, from, request.depth).id,
    };
    writer.emit(request, &[operand])
}

pub(super) fn pack_halves(writer: &mut Writer<'_>, request: Request) -> Option<Value> {
    let operand = floats_with_bits(writer, Shape::FLOAT.times(2), request.depth, 16);
    writer.emit(request, &[operand])
}

pub(super) fn unpack_halves(writer: &mut Writer<'_>, request: Request) -> Option<Value> {
    let operand = bits_of_floats(writer, Shape::UINT, HALVES, request.depth);
    writer.emit(request, &[operand])
}

pub(super) fn pack_double(writer: &mut Writer<'_>, request: Request) -> Option<Value> {
    let operand = bits_of_floats(writer, Shape::UINT.times(2), DOUBLE, request.depth);
    writer.emit(request, &[operand])
}

pub(super) fn unpack_double(writer: &mut Writer<'_>, request: Request) -> Option<Value> {
    writer.swarm.has(Features::FLOAT64).then_some(())?;
    let operand = floats_with_bits(writer, DOUBLE, request.depth, 64);
    writer.emit(request, &[operand])
}

pub(super) fn pack_fractions(writer: &mut Writer<'_>, request: Request) -> Option<Value> {
    let lanes =
        if matches!(request.code, Code::Glsl(G::PackSnorm4x8 | G::PackUnorm4x8)) { 4 } else { 2 };
    let operand = off_ties(writer, Shape::FLOAT.times(lanes), request.depth);
    writer.emit(request, &[operand.id])
}

pub(super) fn unpack_fractions(writer: &mut Writer<'_>, request: Request) -> Option<Value> {
    let operand = source(writer, Shape::UINT, request.depth);
    inexact(writer, request, &[operand.id])
}
