//! Operations on floats. Each says how far its result can grow, so that it stays exact.

use spirv_ir::Id;
use spirv_ir::spirv::{GlslStd450Op as G, Op, StorageClass};

use super::{Code, Request};
use crate::shape::{Bound, Shape, Value};
use crate::writer::Writer;

const ONE: Bound = Bound::new(1.0, 0);
/// That of the powers of two from a quarter to 4.
const SMALL_POWER: Bound = Bound::new(4.0, -2);

pub(super) fn same_size(writer: &mut Writer<'_>, request: Request) -> Option<Value> {
    let operand = writer.number(request.shape, request.depth);
    // A fraction is the difference of two terms.
    let is_fraction = request.code == Code::Glsl(G::Fract);
    writer.emit_exact(request, [operand], |[bound]| {
        if is_fraction { bound.plus(bound.whole()) } else { bound }
    })
}

pub(super) fn sum(writer: &mut Writer<'_>, request: Request) -> Option<Value> {
    let operands = writer.pair([request.shape; 2], request.depth);
    writer.emit_exact(request, operands, |[a, b]| a.plus(b))
}

pub(super) fn product(writer: &mut Writer<'_>, request: Request) -> Option<Value> {
    let shape = request.shape;
    let second = if request.code == Code::Core(Op::FMul) { shape } else { shape.lane() };
    let operands = writer.pair([shape, second], request.depth);
    writer.emit_exact(request, operands, |[a, b]| a.times(b))
}

/// Powers of two from a quarter to 4, as constants or as inputs. Their reciprocals are such too.
fn powers_of_two(writer: &mut Writer<'_>, shape: Shape, signs: &[f64]) -> Value {
    let power = |writer: &mut Writer<'_>| {
        shape.bits_of(writer.dice.pick(&[0.25, 0.5, 1.0, 2.0, 2.0, 4.0]) * writer.dice.pick(signs))
    };
    let lanes = writer.lanes_by(shape, &power);
    let id = writer.constant_or_input(shape, lanes, 70);
    Value { id, bound: SMALL_POWER }
}

pub(super) fn exact_quotient(writer: &mut Writer<'_>, request: Request) -> Option<Value> {
    let chance = writer.swarm.chances.constant / 3;
    let dividend = writer.constant_or_number(request.shape, request.depth, chance);
    let divisor = powers_of_two(writer, request.shape, &[1.0, 1.0, -1.0]);
    writer.emit_exact(request, [dividend, divisor], |[a, b]| a.times(b))
}

/// Products and quotients of powers of two are exact in any grouping, so only here is a divisor computed.
pub(super) fn ratio_of_powers(writer: &mut Writer<'_>, request: Request) -> Option<Value> {
    // With so few, one often cancels another.
    let leaves = [(); 3].map(|()| powers_of_two(writer, request.shape, &[1.0, 1.0, -1.0]));
    let first = power_from(writer, request, leaves)?;
    let second = power_from(writer, request, leaves)?;
    writer.emit_exact(request, [first, second], |[a, b]| a.times(b))
}

/// One of some powers of two, or what one operation makes of them.
fn power_from(writer: &mut Writer<'_>, request: Request, leaves: [Value; 3]) -> Option<Value> {
    let [first, second] = [(); 2].map(|()| writer.dice.pick(&leaves));
    let with = |op: Op| Request { code: Code::Core(op), ..request };
    match writer.dice.below(8) {
        0 | 1 => Some(first),
        2 => writer.emit_exact(with(Op::FNegate), [first], |[bound]| bound),
        3 | 4 => writer.emit_exact(with(Op::FMul), [first, second], |[a, b]| a.times(b)),
        _ => writer.emit_exact(with(Op::FDiv), [first, second], |[a, b]| a.times(b)),
    }
}

pub(super) fn quotient(writer: &mut Writer<'_>, request: Request) -> Option<Value> {
    let [dividend, divisor] =
        writer.pair([request.shape; 2], request.depth).map(|operand| writer.tamed(operand));
    let divisor = other_than_zero(writer, divisor.id);
    inexact(writer, request, &[dividend.id, divisor])
}

/// The floats, with 1 in the place of each zero.
pub(super) fn other_than_zero(writer: &mut Writer<'_>, raw: Id) -> Id {
    writer.guard(raw, |writer| {
        let is_zero = writer.with_constant(Op::FOrdEqual, raw, 0);
        let one = writer.splat_of(writer.shape_of(raw), 1.0);
        writer.builder.select(is_zero, one, raw)
    })
}

