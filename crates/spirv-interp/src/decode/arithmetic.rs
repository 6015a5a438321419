//! Arithmetic, conversions and GLSL.std.450.

use spirv_ir::spirv::{Decoration, FPRoundingMode, GlslStd450Op, Op, StorageClass};
use spirv_ir::{Id, Numeric, NumericKind, OpInfo, Type};

use super::{Decoded, Decoder, MISTYPED, Source, ensure};
use crate::alu::{self, Algebra, Operation, ScalarFn, VectorFn};
use crate::code::{Code, Map, Pure, Span};

/// Registers, and the width of the scalars in them.
pub(super) type Typed = (Span, u32);

/// The function of a core instruction that is known to have one.
pub(super) fn core_function(op: Op) -> Decoded<ScalarFn> {
    alu::core_operation(op).map(|operation| operation.1).ok_or_else(|| format!("Op{op:?}"))
}

pub(super) fn glsl_function(op: GlslStd450Op) -> Decoded<ScalarFn> {
    alu::glsl_operation(op).map(|operation| operation.1).ok_or_else(|| format!("{op:?}"))
}

impl Decoder<'_> {
    pub(super) fn arithmetic(&mut self, source: Source<'_>) -> Decoded {
        use Op::*;
        self.core_arithmetic(source)?;
        let algebra = match source.op {
            FNegate => Algebra::Negation,
            FAdd | FSub => Algebra::Sum,
            FMul | VectorTimesScalar | MatrixTimesScalar => Algebra::Product,
            FDiv => Algebra::Quotient,
            op if op.is_within(FOrdEqual, FUnordGreaterThanEqual) => Algebra::Comparison,
            _ => return Ok(()),
        };
        self.allow_regrouping(source, algebra);
        Ok(())
    }

    fn is_precise(&self, source: Source<'_>) -> bool {
        self.module.has_decoration(source.id, Decoration::NoContraction)
    }

    /// Marks the function that was just emitted, unless its instruction forbids that.
    fn allow_regrouping(&mut self, source: Source<'_>, algebra: Algebra) {
        if !self.is_precise(source)
            && let Some(Code::Pure(Pure::Map(map))) =
                self.program.code.last_mut().map(|instr| &mut instr.code)
        {
            map.algebra = Some(algebra);
        }
    }

    fn core_arithmetic(&mut self, source: Source<'_>) -> Decoded {
        use Op::*;
        let first = source.operand(0);
        let second = source.operand(1);
        match source.op {
            Bitcast => self.repack(source),
            ConvertPtrToU | ConvertUToPtr => self.map(
                core_function(UConvert)?,
                &[self.bit_pattern(first)?],
                self.bit_pattern(source.id)?,
            ),
            op if op.is_within(SDot, SUDotAccSat) => self.integer_dot(source),
            Any => self.vector(alu::ANY, source),
            All => self.vector(alu::ALL, source),
            PtrEqual | PtrNotEqual => {
                let op = if source.op == PtrEqual { IEqual } else { INotEqual };
                let operands = [(self.value(first)?, 64), (self.value(second)?, 64)];
                self.map(core_function(op)?, &operands, self.typed(source.id)?)
            }
            VectorTimesScalar | MatrixTimesScalar => {
                let operands = [self.typed(first)?, self.typed(second)?];
                self.map(core_function(FMul)?, &operands, self.typed(source.id)?)
            }
            Dot | VectorTimesMatrix | MatrixTimesVector | MatrixTimesMatrix | OuterProduct => {
                self.product(source)
            }
            IAddCarry | ISubBorrow | UMulExtended | SMulExtended => {
                let halves = alu::extended_halves(source.op).ok_or(MISTYPED)?;
                self.pair(halves, &[self.typed(first)?, self.typed(second)?], source)
            }
            op => match alu::core_operation(op) {
                Some(operation) => {
                    self.check_operation(source).and(self.componentwise(operation, source))
                }
                None => source.unsupported(),
            },
        }
    }

    pub(super) fn glsl(&mut self, op: GlslStd450Op, source: Source<'_>) -> Decoded {
        use GlslStd450Op::*;
        match op {
            Modf | ModfStruct | Frexp | FrexpStruct => self.split_float(op, source),
            PackDouble2x32 | UnpackDouble2x32 => self.repack(source),
            // With one sample in the middle of a fully covered pixel, these are plain loads.
            InterpolateAtCentroid | InterpolateAtSample => {
                self.load(source.operand(0), self.value(source.id)?)
            }
            _ => match (alu::glsl_operation(op), alu::vector_function(op)) {
                (Some(operation), _) => {
                    self.componentwise(operation, source)?;
                    match op {
                        Fma => self.allow_regrouping(source, Algebra::ProductAndSum),
                        FMix => self.allow_regrouping(source, Algebra::Mix),
                        Fract => self.allow_regrouping(source, Algebra::Fraction),
                        _ => {}
                    }
                    Ok(())
                }
                (_, Some((signature, function))) => {
                    ensure(self.fits_vector(signature, source), MISTYPED)?;
                    self.vector(function, source)
                }
                _ => Err(format!("the GLSL.std.450 instruction {op:?}")),
            },
        }
    }

    /// The shape of a scalar or vector type, or of the columns of a matrix type.
    pub(super) fn components(&self, ty: Id) -> Option<Numeric> {
        match self.module.ty(ty) {
            Type::Matrix(column, _) => self.module.numeric(column),
            _ => self.module.numeric(ty),
        }
    }

    /// A scalar, vector or matrix value.
    pub(super) fn typed(&self, id: Id) -> Decoded<Typed> {
        Ok((self.value(id)?, self.components(self.type_of(id)).ok_or(MISTYPED)?.width))
    }

    /// The same, or an address.
    fn bit_pattern(&self, id: Id) -> Decoded<Typed> {
        match self.module.value_pointer(id) {
            Some((StorageClass::PhysicalStorageBuffer, _)) => Ok((self.value(id)?, 64)),
            _ => self.typed(id),
        }
    }

    /// Applies a function to each component. An operand with one scalar serves for all.
    pub(super) fn map(&mut self, function: ScalarFn, operands: &[Typed], result: Typed) -> Decoded {
        let (first, last) = operands.first().zip(operands.last()).ok_or(MISTYPED)?;
        ensure(operands.iter().all(|(span, _)| [1, result.0.len].contains(&span.len)), MISTYPED)?;
        let spans: [Span; 4] = std::array::from_fn(|index| operands.get(index).unwrap_or(first).0);
        let map = Map {
            function,
            operands: spans.map(|span| span.start),
            strides: spans.map(|span| (span.len > 1).into()),
            widths: [first.1, last.1, result.1].map(|width| width as u8),
            algebra: None,
        };
        self.emit_pure(Pure::Map(map), result.0);
        Ok(())
    }

    fn componentwise(&mut self, (signature, function): Operation, source: Source<'_>) -> Decoded {
        let (result, result_type) = self.numeric(source.id)?;
        ensure(source.operands.len() + 2 == signature.len(), MISTYPED)?;
        let letters = signature.bytes().filter(|&letter| letter != b'>');
        let mut operands = smallvec::SmallVec::<[Typed; 5]>::new();
        for (letter, &id) in letters.zip(source.operands.iter().chain([&source.id])) {
            let (span, ty) = self.numeric(id)?;
            let kind = match letter.to_ascii_lowercase() {
                b'b' => NumericKind::Bool,
                b'i' => NumericKind::Int,
                _ => NumericKind::Float,
            };
            let len = if letter.is_ascii_uppercase() { 1 } else { result.len };
            let is_free = letter != b'f' || id == source.id;
            let has_width = is_free || operands.first().is_none_or(|first| first.1 == ty.width);
            ensure(ty.kind == kind && span.len == len && has_width, MISTYPED)?;
            operands.push((span, ty.width));
        }
        operands.pop();
        self.map(function, &operands, (result, result_type.width))
    }

    /// Emits the checks for operands on which an instruction has undefined behaviour.
    fn check_operation(&mut self, source: Source<'_>) -> Decoded {
        let typed = |decoder: &Self| -> Decoded<Vec<Typed>> {
            source.operands.iter().map(|&operand| decoder.typed(operand)).collect()
        };
        if matches!(source.op, Op::UDiv | Op::UMod | Op::SDiv | Op::SRem | Op::SMod) {
            let [(a, width), (b, _)] = typed(self)?[..] else { return Err(MISTYPED.into()) };
            let signed = !matches!(source.op, Op::UDiv | Op::UMod);
            self.emit_pure(
                Pure::CheckDivision { operands: [a, b], width, signed },
                Span::default(),
            );
        }
        for decorated in self.module.decorations(source.id) {
            let signed = match decorated.kind {
                Decoration::NoSignedWrap => true,
                Decoration::NoUnsignedWrap => false,
                Decoration::FPRoundingMode
                    if decorated.operands != [FPRoundingMode::RTE as u32] =>
                {
                    return Err("rounding other than to the nearest".into());
                }
                _ => continue,
            };
            let Some(test) = alu::wrap_test(source.op, signed) else { continue };
            let wrapped = self.allocate(self.value(source.id)?.len)?;
            self.map(test, &typed(self)?, (wrapped, 1))?;
            self.emit_pure(Pure::CheckWrap(wrapped), Span::default());
        }
        Ok(())
    }

    fn repack(&mut self, source: Source<'_>) -> Decoded {
        let (result, to) = self.bit_pattern(source.id)?;
        let (operand, from) = self.bit_pattern(source.operand(0))?;
        ensure(result.len * to == operand.len * from && to.min(from) > 1, MISTYPED)?;
        let source = operand.start;
        let pure = if from == to { Pure::Copy(source) } else { Pure::Repack { source, from, to } };
        self.emit_pure(pure, result);
        Ok(())
    }

    fn product(&mut self, source: Source<'_>) -> Decoded {
        let (result, width) = self.typed(source.id)?;
        let a = self.typed(source.operand(0))?.0;
        let b = self.typed(source.operand(1))?.0;
        let inner = match source.op {
            Op::OuterProduct => 1,
            _ => self.count(self.type_of(source.operand(0))).max(1),
        };
        let rows = a.len / inner;
        let columns = b.len / inner;
        ensure(u64::from(rows) * u64::from(columns) == result.len.into(), MISTYPED)?;
        self.emit_pure(
            Pure::Product {
                operands: [a.start, b.start],
                rows,
                inner,
                width,
                is_precise: self.is_precise(source),
            },
            result,
        );
        Ok(())
    }

    /// Fills the two members of a struct, each with one function of the operands.
    fn pair(
        &mut self,
        functions: [ScalarFn; 2],
        operands: &[Typed],
        source: Source<'_>,
    ) -> Decoded {
        let result = self.value(source.id)?;
        let Type::Struct(members @ [_, _]) = self.module.ty(source.ty) else {
            return Err(MISTYPED.into());
        };
        let mut offset = 0;
        for (function, &member) in functions.into_iter().zip(members) {
            let ty = self.module.numeric(member).ok_or(MISTYPED)?;
            self.map(function, operands, (result.part(offset, ty.count), ty.width))?;
            offset += ty.count;
        }
        Ok(())
    }

    fn split_float(&mut self, op: GlslStd450Op, source: Source<'_>) -> Decoded {
        use GlslStd450Op::*;
        let functions: [ScalarFn; 2] = match op {
            Modf | ModfStruct => [glsl_function(Modf)?, glsl_function(Trunc)?],
            _ => [alu::float_significand, alu::float_exponent],
        };
        let operands = [self.typed(source.operand(0))?];
        if matches!(op, ModfStruct | FrexpStruct) {
            return self.pair(functions, &operands, source);
        }
        let (_, pointee) = self.module.value_pointer(source.operand(1)).ok_or(MISTYPED)?;
        let width = self.module.numeric(pointee).ok_or(MISTYPED)?.width;
        let second = self.allocate(self.size(pointee)?)?;
        self.map(functions[1], &operands, (second, width))?;
        self.store(source.operand(1), second)?;
        self.map(functions[0], &operands, self.typed(source.id)?)
    }

    fn vector(&mut self, function: VectorFn, source: Source<'_>) -> Decoded {
        let (result, _) = self.typed(source.id)?;
        let (_, width) = self.typed(source.operand(0))?;
        let operands = source.operands.iter().map(|&id| self.value(id)).collect::<Decoded<_>>()?;
        self.emit_pure(Pure::Vector { function, operands, width }, result);
        Ok(())
    }

    fn fits_vector(&self, signature: &str, source: Source<'_>) -> bool {
        let module = self.module;
        let first = self.type_of(source.operand(0));
        let fits = |letter: u8, ty: Id| {
            let shape = module.numeric(ty).map(|ty| (ty.kind, ty.width, ty.count));
            let is_float = matches!(shape, Some((NumericKind::Float, ..)));
            match letter {
                b'v' => ty == first && is_float,
                b'c' => ty == first && is_float && self.count(ty) == 3,
                b's' => self.components(first).is_some_and(|first| first.scalar == ty),
                b'm' => {
                    ty == first
                        && matches!(module.ty(ty), Type::Matrix(column, n) if self.count(column) == n)
                }
                b'w' => shape == Some((NumericKind::Int, 32, 1)),
                digit => shape == Some((NumericKind::Float, 32, (digit - b'0').into())),
            }
        };
        let types = source.operands.iter().map(|&id| self.type_of(id)).chain([source.ty]);
        let letters = signature.bytes().filter(|&letter| letter != b'>');
        source.operands.len() + 2 == signature.len()
            && letters.zip(types).all(|(letter, ty)| fits(letter, ty))
    }
}
