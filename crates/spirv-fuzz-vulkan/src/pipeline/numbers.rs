//! Conversions in generated code. They need no capability beyond that of storing a type.

use spirv_ir::spirv::Op;
use spirv_ir::{Builder, Id, NumericKind};

/// A scalar as one of the same kind with another width or sign.
pub(crate) fn resized(code: &mut Builder<'_>, value: Id, ty: Id) -> Id {
    let shapes = code.module().value_numeric(value).zip(code.module().numeric(ty));
    let (from, to) = shapes.expect("both are numbers");
    let op = match to.kind {
        _ if from.scalar == ty => return value,
        _ if from.width == to.width => Op::Bitcast,
        NumericKind::Float => Op::FConvert,
        _ if to.signed => Op::SConvert,
        _ => Op::UConvert,
    };
    code.apply(op, ty, &[value])
}

/// The 32-bit type of the same kind and sign as a scalar type.
pub(crate) fn word_type(code: &mut Builder<'_>, ty: Id) -> Id {
    let shape = code.module().numeric(ty).expect("it is a number");
    if shape.kind == NumericKind::Float {
        code.float_type(32)
    } else {
        code.int_type(32, shape.signed)
    }
}

/// A 32-bit integer as a number of any scalar type.
pub(super) fn from_integer(code: &mut Builder<'_>, value: Id, ty: Id) -> Id {
    let word = word_type(code, ty);
    let is_float = code.module().float_type(32) == Some(word);
    let value = if is_float { code.apply(Op::ConvertUToF, word, &[value]) } else { value };
    resized(code, value, ty)
}

/// A number of any scalar type as a 32-bit float.
pub(super) fn to_float(code: &mut Builder<'_>, value: Id) -> Id {
    let float = code.float_type(32);
    let word = word_type(code, code.module().type_of(value).expect("it is a value"));
    let value = resized(code, value, word);
    if word == float { value } else { code.apply(Op::ConvertSToF, float, &[value]) }
}
