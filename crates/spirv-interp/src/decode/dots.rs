//! Integer dot products.

use spirv_ir::NumericKind;
use spirv_ir::spirv::Op;

use super::arithmetic::core_function;
use super::{Decoded, Decoder, MISTYPED, Source, ensure};
use crate::alu;
use crate::code::{Pure, Span};

impl Decoder<'_> {
    pub(super) fn integer_dot(&mut self, source: Source<'_>) -> Decoded {
        use Op::*;
        let (result, ty) = self.numeric(source.id)?;
        ensure(ty.kind == NumericKind::Int && result.len == 1, MISTYPED)?;
        let first = self.extended(source, 0, !matches!(source.op, UDot | UDotAccSat), ty.width)?;
        let second = self.extended(source, 1, matches!(source.op, SDot | SDotAccSat), ty.width)?;
        ensure(first.len == second.len, MISTYPED)?;
        let mut operands = vec![first, second];
        if matches!(source.op, SDotAccSat | UDotAccSat | SUDotAccSat) {
            operands
                .push(Span { start: self.scalar(source.operand(2), NumericKind::Int)?, len: 1 });
        }
        let function = alu::integer_dot(source.op);
        self.emit_pure(
            Pure::Vector { function, operands: operands.into(), width: ty.width },
            result,
        );
        Ok(())
    }

    /// The components of an operand at the width of the result. A scalar holds four packed bytes.
    fn extended(
        &mut self,
        source: Source<'_>,
        index: usize,
        signed: bool,
        width: u32,
    ) -> Decoded<Span> {
        let (mut value, mut from) = self.typed(source.operand(index))?;
        if value.len == 1 {
            ensure(from == 32, MISTYPED)?;
            let bytes = self.allocate(4)?;
            self.emit_pure(Pure::Repack { source: value.start, from, to: 8 }, bytes);
            value = bytes;
            from = 8;
        }
        let result = self.allocate(value.len)?;
        let convert = core_function(if signed { Op::SConvert } else { Op::UConvert })?;
        self.map(convert, &[(value, from)], (result, width))?;
        Ok(result)
    }
}