pub(super) fn inexact(writer: &mut Writer<'_>, request: Request, operands: &[Id]) -> Option<Value> {
    Some(Value { id: writer.emit(request, operands)?.id, bound: Bound::INEXACT })
}

pub(super) fn remainder(writer: &mut Writer<'_>, request: Request) -> Option<Value> {
    let dividend = writer.number(request.shape, request.depth);
    let divisor = powers_of_two(writer, request.shape, &[1.0, 1.0, -1.0]);
    writer.emit_exact(request, [dividend, divisor], |[a, b]| {
        a.plus(a.times(b).whole().times(b)).or(a.times(b))
    })
}

pub(super) fn blend(writer: &mut Writer<'_>, request: Request) -> Option<Value> {
    let [first, second] = writer.pair([request.shape; 2], request.depth);
    let third =
        writer.constant_or_number(request.shape, request.depth, writer.swarm.chances.constant);
    let is_mix = request.code == Code::Glsl(G::FMix);
    writer.emit_exact(request, [first, second, third], |[a, b, c]| {
        if is_mix { a.times(ONE.plus(c)).plus(b.times(c)) } else { a.times(b).plus(c) }
    })
}

/// A tame float moved by an eighth, so that it lies at no half.
pub(super) fn off_ties(writer: &mut Writer<'_>, shape: Shape, depth: u32) -> Value {
    let tame = writer.tame_number(shape, depth);
    Value {
        id: writer.with_constant(Op::FAdd, tame, shape.bits_of(0.125)),
        bound: Bound::TAME.plus(Bound::of(0.125)),
    }
}

pub(super) fn rounding(writer: &mut Writer<'_>, request: Request) -> Option<Value> {
    let may_go_either_way = request.code == Code::Glsl(G::Round);
    let operand = if may_go_either_way {
        off_ties(writer, request.shape, request.depth)
    } else {
        writer.number(request.shape, request.depth)
    };
    writer.emit_exact(request, [operand], |[bound]| bound.whole().or(ONE))
}

pub(super) fn quantize(writer: &mut Writer<'_>, request: Request) -> Option<Value> {
    let mut operand = writer.number(request.shape, request.depth);
    if !operand.bound.fits(16) {
        operand = writer.tamed(operand);
    }
    writer.emit_exact(request, [operand], |[bound]| bound)
}

/// The two results of an operation that gives the second through a pointer, or both as a struct.
fn two_results(writer: &mut Writer<'_>, request: Request, operand: Id, second: Shape) -> [Id; 2] {
    let types = [request.shape, second].map(|shape| writer.ty(shape));
    if matches!(request.code, Code::Glsl(G::Modf | G::Frexp)) {
        let variable = writer.builder.variable(StorageClass::Function, types[1], None);
        return [
            writer.emit_as(request.code, types[0], &[operand, variable]),
            writer.builder.load(variable),
        ];
    }
    let pair = writer.builder.struct_type(&types);
    let both = writer.emit_as(request.code, pair, &[operand]);
    [0, 1].map(|member| writer.builder.extract(both, &[member]))
}

pub(super) fn whole_and_fraction(writer: &mut Writer<'_>, request: Request) -> Option<Value> {
    let operand = writer.number(request.shape, request.depth);
    let [fraction, whole] = two_results(writer, request, operand.id, request.shape);
    writer.offer(Value { id: fraction, bound: operand.bound });
    Some(Value { id: whole, bound: operand.bound.whole() })
}

pub(super) fn significand(writer: &mut Writer<'_>, request: Request) -> Option<Value> {
    let operand = writer.tame_number(request.shape, request.depth);
    let [significand, exponent] =
        two_results(writer, request, operand, Shape::INT.times(request.shape.lanes));
    writer.offer(Value { id: significand, bound: Bound::new(1.0, -6) });
    writer.offer(Value::tame(exponent));
    None
}

pub(super) fn scaled(writer: &mut Writer<'_>, request: Request) -> Option<Value> {
    let value = writer.number(request.shape, request.depth);
    let shape = Shape::INT.times(request.shape.lanes);
    let good = |writer: &mut Writer<'_>| shape.bits_of(f64::from(writer.dice.below(5)) - 2.0);
    let exponent = writer.restricted(shape, request.depth, &good, |writer, raw| {
        let [least, most] = [-2.0, 2.0].map(|end| writer.splat_of(shape, end));
        writer.builder.glsl(G::SClamp, writer.type_of(raw), &[raw, least, most])
    });
    writer.note_partial(&[exponent]);
    writer
        .emit_exact(request, [value, Value::tame(exponent)], |[bound, _]| bound.times(SMALL_POWER))
}

