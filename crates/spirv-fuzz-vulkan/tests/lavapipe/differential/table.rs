//! The instructions under test.

const INTS: &str = "u8 i16 u32 i32 u64";
const FLOATS: &str = "f16 f32 f64";
/// Transcendental functions have no 64-bit form.
const NARROW: &str = "f16 f32";

/// Instructions, their signature, and the scalar types that stand for `T` in it. `Tx3` is a
/// vector and `Tx3x2` a matrix of two such columns. Two results make a struct, unless the second
/// has a `*` and is written through a pointer. A name without `Op` is one of GLSL.std.450.
#[rustfmt::skip]
pub(super) const INSTRUCTIONS: &[(&str, &str, &str)] = &[
    ("OpSNegate OpNot SAbs SSign", "T <- T", INTS),
    ("OpIAdd OpISub OpIMul OpSDiv OpSRem OpSMod OpBitwiseAnd OpBitwiseOr OpBitwiseXor", "T <- T T", INTS),
    ("OpUDiv OpUMod", "T <- T T", "u8 u16 u32 u64"),
    ("UMin UMax SMin SMax", "T <- T T", INTS),
    ("UClamp SClamp", "T <- T T T", INTS),
    ("OpShiftLeftLogical OpShiftRightLogical OpShiftRightArithmetic", "T <- T u32", INTS),
    ("OpIAddCarry OpISubBorrow OpUMulExtended OpSMulExtended", "T T <- T T", "u16 u32"),
    ("OpIAddCarry OpISubBorrow", "T T <- T T", "u64"),
    ("OpIEqual OpINotEqual OpULessThan OpULessThanEqual OpUGreaterThan OpUGreaterThanEqual", "b <- T T", INTS),
    ("OpSLessThan OpSLessThanEqual OpSGreaterThan OpSGreaterThanEqual", "b <- T T", INTS),
    ("OpBitReverse OpBitCount FindILsb FindSMsb FindUMsb", "T <- T", "u32 i32"),
    ("OpBitFieldSExtract OpBitFieldUExtract", "T <- T u32 u32", "u32 i32"),
    ("OpBitFieldInsert", "T <- T T u32 u32", "u32 i32"),
    ("OpIAdd OpSDiv OpShiftLeftLogical SMin", "Tx3 <- Tx3 Tx3", "i32"),
    ("OpLogicalAnd OpLogicalOr OpLogicalEqual OpLogicalNotEqual", "T <- T T", "b"),
    ("OpLogicalNot", "T <- T", "b"),
    ("OpAny OpAll", "T <- Tx3", "b"),
    ("OpSelect", "Tx2 <- bx2 Tx2 Tx2", "u32 f32"),

    ("OpUConvert OpSConvert", "u32 <- T", "u8 i16 u64"),
    ("OpUConvert OpSConvert", "T <- i32", "u8 u16 u64"),
    ("OpFConvert", "f32 <- T", "f16 f64"),
    ("OpFConvert", "f16 <- T", "f32 f64"),
    ("OpFConvert", "f64 <- T", NARROW),
    ("OpConvertSToF OpConvertUToF", "f32 <- T", INTS),
    ("OpConvertSToF OpConvertUToF", "T <- u32", "f16 f64"),
    ("OpConvertSToF OpConvertUToF", "f64 <- T", "u64"),
    ("OpConvertFToS OpConvertFToU", "u32 <- T", FLOATS),
    ("OpConvertFToS OpConvertFToU", "T <- f32", "u8 u16 u64"),
    ("OpConvertFToS OpConvertFToU", "T <- f64", "u64"),
    ("OpQuantizeToF16", "T <- T", "f32"),
    ("OpBitcast", "u32 <- T", "f32 i32 u8x4 f16x2"),
    ("OpBitcast", "T <- u32x2", "u64 f64 u16x4"),

    ("OpFNegate FAbs FSign Round RoundEven Trunc Floor Ceil Fract Sqrt InverseSqrt", "T <- T", FLOATS),
    ("OpFAdd OpFSub OpFMul OpFDiv OpFRem OpFMod FMin FMax NMin NMax Step", "T <- T T", FLOATS),
    ("FClamp NClamp FMix SmoothStep Fma", "T <- T T T", FLOATS),
    ("OpIsNan OpIsInf", "b <- T", FLOATS),
    ("OpFOrdEqual OpFOrdNotEqual OpFOrdLessThan OpFOrdLessThanEqual OpFOrdGreaterThan OpFOrdGreaterThanEqual", "b <- T T", FLOATS),
    ("OpFUnordEqual OpFUnordNotEqual OpFUnordLessThan OpFUnordLessThanEqual OpFUnordGreaterThan OpFUnordGreaterThanEqual", "b <- T T", FLOATS),
    ("Radians Degrees Sin Cos Tan Asin Acos Atan Sinh Cosh Tanh Asinh Acosh Atanh Exp Exp2 Log Log2", "T <- T", NARROW),
    ("Atan2 Pow", "T <- T T", NARROW),
    ("ModfStruct", "T T <- T", FLOATS),
    ("Modf", "T *T <- T", "f32"),
    ("FrexpStruct", "T i32 <- T", FLOATS),
    ("Frexp", "T *i32 <- T", "f32"),
    ("Ldexp", "T <- T i32", FLOATS),
    ("PackSnorm4x8 PackUnorm4x8", "u32 <- Tx4", "f32"),
    ("PackSnorm2x16 PackUnorm2x16 PackHalf2x16", "u32 <- Tx2", "f32"),
    ("UnpackSnorm4x8 UnpackUnorm4x8", "Tx4 <- u32", "f32"),
    ("UnpackSnorm2x16 UnpackUnorm2x16 UnpackHalf2x16", "Tx2 <- u32", "f32"),
    ("PackDouble2x32", "T <- u32x2", "f64"),
    ("UnpackDouble2x32", "u32x2 <- T", "f64"),

    ("OpDot Distance", "T <- Tx3 Tx3", FLOATS),
    ("Length", "T <- Tx4", FLOATS),
    ("Normalize", "Tx3 <- Tx3", FLOATS),
    ("Cross Reflect OpFAdd", "Tx3 <- Tx3 Tx3", FLOATS),
    ("FaceForward", "Tx2 <- Tx2 Tx2 Tx2", FLOATS),
    ("Refract", "Tx2 <- Tx2 Tx2 T", FLOATS),
    ("OpVectorTimesScalar", "Tx3 <- Tx3 T", FLOATS),
    ("OpMatrixTimesScalar", "Tx3x2 <- Tx3x2 T", "f32"),
    ("OpMatrixTimesVector", "Tx3 <- Tx3x2 Tx2", "f32 f64"),
    ("OpVectorTimesMatrix", "Tx2 <- Tx3 Tx3x2", "f32"),
    ("OpMatrixTimesMatrix", "Tx3x4 <- Tx3x2 Tx2x4", "f32"),
    ("OpOuterProduct", "Tx3x2 <- Tx3 Tx2", "f32"),
    ("OpTranspose", "Tx2x3 <- Tx3x2", "f32"),
    ("Determinant", "f32 <- T", "f32x2x2 f32x3x3 f32x4x4"),
    ("MatrixInverse", "T <- T", "f32x2x2 f32x3x3 f32x4x4"),
];
