//! Lowers the precision of an instruction in a dead block.

use spirv_fuzz_proto::steps::AddRelaxedDecoration;
use spirv_ir::spirv::Decoration;

use super::decorations::require_decoratable;
use crate::prelude::*;
use crate::rules::opcodes::is_among;

impl Transformation for AddRelaxedDecoration {
    type Plan = ();

    fn check(&self, state: &State) -> Result<(), Rejection> {
        let block = require_decoratable(
            &state.ir,
            Id(self.result_id),
            Decoration::RelaxedPrecision,
            takes_relaxed_precision,
        )?;
        require!(state.is_dead(block), "the instruction is not in a dead block");
        Ok(())
    }

    fn hazards(&self, _: &(), state: &State, found: &mut Hazards) {
        let ir = &state.ir;
        let id = Id(self.result_id);
        let shape = match ir.value_ty(id) {
            Type::Matrix(column, _) => ir.numeric(column),
            _ => ir.value_numeric(id),
        };
        found.flag(
            shape.is_none_or(|shape| shape.width != 32),
            "only 32-bit numbers have a relaxed precision",
        );
    }

    fn apply(&self, (): (), edit: &mut Edit) {
        edit.decorate(Id(self.result_id), Decoration::RelaxedPrecision);
    }
}

/// Whether an opcode can be decorated `RelaxedPrecision`.
pub fn takes_relaxed_precision(op: Op) -> bool {
    use Op::*;
    is_among(
        op,
        &[
            (VectorExtractDynamic, VectorShuffle),
            (Transpose, Transpose),
            (ConvertFToU, FConvert),
            (ConvertPtrToU, SatConvertUToS),
            (SNegate, SMulExtended),
            (ShiftRightLogical, BitCount),
            (AtomicLoad, AtomicXor),
        ],
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Case;

    fn relax(case: &Case, id: &str) -> AddRelaxedDecoration {
        AddRelaxedDecoration { result_id: case.id(id) }
    }

    #[test]
    fn only_dead_32_bit_arithmetic_is_relaxed() {
        let mut case = Case::new(
            "OpCapability Float64
             %double = OpTypeFloat 64
             %entry = OpLabel
             %live = OpFAdd %float %float_1 %float_1
             OpSelectionMerge %merge None
             OpBranchConditional %false %then %merge
             %then = OpLabel
             %sum = OpFAdd %float %live %live
             %wide = OpFConvert %double %sum
             %less = OpFOrdLessThan %bool %sum %live
             OpBranch %merge
             %merge = OpLabel
             OpReturn",
        )
        .dead("then");
        case.rejects(relax(&case, "live"), "the instruction is not in a dead block");
        case.rejects(relax(&case, "less"), "the instruction cannot have that decoration");
        case.hazard(relax(&case, "wide"), "only 32-bit numbers have a relaxed precision");
        case.applies("example", relax(&case, "sum"));
        case.rejects(relax(&case, "sum"), "the id already has that decoration");
    }
}
