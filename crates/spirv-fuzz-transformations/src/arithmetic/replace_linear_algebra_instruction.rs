//! Spells out a vector or matrix operation as operations on scalars.
//!
//! The sums are rounded in one fixed order. That is among the orders a device may choose, though
//! perhaps not the one that it chooses for the original.

use spirv_fuzz_proto::steps::ReplaceLinearAlgebraInstruction;
use spirv_ir::spirv::Decoration;

use super::builder::Builder;
use super::expansion::Expansion;
use crate::prelude::*;

impl Transformation for ReplaceLinearAlgebraInstruction {
    type Plan = Expansion;

    fn fresh_ids(&self) -> FreshIds {
        FreshIds::new(self.fresh_ids.iter().copied())
    }

    fn check(&self, state: &State) -> Result<Expansion, Rejection> {
        let (inst, _) = state.resolve(&self.instruction_descriptor)?;
        let expansion = Expansion::of(&state.ir, inst)
            .ok_or("the instruction is not linear algebra on ordinary floats")?;
        require!(self.fresh_ids.len() == expansion.fresh_ids(), "the number of fresh ids is wrong");
        Ok(expansion)
    }

    fn hazards(&self, plan: &Expansion, state: &State, found: &mut Hazards) {
        let ir = &state.ir;
        let result = state.ir.result(plan.inst);
        let is_constrained = [Decoration::NoContraction, Decoration::FPFastMathMode]
            .into_iter()
            .any(|kind| ir.has_decoration(result, kind));
        found.flag(
            is_constrained && ir.op(plan.inst) != Op::Transpose,
            "the new arithmetic would lack a decoration",
        );
    }

    fn apply(&self, plan: Expansion, edit: &mut Edit) {
        let (op, operands) = plan.write(&mut Builder::new(edit, plan.inst, &self.fresh_ids));
        edit.rewrite(plan.inst, op, Id::words(&operands));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Case;

    fn expand(case: &Case, id: &str, count: u32) -> ReplaceLinearAlgebraInstruction {
        ReplaceLinearAlgebraInstruction {
            fresh_ids: (100..100 + count).collect(),
            instruction_descriptor: case.at(id),
        }
    }

    /// `%r` is the result. `%tall` has two columns of three rows, and `%wide` the reverse.
    fn computing(definition: &str) -> Case {
        Case::new(&format!(
            "%m2x3 = OpTypeMatrix %v3float 2
             %m3x2 = OpTypeMatrix %v2float 3
             %m2x2 = OpTypeMatrix %v2float 2
             %two = OpConstantNull %v2float
             %three = OpConstantNull %v3float
             %tall = OpConstantNull %m2x3
             %wide = OpConstantNull %m3x2
             %entry = OpLabel
             %r = {definition}
             OpReturn"
        ))
    }

    #[test]
    fn each_operation_has_its_expansion() {
        for (name, definition, count) in [
            ("example", "OpVectorTimesScalar %v2float %two %float_2", 4),
            ("transpose", "OpTranspose %m3x2 %tall", 15),
            ("matrix_scalar", "OpMatrixTimesScalar %m2x3 %tall %float_2", 16),
            ("vector_matrix", "OpVectorTimesMatrix %v2float %three %tall", 21),
            ("matrix_vector", "OpMatrixTimesVector %v3float %tall %two", 19),
            ("matrix_matrix", "OpMatrixTimesMatrix %m2x2 %wide %tall", 60),
            ("outer", "OpOuterProduct %m2x3 %three %two", 16),
            ("dot", "OpDot %float %three %three", 10),
        ] {
            let mut case = computing(definition);
            case.applies(name, expand(&case, "r", count));
        }
    }

    #[test]
    fn ids_must_be_distinct_and_may_descend() {
        let mut case = computing("OpTranspose %m3x2 %tall");
        let mut step = expand(&case, "r", 15);
        case.rejects(expand(&case, "r", 16), "the number of fresh ids is wrong");
        case.rejects(
            ReplaceLinearAlgebraInstruction { fresh_ids: vec![100; 15], ..step.clone() },
            "the fresh ids are not distinct",
        );
        step.fresh_ids.reverse();
        case.step(step);
        assert_eq!(case.state.ir.bound(), 115);
    }

    #[test]
    fn other_operations_stay() {
        let case = computing("OpFMul %float %float_1 %float_1");
        case.rejects(
            expand(&case, "r", 6),
            "the instruction is not linear algebra on ordinary floats",
        );
    }

    #[test]
    fn precise_arithmetic_stays_whole() {
        let case = computing(
            "OpDot %float %two %two
             OpDecorate %r NoContraction",
        );
        case.hazard(expand(&case, "r", 6), "the new arithmetic would lack a decoration");
    }
}
