//! Type rules of the instructions that compute values.

use spirv::Op;

use super::{Rule, ensure};
use crate::NumericKind::{self, Bool, Float, Int};
use crate::{Id, Inst, Module, Numeric, OpInfo, Type, Version};

const MISMATCH: &str = "the types of the operands and the result do not fit the opcode";

/// A scalar, vector or matrix of floats. A vector is one column.
#[derive(Clone, Copy, PartialEq)]
struct FloatShape {
    scalar: Id,
    rows: u32,
    columns: u32,
}

impl Module {
    pub(super) fn verify_types(&self, inst: Inst) -> Rule {
        let op = self.op(inst);
        let ty = self.result_type(inst);
        if !op.is_side_effect_free() || op.is_access_chain() {
            return self.verify_effect(inst);
        }
        ensure(self.ty(ty) != Type::Void, "a value has type void")?;
        if op == Op::Phi {
            return ensure(
                self.phi_pairs(inst).all(|pair| self.type_of(pair.0) == Some(ty)),
                "a phi's value has the wrong type",
            );
        }
        let mut types = smallvec::SmallVec::<[Id; 8]>::new();
        for (_, id) in self.id_operands(inst) {
            types.push(self.type_of(id).ok_or("an operand is not a value")?);
        }
        // Cooperative matrices and vectors overload most opcodes; those rules are not checked.
        let is_overloaded = |ty: Id| {
            matches!(
                self.op_of(ty),
                Some(
                    Op::TypeCooperativeMatrixKHR
                        | Op::TypeCooperativeMatrixNV
                        | Op::TypeVectorIdEXT
                )
            )
        };
        if is_overloaded(ty) || types.iter().any(|&ty| is_overloaded(ty)) {
            return Ok(());
        }
        if op == Op::CompositeConstruct && !matches!(self.ty(ty), Type::Vector(..)) {
            return self.verify_constituents(ty, Id::slice(self.operands(inst)));
        }
        let fits =
            self.fits_composite(inst, ty, &types).or_else(|| self.fits_matrix(op, ty, &types));
        ensure(fits.or_else(|| self.fits_numeric(op, ty, &types)).unwrap_or(true), MISMATCH)
    }

    /// `None` for other opcodes.
    fn fits_composite(&self, inst: Inst, ty: Id, types: &[Id]) -> Option<bool> {
        let literals = &self.operands(inst)[types.len()..];
        let component = |vector: Id| match self.ty(vector) {
            Type::Vector(component, _) => Some(component),
            _ => None,
        };
        let is_index = |ty: Id| matches!(self.ty(ty), Type::Int { .. });
        Some(match (self.op(inst), types) {
            (Op::CopyObject, &[source]) => source == ty,
            (Op::CompositeExtract, &[whole]) => self.reaches(whole, literals, ty),
            (Op::CompositeInsert, &[part, whole]) => {
                whole == ty && self.reaches(whole, literals, part)
            }
            (Op::VectorExtractDynamic, &[vector, index]) => {
                component(vector) == Some(ty) && is_index(index)
            }
            (Op::VectorInsertDynamic, &[vector, part, index]) => {
                vector == ty && component(ty) == Some(part) && is_index(index)
            }
            (Op::VectorShuffle, &[a, b]) => {
                let sources = self.component_count(a).saturating_add(self.component_count(b));
                component(ty).is_some()
                    && [a, b].map(component) == [component(ty); 2]
                    && literals.len() == self.component_count(ty) as usize
                    && literals.iter().all(|&index| index < sources || index == u32::MAX)
            }
            (Op::CompositeConstruct, parts) => {
                let count = |&part: &Id| {
                    Some(u64::from(
                        self.numeric(part).filter(|part| Some(part.scalar) == component(ty))?.count,
                    ))
                };
                parts.len() > 1
                    && parts.iter().map(count).sum::<Option<u64>>()
                        == Some(self.component_count(ty).into())
            }
            (Op::Select, &[condition, a, b]) => {
                let lanes = self
                    .numeric(condition)
                    .filter(|condition| condition.kind == Bool)
                    .map(|condition| condition.count);
                let is_modern = self.version() >= Version(1, 4);
                let wanted = self.numeric(ty).map_or(1, |result| result.count);
                [a, b] == [ty; 2]
                    && (lanes == Some(wanted) || (is_modern && lanes == Some(1)))
                    && (is_modern
                        || !matches!(
                            self.ty(ty),
                            Type::Struct(_) | Type::Array(..) | Type::Matrix(..)
                        ))
            }
            _ => return None,
        })
    }

    fn reaches(&self, mut ty: Id, indexes: &[u32], wanted: Id) -> bool {
        for &index in indexes {
            let in_range = index < self.component_count(ty) || self.component_count(ty) == 0;
            match self.indexed_type(ty, index) {
                Some(part) if in_range => ty = part,
                _ => return matches!(self.ty(ty), Type::Other(_)),
            }
        }
        ty == wanted && !indexes.is_empty()
    }