pub(super) fn extreme(writer: &mut Writer<'_>, request: Request) -> Option<Value> {
    let operands = writer.pair([request.shape; 2], request.depth);
    writer.emit_exact(request, operands, |[a, b]| a.or(b))
}

pub(super) fn step(writer: &mut Writer<'_>, request: Request) -> Option<Value> {
    let operands = writer.pair([request.shape; 2], request.depth);
    writer.emit_exact(request, operands, |_| ONE)
}

pub(super) fn clamp(writer: &mut Writer<'_>, request: Request) -> Option<Value> {
    let shape = request.shape;
    let value = writer.number(shape, request.depth);
    let [least, most] = if writer.dice.chance(65) {
        let ends = [writer.tame_float(), writer.tame_float()];
        [ends[0].min(ends[1]), ends[0].max(ends[1])].map(|end| writer.splat_of(shape, end))
    } else {
        let [least, raw] = writer.pair([shape; 2], request.depth).map(|end| writer.tamed(end).id);
        [
            least,
            writer.guard(raw, |writer| {
                writer.builder.glsl(G::FMax, writer.type_of(raw), &[least, raw])
            }),
        ]
    };
    writer.note_partial(&[most]);
    writer.emit_exact(request, [value, Value::tame(least), Value::tame(most)], |[a, b, _]| a.or(b))
}

/// A compiler may move terms from one side to the other, so their sum must be exact.
pub(super) fn comparison(writer: &mut Writer<'_>, request: Request) -> Option<Value> {
    let shape = writer.some_float().times(request.shape.lanes);
    let mut sides = writer.pair([shape; 2], request.depth);
    if !sides[0].bound.plus(sides[1].bound).fits(shape.width) {
        sides = sides.map(|side| writer.tamed(side));
    }
    writer.emit(request, &sides.map(|side| side.id))
}

pub(super) fn class(writer: &mut Writer<'_>, request: Request) -> Option<Value> {
    let shape = writer.some_float().times(request.shape.lanes);
    let operand = writer.number(shape, request.depth);
    writer.emit(request, &[operand.id])
}

/// For each operand, the range in which a function is defined and Vulkan's bound on its error is
/// within the tolerance.
fn domain(function: G) -> &'static [(f64, f64)] {
    match function {
        G::Sin | G::Cos => &[(-3.0, 3.0)],
        G::Tan => &[(-0.5, 0.5)],
        G::Asin | G::Acos | G::Atanh => &[(-0.75, 0.75)],
        G::Atan2 => &[(-8.0, 8.0), (0.25, 8.0)],
        G::Sinh | G::Cosh | G::Tanh | G::Asinh | G::Exp | G::Exp2 | G::Degrees => &[(-1.5, 1.5)],
        G::Acosh => &[(1.25, 8.0)],
        G::Log | G::Log2 | G::InverseSqrt => &[(0.25, 8.0)],
        G::Sqrt => &[(0.0, 8.0)],
        G::Pow => &[(0.5, 2.0), (-2.0, 2.0)],
        G::SmoothStep => &[(-8.0, 0.0), (1.0, 8.0), (-8.0, 8.0)],
        _ => &[(-8.0, 8.0)],
    }
}

/// Tame floats within a range.
pub(super) fn within(
    writer: &mut Writer<'_>,
    shape: Shape,
    (least, most): (f64, f64),
    depth: u32,
) -> Id {
    if writer.dice.chance(50) {
        let operand = writer.tame_number(shape, depth);
        return writer.clamped(Value::tame(operand), least, most).id;
    }
    let most_quarters = ((most - least) * 4.0) as u32;
    let good = |writer: &mut Writer<'_>| {
        let quarters = writer.dice.between(0, most_quarters);
        shape.bits_of(least + f64::from(quarters) / 4.0)
    };
    let lanes = writer.lanes_by(shape, &good);
    writer.constant_or_input(shape, lanes, 50)
}

pub(super) fn approximation(writer: &mut Writer<'_>, request: Request) -> Option<Value> {
    let Code::Glsl(function) = request.code else { return None };
    let operands: Vec<Id> = domain(function)
        .iter()
        .map(|&range| within(writer, request.shape, range, request.depth))
        .collect();
    writer.note_partial(&operands);
    inexact(writer, request, &operands)
}
