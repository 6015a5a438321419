//! Every operation, with the results that it can give and the code that writes it.
//!
//! An operation that is listed twice in a family is chosen twice as often.

use spirv_ir::spirv::{GlslStd450Op as G, Op};

use super::Code::{self, Core, Glsl};
use super::{Family, Operation, Request, composites, conversions, floats, integers, matrices};
use crate::Features;
use crate::shape::{Kind, Shape, Value};
use crate::writer::Writer;

type Gives = fn(Shape) -> bool;
type Write = fn(&mut Writer<'_>, Request) -> Option<Value>;

const fn exact(code: Code, gives: Gives, write: Write) -> Operation {
    Operation { code, gives, write, is_exact: true }
}

const fn inexact(code: Code, gives: Gives, write: Write) -> Operation {
    Operation { code, gives, write, is_exact: false }
}

/// Every swarm has a little of these, so that it can reach each type from the others.
pub(crate) const GLUE: &[Operation] = &[
    exact(Core(Op::Select), any, composites::select),
    exact(Core(Op::CompositeExtract), any, composites::extract),
    exact(Core(Op::CompositeConstruct), vector, composites::construct),
    exact(Core(Op::ULessThan), boolean, integers::comparison),
    exact(Core(Op::SGreaterThan), boolean, integers::comparison),
    exact(Core(Op::IEqual), boolean, integers::comparison),
    exact(Core(Op::FOrdLessThan), boolean, floats::comparison),
    exact(Core(Op::IAdd), int, integers::binary),
    exact(Core(Op::FAdd), float, floats::sum),
    exact(Core(Op::SConvert), int, conversions::resize),
];

pub(crate) const FAMILIES: &[Family] = &[
    // Integer arithmetic.
    Family {
        weight: 10,
        needs: Features::empty(),
        operations: &[
            exact(Core(Op::SNegate), int, integers::unary),
            exact(Core(Op::IAdd), int, integers::binary),
            exact(Core(Op::ISub), int, integers::binary),
            exact(Core(Op::IMul), int, integers::binary),
            exact(Core(Op::SDiv), int, integers::division),
            exact(Core(Op::UDiv), unsigned, integers::division),
        ],
    },
    // Quotients and remainders.
    Family {
        weight: 4,
        needs: Features::empty(),
        operations: &[
            exact(Core(Op::SDiv), int, integers::division),
            exact(Core(Op::UDiv), unsigned, integers::division),
            exact(Core(Op::UMod), unsigned, integers::division),
            exact(Core(Op::SRem), int, integers::remainder),
            exact(Core(Op::SMod), int, integers::remainder),
            exact(Core(Op::IMul), int, integers::binary),
            exact(Core(Op::SNegate), int, integers::unary),
        ],
    },
    // Bits.
    Family {
        weight: 8,
        needs: Features::empty(),
        operations: &[
            exact(Core(Op::Not), int, integers::unary),
            exact(Core(Op::BitwiseAnd), int, integers::binary),
            exact(Core(Op::BitwiseOr), int, integers::binary),
            exact(Core(Op::BitwiseXor), int, integers::binary),
            exact(Core(Op::ShiftLeftLogical), int, integers::shift),
            exact(Core(Op::ShiftRightLogical), int, integers::shift),
            exact(Core(Op::ShiftRightArithmetic), int, integers::shift),
        ],
    },
    // Fields and counts of bits.
    Family {
        weight: 5,
        needs: Features::empty(),
        operations: &[
            exact(Core(Op::BitFieldInsert), int32, integers::field),
            exact(Core(Op::BitFieldSExtract), int32, integers::field),
            exact(Core(Op::BitFieldUExtract), int32, integers::field),
            exact(Core(Op::BitReverse), int32, integers::same_type),
            exact(Core(Op::BitCount), int, integers::count),
            exact(Glsl(G::FindILsb), int32, integers::unary),
            exact(Glsl(G::FindSMsb), int32, integers::unary),
            exact(Glsl(G::FindUMsb), int32, integers::unary),
        ],
    },
    // Orders of integers.
    Family {
        weight: 6,
        needs: Features::empty(),
        operations: &[
            exact(Glsl(G::UMin), int, integers::binary),
            exact(Glsl(G::UMax), int, integers::binary),
            exact(Glsl(G::SMin), int, integers::binary),
            exact(Glsl(G::SMax), int, integers::binary),
            exact(Glsl(G::UClamp), int, integers::clamp),
            exact(Glsl(G::SClamp), int, integers::clamp),
            exact(Glsl(G::SAbs), int, integers::unary),
            exact(Glsl(G::SSign), int, integers::unary),
        ],
    },
    // Comparisons of integers.
    Family {
        weight: 6,
        needs: Features::empty(),
        operations: &[
            exact(Core(Op::IEqual), boolean, integers::comparison),
            exact(Core(Op::INotEqual), boolean, integers::comparison),
            exact(Core(Op::ULessThan), boolean, integers::comparison),
            exact(Core(Op::ULessThanEqual), boolean, integers::comparison),
            exact(Core(Op::UGreaterThan), boolean, integers::comparison),
            exact(Core(Op::UGreaterThanEqual), boolean, integers::comparison),
            exact(Core(Op::SLessThan), boolean, integers::comparison),
            exact(Core(Op::SLessThanEqual), boolean, integers::comparison),
            exact(Core(Op::SGreaterThan), boolean, integers::comparison),
            exact(Core(Op::SGreaterThanEqual), boolean, integers::comparison),
            exact(Core(Op::LogicalNot), boolean, integers::same_type),
            exact(Core(Op::LogicalNot), boolean, integers::same_type),
            exact(Glsl(G::UClamp), int, integers::clamp),
            exact(Glsl(G::SClamp), int, integers::clamp),
            exact(Core(Op::Select), any, composites::select),
            exact(Core(Op::Select), any, composites::select),
            exact(Core(Op::Select), any, composites::select),
        ],
    },
    // Logic.
    Family {
        weight: 3,
        needs: Features::empty(),
        operations: &[
            exact(Core(Op::LogicalNot), boolean, integers::same_type),
            exact(Core(Op::LogicalAnd), boolean, integers::logic),
            exact(Core(Op::LogicalOr), boolean, integers::logic),
            exact(Core(Op::LogicalEqual), boolean, integers::logic),
            exact(Core(Op::LogicalNotEqual), boolean, integers::logic),
            exact(Core(Op::Any), one_boolean, integers::vote),
            exact(Core(Op::All), one_boolean, integers::vote),
            exact(Core(Op::Select), any, composites::select),
            exact(Core(Op::Select), any, composites::select),
        ],
    },
    // Carries and high halves.
    Family {
        weight: 2,
        needs: Features::empty(),
        operations: &[
            exact(Core(Op::IAddCarry), unsigned, integers::extended),
            exact(Core(Op::ISubBorrow), unsigned, integers::extended),
            exact(Core(Op::UMulExtended), unsigned, integers::extended),
            exact(Core(Op::SMulExtended), int, integers::extended),
        ],
    },
    // Integer dot products.
    Family {
        weight: 2,
        needs: Features::DOT_PRODUCT,
        operations: &[
            exact(Core(Op::SDot), one_int, integers::dot),
            exact(Core(Op::SUDot), one_int, integers::dot),
            exact(Core(Op::SDotAccSat), one_int, integers::dot),
            exact(Core(Op::SUDotAccSat), one_int, integers::dot),
            exact(Core(Op::UDot), one_unsigned, integers::dot),
            exact(Core(Op::UDotAccSat), one_unsigned, integers::dot),
        ],
    },
    // Conversions.
    Family {
        weight: 9,
        needs: Features::empty(),
        operations: &[
            exact(Core(Op::UConvert), unsigned, conversions::resize),
            exact(Core(Op::SConvert), int, conversions::resize),
            exact(Core(Op::FConvert), float, conversions::refloat),
            exact(Core(Op::Bitcast), number, conversions::bitcast),
            exact(Core(Op::Bitcast), number, conversions::bitcast),
            exact(Core(Op::ConvertFToS), int, conversions::to_integer),
            exact(Core(Op::ConvertFToU), unsigned, conversions::to_integer),
            exact(Core(Op::ConvertSToF), float, conversions::to_float),
            exact(Core(Op::ConvertUToF), float, conversions::to_float),
            exact(Core(Op::QuantizeToF16), float32, floats::quantize),
        ],
    },
    // Packing.
    Family {
        weight: 2,
        needs: Features::empty(),
        operations: &[
            exact(Glsl(G::PackHalf2x16), word, conversions::pack_halves),
            exact(Glsl(G::UnpackHalf2x16), two_floats, conversions::unpack_halves),
            exact(Glsl(G::PackSnorm4x8), word, conversions::pack_fractions),
            exact(Glsl(G::PackUnorm4x8), word, conversions::pack_fractions),
            exact(Glsl(G::PackSnorm2x16), word, conversions::pack_fractions),
            exact(Glsl(G::PackUnorm2x16), word, conversions::pack_fractions),
            inexact(Glsl(G::UnpackSnorm2x16), two_floats, conversions::unpack_fractions),
            inexact(Glsl(G::UnpackUnorm2x16), two_floats, conversions::unpack_fractions),
            inexact(Glsl(G::UnpackSnorm4x8), four_floats, conversions::unpack_fractions),
            inexact(Glsl(G::UnpackUnorm4x8), four_floats, conversions::unpack_fractions),
            exact(Glsl(G::PackDouble2x32), one_double, conversions::pack_double),
            exact(Glsl(G::UnpackDouble2x32), two_words, conversions::unpack_double),
        ],
    },
    // Float arithmetic.
    Family {
        weight: 9,
        needs: Features::empty(),
        operations: &[
            exact(Core(Op::FNegate), float, floats::same_size),
            exact(Core(Op::FAdd), float, floats::sum),
            exact(Core(Op::FSub), float, floats::sum),
            exact(Core(Op::FMul), float, floats::product),
            exact(Core(Op::FDiv), float, floats::exact_quotient),
            exact(Core(Op::FMul), long_float, floats::ratio_of_powers),
            exact(Core(Op::FDiv), long_float, floats::ratio_of_powers),
            inexact(Core(Op::FDiv), float, floats::quotient),
            exact(Glsl(G::Fma), float, floats::blend),
            exact(Glsl(G::FMix), float, floats::blend),
            exact(Core(Op::VectorTimesScalar), floats, floats::product),
        ],
    },
    // Rounding.
    Family {
        weight: 3,
        needs: Features::empty(),
        operations: &[
            exact(Glsl(G::Floor), float, floats::rounding),
            exact(Glsl(G::Ceil), float, floats::rounding),
            exact(Glsl(G::Trunc), float, floats::rounding),
            exact(Glsl(G::RoundEven), float, floats::rounding),
            exact(Glsl(G::Round), float, floats::rounding),
            exact(Glsl(G::FSign), float, floats::rounding),
            exact(Glsl(G::Fract), float, floats::same_size),
            exact(Glsl(G::FAbs), float, floats::same_size),
            exact(Core(Op::FRem), float, floats::remainder),
            exact(Core(Op::FMod), float, floats::remainder),
            exact(Glsl(G::Modf), float, floats::whole_and_fraction),
            exact(Glsl(G::ModfStruct), float, floats::whole_and_fraction),
            exact(Glsl(G::Frexp), float, floats::significand),
            exact(Glsl(G::FrexpStruct), float, floats::significand),
            exact(Glsl(G::Ldexp), float, floats::scaled),
        ],
    },
    // Orders of floats.
    Family {
        weight: 4,
        needs: Features::empty(),
        operations: &[
            exact(Glsl(G::FMin), float, floats::extreme),
            exact(Glsl(G::FMax), float, floats::extreme),
            exact(Glsl(G::NMin), float, floats::extreme),
            exact(Glsl(G::NMax), float, floats::extreme),
            exact(Glsl(G::FClamp), float, floats::clamp),
            exact(Glsl(G::NClamp), float, floats::clamp),
            exact(Glsl(G::Step), float, floats::step),
            exact(Glsl(G::FAbs), float, floats::same_size),
            exact(Core(Op::FNegate), float, floats::same_size),
        ],
    },
    // Comparisons of floats.
    Family {
        weight: 3,
        needs: Features::empty(),
        operations: &[
            exact(Core(Op::FOrdEqual), boolean, floats::comparison),
            exact(Core(Op::FOrdNotEqual), boolean, floats::comparison),
            exact(Core(Op::FOrdLessThan), boolean, floats::comparison),
            exact(Core(Op::FOrdLessThanEqual), boolean, floats::comparison),
            exact(Core(Op::FOrdGreaterThan), boolean, floats::comparison),
            exact(Core(Op::FOrdGreaterThanEqual), boolean, floats::comparison),
            exact(Core(Op::FUnordEqual), boolean, floats::comparison),
            exact(Core(Op::FUnordNotEqual), boolean, floats::comparison),
            exact(Core(Op::FUnordLessThan), boolean, floats::comparison),
            exact(Core(Op::FUnordLessThanEqual), boolean, floats::comparison),
            exact(Core(Op::FUnordGreaterThan), boolean, floats::comparison),
            exact(Core(Op::FUnordGreaterThanEqual), boolean, floats::comparison),
            exact(Core(Op::IsNan), boolean, floats::class),
            exact(Core(Op::IsInf), boolean, floats::class),
            exact(Core(Op::LogicalNot), boolean, integers::same_type),
            exact(Core(Op::LogicalNot), boolean, integers::same_type),
            exact(Glsl(G::FClamp), float, floats::clamp),
            exact(Glsl(G::FClamp), float, floats::clamp),
            exact(Glsl(G::FClamp), float, floats::clamp),
            exact(Core(Op::Select), any, composites::select),
            exact(Core(Op::Select), any, composites::select),
            exact(Core(Op::Select), any, composites::select),
        ],
    },
    // Functions that are only approximated.
    Family {
        weight: 3,
        needs: Features::empty(),
        operations: &[
            inexact(Glsl(G::Sin), short_float, floats::approximation),
            inexact(Glsl(G::Cos), short_float, floats::approximation),
            inexact(Glsl(G::Tan), short_float, floats::approximation),
            inexact(Glsl(G::Asin), short_float, floats::approximation),
            inexact(Glsl(G::Acos), short_float, floats::approximation),
            inexact(Glsl(G::Atan), short_float, floats::approximation),
            inexact(Glsl(G::Atan2), short_float, floats::approximation),
            inexact(Glsl(G::Sinh), short_float, floats::approximation),
            inexact(Glsl(G::Cosh), short_float, floats::approximation),
            inexact(Glsl(G::Tanh), short_float, floats::approximation),
            inexact(Glsl(G::Asinh), short_float, floats::approximation),
            inexact(Glsl(G::Acosh), short_float, floats::approximation),
            inexact(Glsl(G::Atanh), short_float, floats::approximation),
            inexact(Glsl(G::Exp), short_float, floats::approximation),
            inexact(Glsl(G::Exp2), short_float, floats::approximation),
            inexact(Glsl(G::Log), short_float, floats::approximation),
            inexact(Glsl(G::Log2), short_float, floats::approximation),
            inexact(Glsl(G::Pow), short_float, floats::approximation),
            inexact(Glsl(G::Radians), short_float, floats::approximation),
            inexact(Glsl(G::Degrees), short_float, floats::approximation),
            inexact(Glsl(G::Sqrt), float, floats::approximation),
            inexact(Glsl(G::InverseSqrt), float, floats::approximation),
            inexact(Glsl(G::SmoothStep), float, floats::approximation),
        ],
    },
    // Geometry.
    Family {
        weight: 2,
        needs: Features::empty(),
        operations: &[
            exact(Core(Op::Dot), one_float, matrices::dot),
            exact(Glsl(G::Cross), three_floats, matrices::cross),
            exact(Glsl(G::FaceForward), float, matrices::mirror),
            exact(Glsl(G::Reflect), float, matrices::mirror),
            inexact(Glsl(G::Length), one_float, matrices::length),
            inexact(Glsl(G::Distance), one_float, matrices::length),
            inexact(Glsl(G::Normalize), float, matrices::direction),
            inexact(Glsl(G::Refract), float, matrices::direction),
        ],
    },
    // Matrices.
    Family {
        weight: 4,
        needs: Features::empty(),
        operations: &[
            exact(Core(Op::MatrixTimesVector), floats, matrices::transform),
            exact(Core(Op::VectorTimesMatrix), floats, matrices::transform),
            exact(Core(Op::MatrixTimesMatrix), floats, matrices::column),
            exact(Core(Op::MatrixTimesScalar), floats, matrices::column),
            exact(Core(Op::OuterProduct), floats, matrices::column),
            exact(Core(Op::Transpose), floats, matrices::column),
            exact(Glsl(G::Determinant), one_float, matrices::determinant),
            inexact(Glsl(G::MatrixInverse), floats32, matrices::inverse),
        ],
    },
    // Parts of composites.
    Family {
        weight: 7,
        needs: Features::empty(),
        operations: &[
            exact(Core(Op::CompositeExtract), any, composites::extract),
            exact(Core(Op::CompositeExtract), any, composites::extract),
            exact(Core(Op::CompositeInsert), vector, composites::insert),
            exact(Core(Op::CompositeConstruct), vector, composites::construct),
            exact(Core(Op::VectorShuffle), vector, composites::shuffle),
            exact(Core(Op::VectorShuffle), vector, composites::shuffle),
            exact(Core(Op::VectorExtractDynamic), scalar, composites::extract_dynamic),
            exact(Core(Op::VectorInsertDynamic), vector, composites::insert_dynamic),
            exact(Core(Op::CopyObject), any, composites::copy),
        ],
    },
];

fn any(_: Shape) -> bool {
    true
}

fn scalar(shape: Shape) -> bool {
    shape.lanes == 1
}

fn vector(shape: Shape) -> bool {
    shape.lanes > 1
}

fn boolean(shape: Shape) -> bool {
    shape.kind == Kind::Bool
}

fn one_boolean(shape: Shape) -> bool {
    shape == Shape::BOOL
}

fn number(shape: Shape) -> bool {
    shape.kind != Kind::Bool
}

fn int(shape: Shape) -> bool {
    shape.is_int()
}

fn int32(shape: Shape) -> bool {
    shape.is_int() && shape.width == 32
}

fn one_int(shape: Shape) -> bool {
    shape.is_int() && shape.lanes == 1
}

fn unsigned(shape: Shape) -> bool {
    shape.kind == Kind::Unsigned
}

fn one_unsigned(shape: Shape) -> bool {
    unsigned(shape) && shape.lanes == 1
}

fn word(shape: Shape) -> bool {
    shape == Shape::UINT
}

fn two_words(shape: Shape) -> bool {
    shape == Shape::UINT.times(2)
}

fn float(shape: Shape) -> bool {
    shape.is_float()
}

fn float32(shape: Shape) -> bool {
    shape.lane() == Shape::FLOAT
}

fn short_float(shape: Shape) -> bool {
    shape.is_float() && shape.width <= 32
}

fn one_float(shape: Shape) -> bool {
    shape.is_float() && shape.lanes == 1
}

fn one_double(shape: Shape) -> bool {
    shape == Shape::scalar(Kind::Float, 64)
}

fn floats(shape: Shape) -> bool {
    shape.is_float() && shape.lanes > 1
}

fn floats32(shape: Shape) -> bool {
    float32(shape) && shape.lanes > 1
}

fn two_floats(shape: Shape) -> bool {
    shape == Shape::FLOAT.times(2)
}

fn three_floats(shape: Shape) -> bool {
    shape.is_float() && shape.lanes == 3
}

fn four_floats(shape: Shape) -> bool {
    shape == Shape::FLOAT.times(4)
}

/// It has the digits for a ratio of four powers of two.
fn long_float(shape: Shape) -> bool {
    shape.is_float() && shape.width >= 32
}
