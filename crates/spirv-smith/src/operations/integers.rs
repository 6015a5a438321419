//! Operations on integers and booleans.

use spirv_ir::spirv::{Capability, Decoration, GlslStd450Op, Op};
use spirv_ir::{Id, Module, Version, Word};

use super::{Code, Request};
use crate::Features;
use crate::shape::{Kind, Shape, Value};
use crate::writer::Writer;

pub(super) fn unary(writer: &mut Writer<'_>, request: Request) -> Option<Value> {
    let shape = writer.either_sign(request.shape);
    let operand = writer.number(shape, request.depth);
    writer.emit(request, &[operand.id])
}

pub(super) fn same_type(writer: &mut Writer<'_>, request: Request) -> Option<Value> {
    let operand = writer.number(request.shape, request.depth);
    writer.emit(request, &[operand.id])
}

pub(super) fn binary(writer: &mut Writer<'_>, request: Request) -> Option<Value> {
    let shapes = [(); 2].map(|()| writer.either_sign(request.shape));
    let [first, second] = writer.pair(shapes, request.depth);
    let result = writer.emit(request, &[first.id, second.id])?;
    let may_wrap = matches!(request.code, Code::Core(Op::IAdd | Op::ISub | Op::IMul));
    if may_wrap && request.shape.width >= 16 && writer.dice.chance(writer.swarm.chances.no_wrap) {
        let promise = writer.dice.pick(&[Decoration::NoSignedWrap, Decoration::NoUnsignedWrap]);
        writer.decorations_if_small.push((result.id, promise));
    } else if request.shape.width == 32 && writer.dice.chance(writer.swarm.chances.relaxed) {
        writer.decorations_if_small.push((result.id, Decoration::RelaxedPrecision));
    }
    Some(result)
}

pub(super) fn logic(writer: &mut Writer<'_>, request: Request) -> Option<Value> {
    let [first, second] = writer.pair([request.shape; 2], request.depth);
    writer.emit(request, &[first.id, second.id])
}

pub(super) fn vote(writer: &mut Writer<'_>, request: Request) -> Option<Value> {
    let lanes = writer.some_lanes().max(2);
    let operand = writer.number(Shape::BOOL.times(lanes), request.depth + 1);
    writer.emit(request, &[operand.id])
}

pub(super) fn comparison(writer: &mut Writer<'_>, request: Request) -> Option<Value> {
    let shape = writer.some_int().times(request.shape.lanes);
    let shapes = [shape, writer.either_sign(shape)];
    let [first, second] = writer.pair(shapes, request.depth);
    writer.emit(request, &[first.id, second.id])
}

/// A constant as often as the swarm wants one.
fn dividend(writer: &mut Writer<'_>, shape: Shape, depth: u32) -> Id {
    writer.constant_or_number(shape, depth, writer.swarm.chances.constant / 4).id
}

pub(super) fn division(writer: &mut Writer<'_>, request: Request) -> Option<Value> {
    let is_signed = request.code == Code::Core(Op::SDiv);
    let [first, second] =
        [(); 2].map(|()| if is_signed { writer.either_sign(request.shape) } else { request.shape });
    let dividend = dividend(writer, first, request.depth);
    let good = |writer: &mut Writer<'_>| writer.integer(second).max(1);
    let mut divisor = if first == second && writer.dice.chance(writer.swarm.chances.repeat) {
        writer.guard(dividend, |writer| other_than(writer, dividend, 0))
    } else {
        writer.restricted(second, request.depth, &good, |writer, raw| other_than(writer, raw, 0))
    };
    let raw = divisor;
    if is_signed && may_be_minus_one(writer.module(), raw, second) {
        divisor = writer.guard(raw, |writer| without_overflow(writer, dividend, raw));
    }
    writer.note_partial(&[raw, divisor]);
    writer.emit(request, &[dividend, divisor])
}

/// Whether any lane of a value may be -1.
fn may_be_minus_one(module: &Module, value: Id, shape: Shape) -> bool {
    let is_other = |leaf: Id| module.constant_bits(leaf) != Some(shape.ones());
    !module.is_known_constant(value) || !module.all_constant_leaves(value, is_other)
}

/// The value, or 1 where it has these bits.
fn other_than(writer: &mut Writer<'_>, raw: Id, bits: u64) -> Id {
    let is_barred = writer.with_constant(Op::IEqual, raw, bits);
    let one = writer.splat(writer.shape_of(raw), 1);
    writer.builder.select(is_barred, one, raw)
}

fn without_overflow(writer: &mut Writer<'_>, dividend: Id, divisor: Id) -> Id {
    let shape = writer.shape_of(divisor);
    let is_least = writer.with_constant(Op::IEqual, dividend, shape.sign_bit());
    let is_minus_one = writer.with_constant(Op::IEqual, divisor, shape.ones());
    let overflows = writer.builder.binary(Op::LogicalAnd, is_least, is_minus_one);
    let one = writer.splat(shape, 1);
    writer.builder.select(overflows, one, divisor)
}

/// Vulkan defines signed remainders only for operands that are not negative.
pub(super) fn remainder(writer: &mut Writer<'_>, request: Request) -> Option<Value> {
    let shape = writer.either_sign(request.shape);
    let greatest = shape.sign_bit() - 1;
    let raw = dividend(writer, shape, request.depth);
    let dividend = writer.guard(raw, |writer| writer.with_constant(Op::BitwiseAnd, raw, greatest));
    let good = |writer: &mut Writer<'_>| (writer.integer(shape) & greatest).max(1);
    let divisor = writer.restricted(shape, request.depth, &good, |writer, raw| {
        let one = writer.splat(shape, 1);
        writer.builder.glsl(GlslStd450Op::SMax, writer.type_of(raw), &[raw, one])
    });
    writer.emit_partial(request, &[dividend, divisor])
}

