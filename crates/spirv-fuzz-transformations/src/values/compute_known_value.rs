//! Replaces an operand whose value is known by an expression that comes to the same. That is over
//! constants, known uniforms, and values that are learned to be constant.

use spirv_fuzz_proto::steps::ComputeKnownValue;

use super::formula::Substitute;
use crate::prelude::*;

impl Transformation for ComputeKnownValue {
    type Plan = Substitute;

    fn fresh_ids(&self) -> FreshIds {
        self.fresh_ids.into()
    }

    fn check(&self, state: &State) -> Result<Substitute, Rejection> {
        Substitute::new(state, &self.id_use_descriptor, &self.formula)
    }

    fn apply(&self, plan: Substitute, edit: &mut Edit) {
        plan.apply(edit, |code, inputs| plan.formula.emit(code, inputs));
    }
}

#[cfg(test)]
pub(super) mod tests {
    use spirv_fuzz_proto::FormulaNode;
    use spirv_smith::formula::Formula;

    use super::*;
    use crate::testing::{Case, IDS};
    use crate::values::{Input, number_of, simpler_steps, spell};

    /// `%seven` divided by 2.
    pub(in crate::values) fn three(case: &Case) -> Vec<FormulaNode> {
        let node = |name: &str, bits| FormulaNode {
            operation: name.into(),
            width: 32,
            is_signed: true,
            bits,
            ..FormulaNode::default()
        };
        vec![
            FormulaNode { value_id: case.id("seven"), ..node("value", 7) },
            node("constant", 2),
            FormulaNode { operand: vec![0, 1], ..node("SDiv", 3) },
        ]
    }

    fn compute(case: &Case, operand: usize, formula: Vec<FormulaNode>) -> ComputeKnownValue {
        ComputeKnownValue { id_use_descriptor: case.operand("r", operand), formula, fresh_ids: IDS }
    }

    #[test]
    fn a_constant_is_computed_from_a_learned_value() {
        let mut case = Case::computing("", "%r = OpIMul %int %x %int_3").learned();
        let step = compute(&case, 1, three(&case));
        assert_eq!(simpler_steps(&step.clone().into()).len(), 2);
        case.applies("example", step);
    }

    #[test]
    fn random_formulas_keep_the_result() {
        let case = Case::computing(
            "OpCapability Int64\nOpCapability Int16",
            "%f = OpConvertSToF %float %seven
             %g = OpFMul %float %f %float_3
             %s = OpConvertFToS %int %g
             %r = OpSelect %int %true %s %int_n5",
        )
        .learned();
        let inputs = [Input::Value(Id(case.id("seven")))];
        let seven = number_of(&case.state, Id(case.id("seven"))).unwrap();
        for seed in 0..24 {
            let (place, index, name) =
                [("g", 1, "float_3"), ("r", 0, "true"), ("f", 0, "seven")][seed % 3];
            let wanted = number_of(&case.state, Id(case.id(name))).unwrap();
            let formula =
                spell(&Formula::random(seed as u64, wanted, &[seven], &[16, 32, 64]), &inputs);
            let id_use_descriptor = case.operand(place, index);
            case.clone().step(ComputeKnownValue { id_use_descriptor, formula, fresh_ids: IDS });
        }
    }

    #[test]
    fn rejections() {
        let case = Case::computing("", "%r = OpIMul %int %x %int_3");
        case.rejects(compute(&case, 1, three(&case)), "an input of the formula is not known there");
        case.rejects(
            compute(&case, 0, three(&case)),
            "the operand is not known to have that value",
        );
        let mut formula = three(&case);
        formula[1].bits = 0;
        case.rejects(compute(&case, 1, formula), "the formula is ill formed or wrong");
        let wide = FormulaNode { width: 64, ..three(&case)[1].clone() };
        let formula = [wide, FormulaNode { bits: 3, ..three(&case)[1].clone() }].into();
        case.rejects(
            compute(&case, 1, formula),
            "the module does not allow integers of that width",
        );
        let member = ComputeKnownValue {
            id_use_descriptor: case.operand("out", 1),
            ..compute(&case, 1, vec![])
        };
        case.rejects(member, "the operand cannot take a computed value");
    }
}
