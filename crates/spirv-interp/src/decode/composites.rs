//! Instructions that move scalars about without computing on them.

use spirv_ir::spirv::Op;
use spirv_ir::{Id, NumericKind};

use super::{Decoded, Decoder, MISTYPED, Source, ensure};
use crate::Scalar;
use crate::code::{Pure, Span};

impl Decoder<'_> {
    /// Any instruction from registers to registers, but for extended ones.
    pub(super) fn computation(&mut self, source: Source<'_>) -> Decoded {
        use Op::*;
        let first = source.operand(0);
        let pieces = match source.op {
            Undef => {
                self.emit_pure(Pure::Fill(Scalar::undefined(self.site)), self.value(source.id)?);
                return Ok(());
            }
            CopyObject | CopyLogical | ExpectKHR => {
                self.inherit_layout(source.id, first);
                vec![self.value(first)?]
            }
            CompositeConstruct | ConstantComposite | SpecConstantComposite => {
                source.operands.iter().try_for_each(|&part| self.check_escape(part))?;
                source.operands.iter().map(|&part| self.value(part)).collect::<Decoded<_>>()?
            }
            CompositeConstructReplicateEXT
            | ConstantCompositeReplicateEXT
            | SpecConstantCompositeReplicateEXT => {
                let whole = self.value(source.id)?;
                let part = self.value(first)?;
                vec![part; whole.len.checked_div(part.len).unwrap_or(0) as usize]
            }
            CompositeExtract => {
                let part = self.part(first, source.skip(1).operands)?;
                vec![self.value(first)?.part(part.start, part.len)]
            }
            CompositeInsert => {
                self.check_escape(first)?;
                let whole = self.value(source.operand(1))?;
                let part = self.part(source.operand(1), source.skip(2).operands)?;
                let end = part.start + part.len;
                vec![
                    whole.part(0, part.start),
                    self.value(first)?,
                    whole.part(end, whole.len - end),
                ]
            }
            VectorShuffle => self.shuffle(source)?,
            Transpose => {
                let matrix = self.value(first)?;
                let columns = self.count(self.type_of(first));
                let rows = matrix.len.checked_div(columns).ok_or(MISTYPED)?;
                let element = |index| matrix.part(index % columns * rows + index / columns, 1);
                (0..matrix.len).map(element).collect()
            }
            Select => return self.select(source),
            VectorExtractDynamic | VectorInsertDynamic => return self.dynamic_component(source),
            _ => return self.arithmetic(source),
        };
        self.gather(pieces, self.value(source.id)?)
    }

    pub(super) fn gather(&mut self, mut pieces: Vec<Span>, result: Span) -> Decoded {
        let total: u64 = pieces.iter().map(|piece| u64::from(piece.len)).sum();
        ensure(total == result.len.into(), MISTYPED)?;
        pieces.retain(|piece| piece.len > 0);
        pieces.dedup_by(|next, piece| {
            let follows = piece.start + piece.len == next.start;
            piece.len += if follows { next.len } else { 0 };
            follows
        });
        let pure = match pieces[..] {
            [only] => Pure::Copy(only.start),
            _ => Pure::Gather(pieces.into()),
        };
        self.emit_pure(pure, result);
        Ok(())
    }

    fn part(&self, whole: Id, indexes: &[Id]) -> Decoded<Span> {
        self.value(whole)?;
        let part = self.program.sizes.part(self.module, self.type_of(whole), Id::words(indexes));
        part.ok_or_else(|| "a literal index beyond the specialized length".into())
    }

    fn shuffle(&mut self, source: Source<'_>) -> Decoded<Vec<Span>> {
        let a = self.value(source.operand(0))?;
        let b = self.value(source.operand(1))?;
        let mut pieces = Vec::new();
        for &Id(index) in source.skip(2).operands {
            pieces.push(if index < a.len {
                a.part(index, 1)
            } else if index - a.len < b.len {
                b.part(index - a.len, 1)
            } else {
                let hole = self.allocate(1)?;
                self.emit_pure(Pure::Fill(Scalar::undefined(self.site)), hole);
                hole
            });
        }
        Ok(pieces)
    }

    fn select(&mut self, source: Source<'_>) -> Decoded {
        let result = self.value(source.id)?;
        let (condition, _) = self.numeric(source.operand(0))?;
        source.operands.iter().try_for_each(|&operand| self.check_escape(operand))?;
        let a = self.value(source.operand(1))?;
        let b = self.value(source.operand(2))?;
        let fits = [a.len, b.len] == [result.len; 2] && [1, result.len].contains(&condition.len);
        ensure(fits, MISTYPED)?;
        self.emit_pure(Pure::Select(condition, [a.start, b.start]), result);
        Ok(())
    }

    fn dynamic_component(&mut self, source: Source<'_>) -> Decoded {
        let result = self.value(source.id)?;
        let vector = self.value(source.operand(0))?;
        let last = source.operands.last().copied().unwrap_or_default();
        let index = self.scalar(last, NumericKind::Int)?;
        let (pure, len) = if source.op == Op::VectorExtractDynamic {
            (Pure::Extract { vector, index }, 1)
        } else {
            let component = self.numeric(source.operand(1))?.0.start;
            (Pure::Insert { vector: vector.start, component, index }, vector.len)
        };
        ensure(result.len == len, MISTYPED)?;
        self.emit_pure(pure, result);
        Ok(())
    }
}