pub(super) fn shift(writer: &mut Writer<'_>, request: Request) -> Option<Value> {
    let shape = writer.either_sign(request.shape);
    let base = dividend(writer, shape, request.depth);
    let amounts = if writer.dice.chance(50) { shape } else { writer.some_int().times(shape.lanes) };
    let amount = writer.below(amounts, shape.width, request.depth);
    writer.emit_partial(request, &[base, amount])
}

pub(super) fn field(writer: &mut Writer<'_>, request: Request) -> Option<Value> {
    let mut operands = vec![dividend(writer, request.shape, request.depth)];
    if request.code == Code::Core(Op::BitFieldInsert) {
        operands.push(dividend(writer, request.shape, request.depth));
    }
    // Together they may reach the width, and each may be all of it.
    let most_offset = writer.dice.pick(&[0, 0, 1, 8, 16, 16, 24, 31, 32]);
    for most in [most_offset, 32 - most_offset] {
        let shape = if writer.dice.chance(80) {
            writer.either_sign(Shape::UINT)
        } else {
            writer.some_int()
        };
        operands.push(writer.below(shape, most + 1, request.depth));
    }
    writer.emit_partial(request, &operands)
}

/// Vulkan counts the bits only of 32-bit integers.
pub(super) fn count(writer: &mut Writer<'_>, request: Request) -> Option<Value> {
    let shape = writer.either_sign(Shape { width: 32, ..request.shape });
    let operand = writer.number(shape, request.depth);
    writer.emit(request, &[operand.id])
}

pub(super) fn clamp(writer: &mut Writer<'_>, request: Request) -> Option<Value> {
    let is_signed = request.code == Code::Glsl(GlslStd450Op::SClamp);
    let shapes = [(); 2].map(|()| writer.either_sign(request.shape));
    let value = dividend(writer, shapes[0], request.depth);
    let shape = shapes[1];
    let [least, most] = if writer.dice.chance(65) {
        let flip = if is_signed { shape.sign_bit() } else { 0 };
        let ends = writer.lanes(shape).into_iter().zip(writer.lanes(shape));
        let (least, most): (Vec<u64>, Vec<u64>) =
            ends.map(|(a, b)| if a ^ flip <= b ^ flip { (a, b) } else { (b, a) }).unzip();
        [least, most].map(|lanes| writer.constant_with(shape, &lanes))
    } else {
        let [least, raw] = writer.pair([shape; 2], request.depth).map(|end| end.id);
        let greater = if is_signed { GlslStd450Op::SMax } else { GlslStd450Op::UMax };
        [
            least,
            writer.guard(raw, |writer| {
                writer.builder.glsl(greater, writer.type_of(raw), &[least, raw])
            }),
        ]
    };
    writer.emit_partial(request, &[value, least, most])
}

/// One half of the result of an extended operation. The other is offered too.
pub(super) fn extended(writer: &mut Writer<'_>, request: Request) -> Option<Value> {
    let Code::Core(op) = request.code else { return None };
    let [first, second] = writer.pair([request.shape; 2], request.depth);
    let halves = writer.builder.binary(op, first.id, second.id);
    if writer.dice.chance(40) {
        let low = writer.builder.extract(halves, &[0]);
        writer.offer(Value::tame(low));
    }
    Some(Value::tame(writer.builder.extract(halves, &[1])))
}

pub(super) fn dot(writer: &mut Writer<'_>, request: Request) -> Option<Value> {
    use Op::{SDotAccSat, SUDot, SUDotAccSat, UDot, UDotAccSat};
    let Code::Core(op) = request.code else { return None };
    let result = request.shape;
    let saturates = matches!(op, SDotAccSat | UDotAccSat | SUDotAccSat);
    let is_packed = result.width >= 32 && writer.dice.chance(40);
    let lane = writer.some_scalar(|shape| shape.is_int() && shape.width <= result.width, result);
    let first = if is_packed { Shape::UINT } else { lane.times(writer.some_lanes().max(2)) };
    let shapes = match op {
        UDot | UDotAccSat => [first.as_kind(Kind::Unsigned); 2],
        SUDot | SUDotAccSat if !is_packed => {
            [first.as_kind(Kind::Signed), first.as_kind(Kind::Unsigned)]
        }
        _ => [first; 2],
    };
    // Only the last addition may overflow, and products of a quarter of the width cannot.
    let may_overflow = saturates && !is_packed && 4 * first.width > result.width;
    let operand = |shape: Shape| {
        if may_overflow {
            writer.below(shape, 4, request.depth)
        } else {
            writer.number(shape, request.depth).id
        }
    };
    let mut operands: Vec<Word> = shapes.map(operand).map(Word::Id).to_vec();
    operands.extend(saturates.then(|| Word::Id(writer.number(result, request.depth).id)));
    operands.extend(is_packed.then_some(Word::Literal(0)));

    writer.used |= Features::DOT_PRODUCT;
    writer.builder.require_extension("SPV_KHR_integer_dot_product", Version(1, 6));
    writer.require(Capability::DotProduct);
    writer.require(match (is_packed, first.width, first.lanes) {
        (true, ..) => Capability::DotProductInput4x8BitPacked,
        (_, 8, 4) => Capability::DotProductInput4x8Bit,
        _ => Capability::DotProductInputAll,
    });
    let ty = writer.ty(result);
    Some(Value::tame(writer.builder.value(op, ty, &operands)))
}
