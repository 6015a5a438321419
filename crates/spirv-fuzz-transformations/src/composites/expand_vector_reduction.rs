//! Computes an `OpAny` or `OpAll` again, one component at a time. The result is a synonym.

use spirv_fuzz_proto::steps::ExpandVectorReduction;

use crate::prelude::*;

pub(crate) struct Reduction {
    inst: Inst,
    vector: Id,
    lanes: usize,
    combine: Op,
}

impl Transformation for ExpandVectorReduction {
    type Plan = Reduction;

    fn fresh_ids(&self) -> FreshIds {
        FreshIds::new(self.fresh_ids.iter().copied())
    }

    fn check(&self, state: &State) -> Result<Reduction, Rejection> {
        let ir = &state.ir;
        let (inst, combine) = match ir.def(Id(self.instruction_result_id)) {
            Some(inst) if ir.op(inst) == Op::Any => (inst, Op::LogicalOr),
            Some(inst) if ir.op(inst) == Op::All => (inst, Op::LogicalAnd),
            _ => return Err("the instruction is not OpAny or OpAll".into()),
        };
        let vector = ir.operand(inst, 0);
        let lanes = ir.value_numeric(vector).map_or(0, |shape| shape.count as usize);
        require!(
            lanes >= 2 && self.fresh_ids.len() == 2 * lanes - 1,
            "the number of fresh ids does not fit the vector"
        );
        Ok(Reduction { inst, vector, lanes, combine })
    }

    fn hazards(&self, plan: &Reduction, state: &State, found: &mut Hazards) {
        // Each use of an irrelevant vector can be replaced by something else.
        found.flag(
            state.is_irrelevant(plan.vector)
                && state.is_synonymable(Id(self.instruction_result_id)),
            "the outcome would depend on an irrelevant id",
        );
    }

    fn apply(&self, Reduction { inst, vector, lanes, combine }: Reduction, edit: &mut Edit) {
        let ty = edit.result_type(inst);
        let original = Id(self.instruction_result_id);
        let (components, partial_results) = self.fresh_ids.split_at(lanes);
        for (lane, &id) in (0..).zip(components) {
            edit.value_before(inst, Op::CompositeExtract, ty, id, &[vector.0, lane]);
        }
        let mut last = edit.value_before(inst, combine, ty, partial_results[0], &components[..2]);
        for (&component, &id) in components[2..].iter().zip(&partial_results[1..]) {
            last = edit.value_before(inst, combine, ty, id, &[component, last.0]);
        }
        if edit.state().is_synonymable(original) {
            edit.add_synonym(last, original);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Case;

    fn expand(case: &Case, inst: &str, count: u32) -> ExpandVectorReduction {
        ExpandVectorReduction {
            instruction_result_id: case.id(inst),
            fresh_ids: (100..100 + count).collect(),
        }
    }

    fn values() -> Case {
        Case::new(
            "%entry = OpLabel
             %flags = OpCompositeConstruct %v3bool %true %false %true
             %any = OpAny %bool %flags
             %all = OpAll %bool %flags
             OpReturn",
        )
    }

    #[test]
    fn the_last_result_is_a_synonym_unless_irrelevant() {
        let case = values();
        values().applies("example", expand(&case, "any", 5));
        values().dead("entry").applies("dead", expand(&case, "all", 5));
    }

    #[test]
    fn refusals() {
        let case = values();
        case.rejects(expand(&case, "flags", 5), "the instruction is not OpAny or OpAll");
        case.rejects(expand(&case, "any", 4), "the number of fresh ids does not fit the vector");
        values()
            .irrelevant("flags")
            .hazard(expand(&case, "any", 5), "the outcome would depend on an irrelevant id");
    }
}
