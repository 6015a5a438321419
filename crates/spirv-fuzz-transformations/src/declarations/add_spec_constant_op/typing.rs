//! The operations that `OpSpecConstantOp` may wrap, and the types that each takes.

use spirv_ir::NumericKind::{Bool, Float, Int};
use spirv_ir::spirv::Op::*;
use spirv_ir::spirv::{Capability, Op, StorageClass};
use spirv_ir::{Id, Module, Numeric, OpInfo, Type, Version};

use crate::rules::opcodes::is_among;

/// Whether the module's capabilities and version allow an operation in a constant.
pub(super) fn is_allowed(ir: &Module, op: Op) -> bool {
    let is_kernel = ir.has_capability(Capability::Kernel);
    let is_listed = match op {
        SConvert | FConvert | SNegate | Not | IAdd | ISub | IMul => true,
        UDiv | SDiv | UMod | SRem | SMod | BitwiseOr | BitwiseXor | BitwiseAnd => true,
        ShiftRightLogical | ShiftRightArithmetic | ShiftLeftLogical => true,
        VectorShuffle | CompositeExtract | CompositeInsert | Select => true,
        LogicalOr | LogicalAnd | LogicalNot | LogicalEqual | LogicalNotEqual => true,
        CooperativeMatrixLengthKHR | CooperativeMatrixLengthNV => true,
        _ if is_comparison(op) => true,
        QuantizeToF16 => ir.has_capability(Capability::Shader),
        UConvert => {
            is_kernel
                || ir.version() >= Version(1, 4)
                || ir.has_extension("SPV_AMD_gpu_shader_int16")
        }
        ConvertFToS | ConvertSToF | ConvertFToU | ConvertUToF | Bitcast => is_kernel,
        ConvertPtrToU | ConvertUToPtr | GenericCastToPtr | PtrCastToGeneric => is_kernel,
        FNegate | FAdd | FSub | FMul | FDiv | FRem | FMod => is_kernel,
        _ => is_chain(op) && is_kernel,
    };
    is_listed && ir.allows(op)
}

fn is_comparison(op: Op) -> bool {
    is_among(op, &[(IEqual, SLessThanEqual)])
}

fn is_chain(op: Op) -> bool {
    op.is_access_chain() || op.is_pointer_access_chain()
}

/// Whether `id` may be operand `index`: a constant or `OpUndef`, or else the variable that an
/// access chain starts from, or the type whose length is asked for.
pub(super) fn is_constant_operand(ir: &Module, op: Op, index: usize, id: Id) -> bool {
    ir.is_global(id)
        && match ir.op_of(id) {
            Some(Variable) => is_chain(op) && index == 0,
            Some(TypeCooperativeMatrixKHR) => op == CooperativeMatrixLengthKHR,
            Some(TypeCooperativeMatrixNV) => op == CooperativeMatrixLengthNV,
            other => other == Some(Undef) || ir.is_constant(id),
        }
}

/// Whether the types fit. The operands must already fit the grammar.
pub(super) fn fits(ir: &Module, op: Op, ty: Id, ids: &[Id], literals: &[u32]) -> Option<()> {
    let type_of = |index: usize| ir.type_of(ids[index]);
    let part_of =
        |index: usize| ir.walk_type(type_of(index)?, literals).filter(|_| !literals.is_empty());
    let fits = match op {
        CompositeExtract => part_of(0)? == ty,
        CompositeInsert => type_of(1)? == ty && part_of(1)? == type_of(0)?,
        Select => {
            type_of(1)? == ty && type_of(2)? == ty && selects(ir, ty, ir.value_numeric(ids[0])?)
        }
        VectorShuffle => shuffles(ir, ty, [type_of(0)?, type_of(1)?], literals)?,
        CooperativeMatrixLengthKHR | CooperativeMatrixLengthNV => {
            ir.is_type(ids[0]) && ir.int_type(32, false) == Some(ty)
        }
        _ if is_chain(op) => chain_pointer(ir, op, ids)? == ir.pointer(ty)?,
        _ if ir.is_pointer_type(ty) || ir.is_pointer_type(type_of(0)?) => {
            casts_pointer(ir, op, ir.ty(type_of(0)?), ir.ty(ty))
        }
        _ => computes(
            op,
            ir.numeric(ty)?,
            ir.value_numeric(ids[0])?,
            ir.value_numeric(*ids.last()?)?,
        ),
    };
    fits.then_some(())
}

