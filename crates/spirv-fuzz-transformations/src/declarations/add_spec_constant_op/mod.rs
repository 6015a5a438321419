//! Declares a constant that is computed from other constants when the shader is specialized.
//!
//! SPIRV-Tools validates the whole module to decide whether this applies. Here `typing.rs` holds
//! the specification's rules for each operation.

mod typing;

use spirv_fuzz_proto::steps::AddSpecConstantOp;
use spirv_ir::{MAX_OPERANDS, OperandKind};

use crate::prelude::*;

pub(crate) struct Expression {
    op: Op,
    /// The opcode, and then its operands.
    words: Vec<u32>,
}

impl Transformation for AddSpecConstantOp {
    type Plan = Expression;

    fn fresh_ids(&self) -> FreshIds {
        [self.fresh_id].into()
    }

    fn check(&self, state: &State) -> Result<Expression, Rejection> {
        let (ir, ty) = (&state.ir, Id(self.type_id));
        let op = Op::from_u32(self.opcode)
            .filter(|&op| typing::is_allowed(ir, op))
            .ok_or("a constant cannot be computed by that operation")?;
        let data = self.operand.iter().flat_map(|operand| &operand.operand_data);
        let words: Vec<u32> = [&self.opcode].into_iter().chain(data).copied().collect();
        let operands = ir
            .decode_operands(op as u16, ty, &words[1..])
            .ok()
            .filter(|_| words.len() <= MAX_OPERANDS)
            .ok_or("the operands do not fit the operation")?;
        // In each of these operations the ids come first.
        let id_count =
            operands.iter().take_while(|operand| operand.kind == OperandKind::IdRef).count();
        let (ids, literals) = words[1..].split_at(id_count);
        let ids = Id::slice(ids);
        require!(
            ids.iter()
                .enumerate()
                .all(|(index, &id)| typing::is_constant_operand(ir, op, index, id)),
            "an operand is not a constant"
        );
        require!(
            typing::fits(ir, op, ty, ids, literals).is_some(),
            "the types do not fit the operation"
        );
        require!(!state.is_storage_only(ty), "the type is only for storage");
        Ok(Expression { op, words })
    }

    fn hazards(&self, expression: &Expression, state: &State, found: &mut Hazards) {
        found.flag(
            !is_total(&state.ir, expression.op, &expression.words[1..]),
            "the constant may be undefined",
        );
    }

    fn apply(&self, expression: Expression, edit: &mut Edit) {
        edit.append_global(
            Op::SpecConstantOp,
            Id(self.type_id),
            Id(self.fresh_id),
            &expression.words,
        );
    }
}

/// Whether an operation is sure to have a result. A driver computes it even if nothing uses it,
/// and other transformations take a constant to be defined when its operands are.
fn is_total(ir: &Module, op: Op, operands: &[u32]) -> bool {
    use Op::*;
    let width =
        |index: usize| ir.value_numeric(Id(operands[index])).map_or(64, |shape| shape.width);
    let always = |index: usize, test: &dyn Fn(u64) -> bool| {
        ir.all_constant_leaves(Id(operands[index]), |leaf| ir.int_constant(leaf).is_some_and(test))
    };
    match op {
        UDiv | UMod => always(1, &|divisor| divisor != 0),
        SDiv | SRem | SMod => {
            let (minus_one, least) = (u64::MAX >> (64 - width(0)), 1 << (width(0) - 1));
            always(1, &|divisor| divisor != 0)
                && (always(1, &|divisor| divisor != minus_one)
                    || always(0, &|dividend| dividend != least))
        }
        ShiftLeftLogical | ShiftRightLogical | ShiftRightArithmetic => {
            always(1, &|amount| amount < width(0).into())
        }
        VectorShuffle => !operands[2..].contains(&u32::MAX),
        _ => op.effects().is_empty(),
    }
}
