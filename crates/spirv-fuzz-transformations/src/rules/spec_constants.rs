//! Which `OpSpecConstantOp`s have a result however the shader is specialized.

use spirv_ir::spirv::Capability::Shader;

use crate::prelude::*;

/// Whether an `OpSpecConstantOp` is defined whenever its operands are.
pub fn is_total_spec_op(ir: &Module, inst: Inst) -> bool {
    let op = Op::from_u32(ir.operand(inst, 0).0);
    op.is_some_and(|op| is_total_operation(ir, op, &ir.operands(inst)[1..]))
}

/// As [`is_total_spec_op`], for an operation whose operands fit the grammar.
pub(crate) fn is_total_operation(ir: &Module, op: Op, operands: &[u32]) -> bool {
    use Op::*;
    let width =
        |index: usize| ir.value_numeric(Id(operands[index])).map_or(64, |shape| shape.width);
    let always = |index: usize, test: &dyn Fn(u64) -> bool| {
        ir.all_constant_leaves(Id(operands[index]), |leaf| ir.int_constant(leaf).is_some_and(test))
    };
    match op {
        UDiv | UMod => always(1, &|divisor| divisor != 0),
        // Vulkan leaves these undefined for a negative operand.
        SRem | SMod if ir.has_capability(Shader) => {
            let sign = 1 << (width(0) - 1);
            always(0, &|dividend| dividend < sign)
                && always(1, &|divisor| (1..sign).contains(&divisor))
        }
        SDiv | SRem | SMod => {
            let minus_one = u64::MAX >> (64 - width(0));
            let least = 1 << (width(0) - 1);
            always(1, &|divisor| divisor != 0)
                && (always(1, &|divisor| divisor != minus_one)
                    || always(0, &|dividend| dividend != least))
        }
        ShiftLeftLogical | ShiftRightLogical | ShiftRightArithmetic => {
            always(1, &|amount| amount < width(0).into())
        }
        VectorShuffle => !operands[2..].contains(&u32::MAX),
        // Only kernels have these, and there an address may lie out of bounds.
        AccessChain | PtrAccessChain => true,
        _ => op.effects().is_empty(),
    }
}
