//! Does an integer operation in a wider type, and narrows the result again.

use spirv_fuzz_proto::steps::WidenOperation;

use super::identity::rewritable;
use crate::prelude::*;
use crate::rules::operand::{convert, resize};

/// Whether an operation gives the same low bits if its operands are extended in this way.
fn keeps_result(op: Op, is_signed: bool) -> bool {
    use Op::*;
    match op {
        IAdd | ISub | IMul | SNegate | Not | BitwiseAnd | BitwiseOr | BitwiseXor => true,
        // Extending the sign keeps the unsigned order too.
        IEqual | INotEqual | ULessThan | ULessThanEqual | UGreaterThan | UGreaterThanEqual => true,
        UDiv | UMod => !is_signed,
        SDiv | SLessThan | SLessThanEqual | SGreaterThan | SGreaterThanEqual => is_signed,
        _ => false,
    }
}

impl Transformation for WidenOperation {
    type Plan = Inst;

    fn fresh_ids(&self) -> FreshIds {
        self.fresh_ids.into()
    }

    fn check(&self, state: &State) -> Result<Inst, Rejection> {
        let ir = &state.ir;
        let inst = rewritable(state, self.result_id)?;
        let first = ir.operand(inst, 0);
        require!(
            keeps_result(ir.op(inst), self.is_signed)
                && state.is_integer(first)
                && state.allows_width(self.width)
                && ir.value_numeric(first).is_some_and(|number| number.width < self.width),
            "the operation cannot be done in that type"
        );
        Ok(inst)
    }

    fn apply(&self, inst: Inst, edit: &mut Edit) {
        let op = edit.op(inst);
        let ty = edit.result_type(inst);
        let operands = Id::slice(edit.operands(inst)).to_vec();
        let extension = if self.is_signed { Op::SConvert } else { Op::UConvert };
        let is_comparison = op.is_within(Op::IEqual, Op::SLessThanEqual);
        edit.recompute(inst, |code, _| {
            let wide: Vec<Id> =
                operands.iter().map(|&id| resize(code, id, self.width, extension)).collect();
            let result = match wide[..] {
                [a, b] => code.binary(op, a, b),
                _ => code.unary(op, wide[0]),
            };
            if is_comparison { result } else { convert(code, result, ty) }
        });
    }
}