fn selects(ir: &Module, ty: Id, condition: Numeric) -> bool {
    let selects_whole =
        condition.count == 1 && ir.version() >= Version(1, 4) && ir.is_composite_type(ty);
    condition.kind == Bool
        && (selects_whole || ir.numeric(ty).is_some_and(|shape| shape.count == condition.count))
}

fn shuffles(ir: &Module, ty: Id, [first, second]: [Id; 2], components: &[u32]) -> Option<bool> {
    let vector = |ty: Id| ir.numeric(ty).filter(|shape| shape.count > 1);
    let result = vector(ty)?;
    let first = vector(first)?;
    let second = vector(second)?;
    Some(
        [first.scalar, second.scalar] == [result.scalar; 2]
            && components.len() == result.count as usize
            && components
                .iter()
                .all(|&index| index < first.count + second.count || index == u32::MAX),
    )
}

fn chain_pointer(ir: &Module, op: Op, ids: &[Id]) -> Option<(StorageClass, Id)> {
    let (class, pointee) = ir.value_pointer(ids[0])?;
    ids[1..].iter().all(|&index| matches!(ir.value_ty(index), Type::Int { .. })).then_some(())?;
    let indexes = &ids[1 + usize::from(op.is_pointer_access_chain())..];
    Some((class, indexes.iter().try_fold(pointee, |ty, &index| ir.chain_step(ty, index))?))
}

fn casts_pointer(ir: &Module, op: Op, from: Type<'_>, to: Type<'_>) -> bool {
    use StorageClass::{CrossWorkgroup, Function, Generic, Workgroup};
    use Type::Pointer;
    ir.has_capability(Capability::Addresses)
        && match (op, from, to) {
            (ConvertPtrToU, Pointer(..), Type::Int { signed: false, .. }) => true,
            (ConvertUToPtr, Type::Int { .. }, Pointer(..)) => true,
            (Bitcast, Pointer(from, _), Pointer(to, _)) => from == to,
            (
                PtrCastToGeneric,
                Pointer(Workgroup | CrossWorkgroup | Function, from),
                Pointer(Generic, to),
            ) => from == to,
            (
                GenericCastToPtr,
                Pointer(Generic, from),
                Pointer(Workgroup | CrossWorkgroup | Function, to),
            ) => from == to,
            _ => false,
        }
}

/// For operations on scalars and vectors. With one operand, `a` and `b` are the same.
fn computes(op: Op, result: Numeric, a: Numeric, b: Numeric) -> bool {
    if op == Bitcast {
        return result.kind != Bool
            && a.kind != Bool
            && result.width * result.count == a.width * a.count;
    }
    let kinds = [result.kind, a.kind, b.kind];
    let is_uniform = result == a && a == b;
    let fits = match op {
        SConvert => kinds == [Int; 3] && result.width != a.width,
        UConvert => kinds == [Int; 3] && result.width != a.width && !result.signed,
        FConvert => kinds == [Float; 3] && result != a,
        QuantizeToF16 => is_uniform && result.kind == Float && result.width == 32,
        ConvertFToS => kinds == [Int, Float, Float],
        ConvertFToU => kinds == [Int, Float, Float] && !result.signed,
        ConvertSToF | ConvertUToF => kinds == [Float, Int, Int],
        FNegate | FAdd | FSub | FMul | FDiv | FRem | FMod => is_uniform && result.kind == Float,
        LogicalOr | LogicalAnd | LogicalNot | LogicalEqual | LogicalNotEqual => kinds == [Bool; 3],
        UDiv | UMod => is_uniform && result.kind == Int && !result.signed,
        ShiftRightLogical | ShiftRightArithmetic | ShiftLeftLogical => {
            kinds == [Int; 3] && result.width == a.width
        }
        SNegate | Not | IAdd | ISub | IMul | SDiv | SRem | SMod | BitwiseOr | BitwiseXor
        | BitwiseAnd => kinds == [Int; 3] && [a.width, b.width] == [result.width; 2],
        _ => is_comparison(op) && kinds == [Bool, Int, Int] && a.width == b.width,
    };
    fits && [a.count, b.count] == [result.count; 2]
}
