//! Computes an integer sum, difference or product together with its carry or high half, and keeps the low half.

use spirv_fuzz_proto::steps::ReplaceAddSubMulWithCarryingExtended;
use spirv_ir::spirv::Decoration;

use crate::prelude::*;

pub(crate) struct Extended {
    inst: Inst,
    op: Op,
    pair: Id,
}

impl Transformation for ReplaceAddSubMulWithCarryingExtended {
    type Plan = Extended;

    fn fresh_ids(&self) -> FreshIds {
        [self.struct_fresh_id].into()
    }

    fn check(&self, state: &State) -> Result<Extended, Rejection> {
        let ir = &state.ir;
        let inst = ir.def(Id(self.result_id));
        let (inst, op) = inst
            .and_then(|inst| Some((inst, extended_form(ir, inst)?)))
            .ok_or("the instruction has no extended form")?;
        let pair = ir
            .struct_type(&[ir.result_type(inst); 2])
            .ok_or("there is no struct for the two halves")?;
        Ok(Extended { inst, op, pair })
    }

    fn hazards(&self, plan: &Extended, state: &State, found: &mut Hazards) {
        found.flag(
            state.ir.has_decoration(Id(self.result_id), Decoration::NonUniform),
            "the result would lose NonUniform",
        );
        found.flag(state.ir.is_decorated(plan.pair), "the struct for the two halves is decorated");
    }

    fn apply(&self, Extended { inst, op, pair }: Extended, edit: &mut Edit) {
        let ty = edit.result_type(inst);
        let operands = [0, 1].map(|index| edit.operand(inst, index).0);
        let halves =
            edit.insert(Position::Before(inst), op, pair, Id(self.struct_fresh_id), &operands);
        edit.delete(inst);
        edit.insert(
            Position::After(halves),
            Op::CompositeExtract,
            ty,
            Id(self.result_id),
            &[self.struct_fresh_id, 0],
        );
    }
}

/// The operation that gives an instruction's result as the first member of a pair.
pub fn extended_form(ir: &Module, inst: Inst) -> Option<Op> {
    let ty = ir.result_type(inst);
    let op = match (ir.op(inst), ir.numeric(ty)?.signed) {
        (Op::IAdd, false) => Op::IAddCarry,
        (Op::ISub, false) => Op::ISubBorrow,
        (Op::IMul, false) => Op::UMulExtended,
        (Op::IMul, true) => Op::SMulExtended,
        _ => return None,
    };
    ir.id_operands(inst).all(|(_, operand)| ir.type_of(operand) == Some(ty)).then_some(op)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Case;

    fn extend(case: &Case, id: &str) -> ReplaceAddSubMulWithCarryingExtended {
        ReplaceAddSubMulWithCarryingExtended { struct_fresh_id: 100, result_id: case.id(id) }
    }

    fn sums(more: &str) -> Case {
        Case::new(&format!(
            "{more}
             %unsigned_pair = OpTypeStruct %uint %uint
             %signed_pair = OpTypeStruct %int %int
             %zero = OpConstantNull %v2uint
             %entry = OpLabel
             %sum = OpIAdd %uint %uint_1 %uint_2
             %product = OpIMul %int %int_1 %int_2
             %signed_sum = OpIAdd %int %int_1 %int_2
             %mixed = OpIMul %uint %uint_1 %int_2
             %vectors = OpISub %v2uint %zero %zero
             OpReturn"
        ))
    }

    #[test]
    fn the_low_half_is_extracted() {
        let mut case = sums("");
        case.applies("example", extend(&case, "sum"));
    }

    #[test]
    fn names_and_decorations_go() {
        let mut case = sums(
            "OpName %product \"product\"
             OpDecorate %product RelaxedPrecision",
        );
        case.applies("signed_decorated", extend(&case, "product"));
    }

    #[test]
    fn rejections() {
        let case = sums("");
        for id in ["signed_sum", "mixed", "uint_1"] {
            case.rejects(extend(&case, id), "the instruction has no extended form");
        }
        case.rejects(extend(&case, "vectors"), "there is no struct for the two halves");
    }

    #[test]
    fn hazards() {
        let case = sums(
            "; Version: 1.5
             OpCapability ShaderNonUniform
             OpDecorate %sum NonUniform
             OpMemberDecorate %signed_pair 0 RelaxedPrecision",
        );
        case.hazard(extend(&case, "sum"), "the result would lose NonUniform");
        case.hazard(extend(&case, "product"), "the struct for the two halves is decorated");
    }
}
