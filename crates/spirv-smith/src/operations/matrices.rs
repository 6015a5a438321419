//! Operations on whole vectors and matrices of floats.

use spirv_ir::Id;
use spirv_ir::spirv::{GlslStd450Op as G, Op};

use super::floats::{inexact, within};
use super::{Code, Request};
use crate::shape::{Bound, Shape, Value};
use crate::writer::Writer;

pub(super) fn dot(writer: &mut Writer<'_>, request: Request) -> Option<Value> {
    let lanes = writer.dice.between(2, 4);
    let shape = request.shape.times(lanes);
    let operands = if writer.dice.chance(writer.swarm.chances.identity) {
        let mut operands = [writer.number(shape, request.depth), axis(writer, shape)];
        writer.dice.shuffle(&mut operands);
        operands
    } else {
        writer.pair([shape; 2], request.depth)
    };
    writer.emit_exact(request, operands, |[a, b]| a.times(b).summed(lanes))
}

/// A constant vector of zeros with a single 1 or -1.
fn axis(writer: &mut Writer<'_>, shape: Shape) -> Value {
    let mut lanes = vec![0; shape.lanes as usize];
    lanes[writer.dice.below(shape.lanes) as usize] =
        shape.bits_of(writer.dice.pick(&[1.0, 1.0, -1.0]));
    Value::tame(writer.constant_with(shape, &lanes))
}

pub(super) fn cross(writer: &mut Writer<'_>, request: Request) -> Option<Value> {
    let operands = writer.pair([request.shape; 2], request.depth);
    writer.emit_exact(request, operands, |[a, b]| a.times(b).summed(2))
}

pub(super) fn mirror(writer: &mut Writer<'_>, request: Request) -> Option<Value> {
    let lanes = request.shape.lanes;
    let [first, second] = writer.pair([request.shape; 2], request.depth);
    if request.code == Code::Glsl(G::Reflect) {
        return writer.emit_exact(request, [first, second], |[ray, normal]| {
            ray.plus(ray.times(normal).summed(2 * lanes).times(normal))
        });
    }
    let normal = writer.number(request.shape, request.depth);
    writer.emit_exact(request, [normal, first, second], |[normal, a, b]| {
        normal.or(a.times(b).summed(lanes))
    })
}

pub(super) fn length(writer: &mut Writer<'_>, request: Request) -> Option<Value> {
    let shape = request.shape.times(writer.some_lanes());
    let count = if request.code == Code::Glsl(G::Distance) { 2 } else { 1 };
    let operands: Vec<Id> = (0..count).map(|_| writer.tame_number(shape, request.depth)).collect();
    inexact(writer, request, &operands)
}

pub(super) fn direction(writer: &mut Writer<'_>, request: Request) -> Option<Value> {
    let shape = request.shape;
    // A ratio below 1 rules out total reflection, at whose edge the result jumps.
    let ranges: &[(Shape, (f64, f64))] = match request.code {
        Code::Glsl(G::Normalize) => &[(shape, (0.25, 8.0))],
        _ => &[(shape, (-1.0, 1.0)), (shape, (-1.0, 1.0)), (shape.lane(), (0.25, 0.75))],
    };
    let operands: Vec<Id> =
        ranges.iter().map(|&(shape, range)| within(writer, shape, range, request.depth)).collect();
    writer.note_partial(&operands);
    inexact(writer, request, &operands)
}

fn tame_matrix(writer: &mut Writer<'_>, column: Shape, columns: u32, depth: u32) -> Value {
    let column = writer.ty(column);
    let ty = writer.builder.matrix_type(column, columns);
    Value::tame(writer.aggregate(ty, depth))
}

