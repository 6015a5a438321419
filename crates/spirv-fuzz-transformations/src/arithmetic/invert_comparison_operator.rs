//! Rewrites a comparison as the negation of its opposite.

use spirv_fuzz_proto::steps::InvertComparisonOperator;
use spirv_ir::spirv::Decoration;

use crate::prelude::*;

/// The opposite of an ordered comparison is unordered, so that NaN gives the opposite answer too.
const OPPOSITES: [(Op, Op); 11] = [
    (Op::IEqual, Op::INotEqual),
    (Op::SLessThan, Op::SGreaterThanEqual),
    (Op::SGreaterThan, Op::SLessThanEqual),
    (Op::ULessThan, Op::UGreaterThanEqual),
    (Op::UGreaterThan, Op::ULessThanEqual),
    (Op::FOrdEqual, Op::FUnordNotEqual),
    (Op::FOrdNotEqual, Op::FUnordEqual),
    (Op::FOrdLessThan, Op::FUnordGreaterThanEqual),
    (Op::FOrdLessThanEqual, Op::FUnordGreaterThan),
    (Op::FOrdGreaterThan, Op::FUnordLessThanEqual),
    (Op::FOrdGreaterThanEqual, Op::FUnordLessThan),
];

/// The comparison that holds exactly when this one does not.
pub fn opposite_comparison(op: Op) -> Option<Op> {
    OPPOSITES.iter().find_map(|&(a, b)| if op == a { Some(b) } else { (op == b).then_some(a) })
}

pub(crate) struct Comparison {
    inst: Inst,
    opposite: Op,
}

impl Transformation for InvertComparisonOperator {
    type Plan = Comparison;

    fn fresh_ids(&self) -> FreshIds {
        [self.fresh_id].into()
    }

    fn check(&self, state: &State) -> Result<Comparison, Rejection> {
        let inst = state.ir.def(Id(self.operator_id));
        let plan = inst.and_then(|inst| {
            Some(Comparison { inst, opposite: opposite_comparison(state.ir.op(inst))? })
        });
        Ok(plan.ok_or("the instruction is not a comparison")?)
    }

    fn hazards(&self, _: &Comparison, state: &State, found: &mut Hazards) {
        found.flag(
            state.ir.has_decoration(Id(self.operator_id), Decoration::FPFastMathMode),
            "the comparison would lose its fast-math mode",
        );
    }

    fn apply(&self, Comparison { inst, opposite }: Comparison, edit: &mut Edit) {
        let ty = edit.result_type(inst);
        let operands = [0, 1].map(|index| edit.operand(inst, index).0);
        edit.set_result(inst, Id(self.fresh_id));
        edit.rewrite(inst, opposite, &operands);
        edit.insert(
            Position::After(inst),
            Op::LogicalNot,
            ty,
            Id(self.operator_id),
            &[self.fresh_id],
        );
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Case;

    fn invert(case: &Case, id: &str) -> InvertComparisonOperator {
        InvertComparisonOperator { operator_id: case.id(id), fresh_id: 100 }
    }

    #[test]
    fn the_id_goes_to_the_negation() {
        let mut case = Case::new(
            "OpCapability FloatControls2
             OpExtension \"SPV_KHR_float_controls2\"
             OpDecorate %fast FPFastMathMode NotInf
             %entry = OpLabel
             %less = OpFOrdLessThan %bool %float_1 %float_2
             %fast = OpFOrdEqual %bool %float_1 %float_2
             OpReturn",
        );
        case.rejects(invert(&case, "float_1"), "the instruction is not a comparison");
        case.hazard(invert(&case, "fast"), "the comparison would lose its fast-math mode");
        case.applies("example", invert(&case, "less"));
    }

    #[test]
    fn every_comparison_has_an_opposite_that_leads_back() {
        for op in (Op::IEqual as u32..=Op::FUnordGreaterThanEqual as u32).filter_map(Op::from_u32) {
            assert_eq!(opposite_comparison(op).and_then(opposite_comparison), Some(op));
        }
    }
}
