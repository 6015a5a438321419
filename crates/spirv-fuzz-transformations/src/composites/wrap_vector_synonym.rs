//! Repeats a scalar addition, subtraction or multiplication in one lane of a vector operation.
//! That lane is a synonym of the scalar result.

use spirv_fuzz_facts::Data;
use spirv_fuzz_proto::steps::WrapVectorSynonym;

use super::parts::usable_value;
use crate::prelude::*;

/// Whether an instruction is a scalar operation that a vector operation can repeat.
pub fn is_wrappable(state: &State, inst: Inst) -> bool {
    use Op::*;
    let ir = &state.ir;
    matches!(ir.op(inst), IAdd | ISub | IMul | FAdd | FSub | FMul)
        && matches!(ir.ty(ir.result_type(inst)), Type::Int { .. } | Type::Float { .. })
        && state.is_synonymable(ir.result(inst))
}

impl Transformation for WrapVectorSynonym {
    /// The scalar instruction, and the type of the vector one.
    type Plan = (Inst, Id);

    fn fresh_ids(&self) -> FreshIds {
        [self.fresh_id].into()
    }

    fn check(&self, state: &State) -> Result<(Inst, Id), Rejection> {
        let ir = &state.ir;
        let inst = ir.def(Id(self.instruction_id)).filter(|&inst| is_wrappable(state, inst));
        let inst = inst.ok_or("the instruction cannot be repeated on vectors")?;
        let Type::Vector(_, lanes) = ir.ty(usable_value(state, self.vector_operand1, inst)?) else {
            return Err("the value is not a vector".into());
        };
        let ty = ir.vector_type(ir.result_type(inst), lanes);
        let ty = ty.ok_or("the vector type of the result is missing")?;
        require!(self.scalar_position < lanes, "the indexes do not reach a component");
        let path = [self.scalar_position];
        for (index, vector) in [self.vector_operand1, self.vector_operand2].into_iter().enumerate()
        {
            require!(
                ir.equal_up_to_sign(usable_value(state, vector, inst)?, ty),
                "the values differ in type"
            );
            let lane = Data::new(Id(vector), &path);
            let scalar = ir.operand(inst, index);
            require!(state.facts.are_synonyms(lane, scalar.into()), "the ids are not synonyms");
        }
        Ok((inst, ty))
    }

    fn hazards(&self, _: &(Inst, Id), state: &State, found: &mut Hazards) {
        found.flag(
            [self.vector_operand1, self.vector_operand2]
                .iter()
                .any(|&id| state.is_irrelevant(Id(id))),
            "the outcome would depend on an irrelevant id",
        );
    }

    fn apply(&self, (inst, ty): (Inst, Id), edit: &mut Edit) {
        let op = edit.op(inst);
        let operands = [self.vector_operand1, self.vector_operand2];
        let vector = edit.value_before(inst, op, ty, self.fresh_id, &operands);
        edit.add_synonym(Data::new(vector, &[self.scalar_position]), Id(self.instruction_id));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Case;

    fn wrap(case: &Case, inst: &str, vectors: &str, scalar_position: u32) -> WrapVectorSynonym {
        let vectors = case.ids(vectors);
        WrapVectorSynonym {
            instruction_id: case.id(inst),
            vector_operand1: vectors[0],
            vector_operand2: vectors[1],
            fresh_id: 100,
            scalar_position,
        }
    }

    fn values() -> Case {
        Case::new(
            "%entry = OpLabel
             %a = OpCompositeConstruct %v2int %int_0 %int_1
             %b = OpCompositeConstruct %v2int %int_0 %int_2
             %floats = OpBitcast %v2float %b
             %sum = OpIAdd %int %int_1 %int_2
             %late = OpCopyObject %v2int %b
             OpReturn",
        )
        .synonym("int_1", "a 1")
        .synonym("int_2", "b 1")
    }

    #[test]
    fn one_lane_repeats_the_scalar() {
        let mut case = values();
        case.applies("example", wrap(&case, "sum", "a b", 1));
    }

    #[test]
    fn refusals() {
        let case = values().synonym("b", "floats").synonym("b", "late");
        case.rejects(
            wrap(&case, "late", "a b", 1),
            "the instruction cannot be repeated on vectors",
        );
        case.rejects(wrap(&case, "sum", "a b", 0), "the ids are not synonyms");
        case.rejects(wrap(&case, "sum", "a floats", 1), "the values differ in type");
        case.rejects(wrap(&case, "sum", "a late", 1), "the value is not available there");
        values()
            .irrelevant("a")
            .hazard(wrap(&case, "sum", "a b", 1), "the outcome would depend on an irrelevant id");
    }
}