/// The result of an operation that gives a matrix, if it is exact.
fn computed_matrix(
    writer: &mut Writer<'_>,
    op: Op,
    column: Shape,
    columns: u32,
    depth: u32,
) -> Option<Value> {
    let row = column.times(columns);
    let inner = writer.dice.between(2, 4);
    let (first, second, terms) = match op {
        Op::Transpose => {
            let source = matrix(writer, row, column.lanes, depth);
            return Some(Value { id: writer.builder.unary(op, source.id), ..source });
        }
        Op::MatrixTimesMatrix => (
            matrix(writer, column, inner, depth),
            tame_matrix(writer, column.times(inner), columns, depth),
            inner,
        ),
        Op::MatrixTimesScalar => {
            (matrix(writer, column, columns, depth), writer.number(column.lane(), depth), 1)
        }
        _ => {
            let [first, second] = writer.pair([column, row], depth);
            (first, second, 1)
        }
    };
    let bound = Some(first.bound.times(second.bound).summed(terms))
        .filter(|bound| bound.fits(column.width))?;
    Some(Value { id: writer.builder.binary(op, first.id, second.id), bound })
}

fn matrix(writer: &mut Writer<'_>, column: Shape, columns: u32, depth: u32) -> Value {
    let op = writer.dice.pick(&[
        Op::Transpose,
        Op::MatrixTimesMatrix,
        Op::MatrixTimesScalar,
        Op::OuterProduct,
    ]);
    let computed = (depth > 0 && writer.dice.chance(30))
        .then(|| computed_matrix(writer, op, column, columns, depth - 1))
        .flatten();
    computed.unwrap_or_else(|| tame_matrix(writer, column, columns, depth.min(1)))
}

/// One column of a computed matrix.
pub(super) fn column(writer: &mut Writer<'_>, request: Request) -> Option<Value> {
    let Code::Core(op) = request.code else { return None };
    let columns = writer.dice.between(2, 4);
    let matrix = computed_matrix(writer, op, request.shape, columns, request.depth)?;
    let index = writer.dice.below(columns);
    Some(Value { id: writer.builder.extract(matrix.id, &[index]), ..matrix })
}

pub(super) fn transform(writer: &mut Writer<'_>, request: Request) -> Option<Value> {
    let result = request.shape;
    let inner = writer.dice.between(2, 4);
    let chance = writer.swarm.chances.constant / 2;
    let vector = writer.constant_or_number(result.times(inner), request.depth, chance);
    let operands = match request.code {
        Code::Core(Op::MatrixTimesVector) => [matrix(writer, result, inner, request.depth), vector],
        _ => [vector, matrix(writer, result.times(inner), result.lanes, request.depth)],
    };
    writer.emit_exact(request, operands, |[a, b]| a.times(b).summed(inner))
}

pub(super) fn determinant(writer: &mut Writer<'_>, request: Request) -> Option<Value> {
    let size = writer.dice.between(2, if request.shape.width == 64 { 4 } else { 3 });
    let matrix = tame_matrix(writer, request.shape.times(size), size, request.depth);
    let terms: u32 = (1..=size).product();
    writer.emit_exact(request, [matrix], |[bound]| {
        (1..size).fold(bound, |product, _| product.times(bound)).summed(terms)
    })
}

/// A heavy diagonal keeps the matrix far from singular.
pub(super) fn inverse(writer: &mut Writer<'_>, request: Request) -> Option<Value> {
    let shape = request.shape;
    let column = |index: u32| {
        let rest = within(writer, shape, (-0.5, 0.5), request.depth);
        let diagonal = within(writer, shape.lane(), (2.0, 4.0), request.depth);
        writer.builder.insert(diagonal, rest, &[index])
    };
    let columns: Vec<Id> = (0..shape.lanes).map(column).collect();
    let ty = writer.builder.matrix_type(writer.type_of(columns[0]), shape.lanes);
    let matrix = writer.builder.apply(Op::CompositeConstruct, ty, &columns);
    let inverse = writer.emit_as(request.code, ty, &[matrix]);
    let index = writer.dice.below(shape.lanes);
    Some(Value { id: writer.builder.extract(inverse, &[index]), bound: Bound::INEXACT })
}
