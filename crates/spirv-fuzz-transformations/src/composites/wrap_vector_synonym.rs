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
            let (lane, scalar) = (Data::new(Id(vector), &path), ir.operand(inst, index));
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
        let (op, operands) = (edit.op(inst), [self.vector_operand1, self.vector_operand2]);
        let vector = edit.value_before(inst, op, ty, self.fresh_id, &operands);
        edit.add_synonym(Data::new(vector, &[self.scalar_position]), Id(self.instruction_id));
    }
}