    fn fits_matrix(&self, op: Op, ty: Id, types: &[Id]) -> Option<bool> {
        if op != Op::Transpose && !op.is_within(Op::VectorTimesScalar, Op::Dot) {
            return None;
        }
        let shapes = [ty, *types.first()?, *types.last()?].map(|ty| self.float_shape(ty));
        let [Some(result), Some(a), Some(b)] = shapes else { return Some(false) };
        let size @ (rows, columns) = (result.rows, result.columns);
        let is_scalar = |shape: FloatShape| (shape.rows, shape.columns) == (1, 1);
        let fits = match op {
            Op::Transpose => size == (a.columns, a.rows) && columns > 1,
            Op::VectorTimesScalar => a == result && rows > 1 && columns == 1 && is_scalar(b),
            Op::MatrixTimesScalar => a == result && columns > 1 && is_scalar(b),
            Op::VectorTimesMatrix => {
                (a.rows, a.columns) == (b.rows, 1) && size == (b.columns, 1) && rows > 1
            }
            Op::MatrixTimesVector => {
                (b.rows, b.columns) == (a.columns, 1) && size == (a.rows, 1) && a.columns > 1
            }
            Op::MatrixTimesMatrix => {
                a.columns == b.rows && size == (a.rows, b.columns) && columns > 1
            }
            Op::OuterProduct => {
                (a.columns, b.columns) == (1, 1) && size == (a.rows, b.rows) && columns > 1
            }
            _dot => a == b && a.rows > 1 && a.columns == 1 && is_scalar(result),
        };
        Some(fits && [a.scalar, b.scalar] == [result.scalar; 2])
    }

    fn float_shape(&self, ty: Id) -> Option<FloatShape> {
        let (column, columns) = match self.ty(ty) {
            Type::Matrix(column, count) => (column, count),
            _ => (ty, 1),
        };
        let column = self.numeric(column).filter(|column| column.kind == Float)?;
        Some(FloatShape { scalar: column.scalar, rows: column.count, columns })
    }

    fn fits_numeric(&self, op: Op, ty: Id, types: &[Id]) -> Option<bool> {
        use Op::*;
        let result = self.numeric(ty);
        let is =
            |ty: Id, kind: NumericKind| self.numeric(ty).is_some_and(|shape| shape.kind == kind);
        let lanes = |other: Id| {
            self.numeric(other).map(|shape| shape.count) == result.map(|shape| shape.count)
        };
        let converts = |from: NumericKind, to: NumericKind| {
            is(ty, to) && types.iter().all(|&operand| is(operand, from) && lanes(operand))
        };
        let all_are = |wanted: Id| types.iter().all(|&operand| operand == wanted);
        let all_like =
            |wanted: Id| types.iter().all(|&operand| self.equal_up_to_sign(operand, wanted));
        let first = *types.first()?;
        Some(match op {
            FNegate | FAdd | FSub | FMul | FDiv | FRem | FMod | QuantizeToF16 => {
                is(ty, Float) && all_are(ty)
            }
            SNegate | IAdd | ISub | IMul | SDiv | SRem | SMod | UDiv | UMod => {
                is(ty, Int) && all_like(ty)
            }
            BitwiseOr | BitwiseXor | BitwiseAnd | Not | BitReverse => is(ty, Int) && all_like(ty),
            ShiftRightLogical | ShiftRightArithmetic | ShiftLeftLogical => {
                converts(Int, Int) && self.equal_up_to_sign(first, ty)
            }
            BitFieldInsert | BitFieldSExtract | BitFieldUExtract => {
                first == ty && types.iter().all(|&operand| is(operand, Int))
            }
            BitCount | UConvert | SConvert => converts(Int, Int),
            ConvertFToU | ConvertFToS => converts(Float, Int),
            ConvertSToF | ConvertUToF => converts(Int, Float),
            FConvert => converts(Float, Float),
            Bitcast => {
                let bits = |shape: Numeric| {
                    (shape.kind != Bool).then_some(u64::from(shape.width) * u64::from(shape.count))
                };
                let sizes = [ty, first].map(|ty| self.numeric(ty).and_then(bits));
                self.is_pointer_type(ty)
                    || self.is_pointer_type(first)
                    || (sizes[0].is_some() && sizes[0] == sizes[1])
            }
            IAddCarry | ISubBorrow | UMulExtended | SMulExtended => {
                is(first, Int) && all_are(first) && self.ty(ty) == Type::Struct(&[first, first])
            }
            Any | All => self.ty(ty) == Type::Bool && is(first, Bool) && first != ty,
            _ if op.is_within(IsNan, Unordered)
                || op.is_within(FOrdEqual, FUnordGreaterThanEqual) =>
            {
                converts(Float, Bool) && all_are(first)
            }
            _ if op.is_within(LogicalEqual, LogicalNot) => is(ty, Bool) && all_are(ty),
            _ if op.is_within(IEqual, SLessThanEqual) => converts(Int, Bool) && all_like(first),
            _ => return None,
        })
    }
}
