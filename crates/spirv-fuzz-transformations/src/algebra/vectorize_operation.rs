//! Does an operation on scalars in every component of a vector, and takes one of those.

use spirv_fuzz_proto::steps::VectorizeOperation;

use super::scalarize_operation::{component_wise, flag_irrelevant_operands};
use crate::prelude::*;

impl Transformation for VectorizeOperation {
    type Plan = Inst;

    fn fresh_ids(&self) -> FreshIds {
        self.fresh_ids.into()
    }

    fn check(&self, state: &State) -> Result<Inst, Rejection> {
        let (inst, shape) = component_wise(state, self.result_id)?;
        require!(
            shape.count == 1
                && (2..=4).contains(&self.component_count)
                && self.component < self.component_count,
            "no such vector can be made"
        );
        Ok(inst)
    }

    /// The other components must be harmless too, such as those of a divisor.
    fn hazards(&self, &inst: &Inst, state: &State, found: &mut Hazards) {
        flag_irrelevant_operands(state, inst, found);
    }

    fn apply(&self, inst: Inst, edit: &mut Edit) {
        let op = edit.op(inst);
        let ty = edit.result_type(inst);
        let operands = Id::slice(edit.operands(inst)).to_vec();
        let count = self.component_count;
        edit.recompute(inst, |code, _| {
            let splat = |&id: &Id| {
                let scalar = code.module().type_of(id).unwrap_or_default();
                let vector = code.vector_type(scalar, count);
                code.apply(Op::CompositeConstruct, vector, &vec![id; count as usize])
            };
            let vectors: Vec<Id> = operands.iter().map(splat).collect();
            let vector = code.vector_type(ty, count);
            let result = code.apply(op, vector, &vectors);
            code.extract(result, &[self.component])
        });
    }
}
