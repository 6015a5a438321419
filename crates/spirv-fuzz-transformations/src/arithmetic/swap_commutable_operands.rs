//! Exchanges the two operands of a commutative operation.

use spirv_fuzz_proto::steps::SwapCommutableOperands;

use crate::prelude::*;

impl Transformation for SwapCommutableOperands {
    type Plan = Inst;

    fn check(&self, state: &State) -> Result<Inst, Rejection> {
        let (inst, _) = state.resolve(&self.instruction_descriptor)?;
        require!(is_commutative(state.ir.op(inst)), "the operation is not commutative");
        Ok(inst)
    }

    fn apply(&self, inst: Inst, edit: &mut Edit) {
        let first = edit.operand(inst, 0);
        let second = edit.operand(inst, 1);
        edit.set_operand(inst, 0, second.0);
        edit.set_operand(inst, 1, first.0);
    }
}

/// Whether an operation gives the same result with its two operands exchanged.
pub fn is_commutative(op: Op) -> bool {
    use Op::*;
    matches!(op, IAdd | IMul | FAdd | FMul | Dot | IAddCarry | UMulExtended | SMulExtended)
        || matches!(op, BitwiseOr | BitwiseXor | BitwiseAnd)
        || matches!(op, LogicalOr | LogicalAnd | LogicalEqual | LogicalNotEqual)
        || matches!(op, IEqual | INotEqual | PtrEqual | PtrNotEqual | Ordered | Unordered)
        || matches!(op, FOrdEqual | FUnordEqual | FOrdNotEqual | FUnordNotEqual)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Case;

    #[test]
    fn only_commutative_operations_swap() {
        let mut case = Case::new(
            "%entry = OpLabel
             %sum = OpIAdd %int %int_1 %int_2
             %difference = OpISub %int %int_1 %int_2
             OpReturn",
        );
        case.rejects(
            SwapCommutableOperands { instruction_descriptor: case.at("difference") },
            "the operation is not commutative",
        );
        case.applies("example", SwapCommutableOperands { instruction_descriptor: case.at("sum") });
    }
}
