//! Operations that choose and move components.

use spirv_ir::Id;
use spirv_ir::spirv::Op;

use super::Request;
use crate::shape::{Bound, Shape, Value};
use crate::writer::Writer;

/// A shuffle's component that selects nothing.
const NO_LANE: u32 = u32::MAX;

/// Values that are to be parts of one, tamed if no one bound would fit them all, and that bound.
fn joined(writer: &mut Writer<'_>, mut parts: Vec<Value>, shape: Shape) -> (Vec<Id>, Bound) {
    let bound = |parts: &[Value]| Bound::of_all(parts.iter().map(|part| part.bound));
    if shape.is_float() && !bound(&parts).fits(shape.width) {
        parts = parts.into_iter().map(|part| writer.tamed(part)).collect();
    }
    (parts.iter().map(|part| part.id).collect(), bound(&parts))
}

pub(super) fn select(writer: &mut Writer<'_>, request: Request) -> Option<Value> {
    let shape = request.shape;
    let is_whole = writer.swarm.is_at_least(4) && writer.dice.chance(30);
    let conditions = if is_whole { Shape::BOOL } else { shape.bools() };
    let condition = writer.number(conditions, request.depth).id;
    let are_constants = writer.dice.chance(writer.swarm.chances.constant / 2);
    let choices = if are_constants {
        [(); 2].map(|()| writer.constant(shape))
    } else {
        writer.pair([shape; 2], request.depth)
    };
    let (choices, bound) = joined(writer, choices.to_vec(), shape);
    Some(Value { id: writer.builder.select(condition, choices[0], choices[1]), bound })
}

pub(super) fn copy(writer: &mut Writer<'_>, request: Request) -> Option<Value> {
    let operand = writer.number(request.shape, request.depth);
    Some(Value { id: writer.emit(request, &[operand.id])?.id, ..operand })
}

fn some_vector(writer: &mut Writer<'_>, like: Shape, depth: u32) -> (Value, u32) {
    let lanes = Some(writer.some_lanes())
        .filter(|&lanes| lanes > 1)
        .unwrap_or_else(|| writer.dice.between(2, 4));
    (writer.number(like.times(lanes), depth), lanes)
}

pub(super) fn extract(writer: &mut Writer<'_>, request: Request) -> Option<Value> {
    let ty = writer.ty(request.shape);
    if request.shape.lanes > 1 || writer.dice.chance(writer.swarm.chances.aggregate) {
        return writer.part_of_aggregate(ty, request.depth).map(Value::tame);
    }
    let (vector, lanes) = some_vector(writer, request.shape, request.depth);
    let lane = writer.dice.below(lanes);
    Some(Value { id: writer.builder.extract(vector.id, &[lane]), ..vector })
}

pub(super) fn extract_dynamic(writer: &mut Writer<'_>, request: Request) -> Option<Value> {
    let (vector, lanes) = some_vector(writer, request.shape, request.depth);
    let index = writer.index(lanes, request.depth);
    Some(Value { id: writer.emit_partial(request, &[vector.id, index])?.id, ..vector })
}

fn vector_and_part(writer: &mut Writer<'_>, request: Request) -> (Vec<Id>, Bound) {
    let operands = writer.pair([request.shape, request.shape.lane()], request.depth);
    joined(writer, operands.to_vec(), request.shape)
}

pub(super) fn insert(writer: &mut Writer<'_>, request: Request) -> Option<Value> {
    let (operands, bound) = vector_and_part(writer, request);
    let lane = writer.dice.below(request.shape.lanes);
    Some(Value { id: writer.builder.insert(operands[1], operands[0], &[lane]), bound })
}

pub(super) fn insert_dynamic(writer: &mut Writer<'_>, request: Request) -> Option<Value> {
    let (operands, bound) = vector_and_part(writer, request);
    let index = writer.index(request.shape.lanes, request.depth);
    Some(Value { id: writer.emit_partial(request, &[operands[0], operands[1], index])?.id, bound })
}

/// From scalars and smaller vectors, or from the components of another vector.
pub(super) fn construct(writer: &mut Writer<'_>, request: Request) -> Option<Value> {
    let shape = request.shape;
    let donor = writer.dice.chance(30).then(|| some_vector(writer, shape, request.depth));
    let mut parts = Vec::new();
    let mut filled = 0;
    while filled < shape.lanes {
        let most = (shape.lanes - filled).min(shape.lanes - 1);
        let lanes = if donor.is_some() || writer.dice.chance(70) {
            1
        } else {
            writer.dice.between(1, most)
        };
        parts.push(match donor.filter(|_| writer.dice.chance(85)) {
            Some((vector, count)) => {
                let lane =
                    if writer.dice.chance(70) { filled % count } else { writer.dice.below(count) };
                Value { id: writer.builder.extract(vector.id, &[lane]), ..vector }
            }
            None => {
                let chance = writer.swarm.chances.constant / 2;
                writer.constant_or_number(shape.times(lanes), request.depth.min(1), chance)
            }
        });
        filled += lanes;
    }
    let (parts, bound) = joined(writer, parts, shape);
    Some(Value { id: writer.emit(request, &parts)?.id, bound })
}

pub(super) fn shuffle(writer: &mut Writer<'_>, request: Request) -> Option<Value> {
    let shape = request.shape;
    let (first, count) = some_vector(writer, shape, request.depth);
    let (second, more) = match writer.dice.below(5) {
        0 => (first, count),
        1 => (writer.constant(shape), shape.lanes),
        // No component of this one is selected.
        2 => {
            let ty = writer.ty(shape);
            (Value { id: writer.builder.declare(Op::Undef, ty, &[]), ..first }, 0)
        }
        _ => some_vector(writer, shape, request.depth),
    };
    let (sources, bound) =
        joined(writer, if more == 0 { vec![first] } else { vec![first, second] }, shape);
    let mut lanes: Vec<u32> = (0..shape.lanes).map(|_| writer.dice.below(count + more)).collect();
    let hole = writer.dice.chance(10).then(|| writer.dice.below(shape.lanes));
    if let Some(hole) = hole {
        lanes[hole as usize] = NO_LANE;
    }
    let mut id =
        writer.builder.shuffle(sources[0], sources.get(1).copied().unwrap_or(second.id), &lanes);
    if let Some(hole) = hole {
        let filling = writer.builder.extract(sources[0], &[0]);
        id = writer.builder.insert(filling, id, &[hole]);
    }
    Some(Value { id, bound })
}
