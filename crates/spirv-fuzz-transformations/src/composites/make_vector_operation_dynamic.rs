//! Turns an extraction from a vector, or an insertion into one, into the form that takes its index
//! as a value. Other transformations can then disguise that index.

use smallvec::SmallVec;
use spirv_fuzz_proto::steps::MakeVectorOperationDynamic;

use super::parts::usable_value;
use crate::prelude::*;

/// The index of an `OpCompositeExtract` or `OpCompositeInsert`, if it works on a vector.
pub fn literal_lane(ir: &Module, inst: Inst) -> Option<u32> {
    match (ir.op(inst), ir.operands(inst)) {
        (Op::CompositeExtract, &[vector, lane]) | (Op::CompositeInsert, &[_, vector, lane]) => {
            matches!(ir.value_ty(Id(vector)), Type::Vector(..)).then_some(lane)
        }
        _ => None,
    }
}

impl Transformation for MakeVectorOperationDynamic {
    /// The instruction and its index.
    type Plan = (Inst, u32);

    fn check(&self, state: &State) -> Result<(Inst, u32), Rejection> {
        let ir = &state.ir;
        let found = ir.def(Id(self.instruction_result_id));
        let found = found.and_then(|inst| Some((inst, literal_lane(ir, inst)?)));
        let (inst, lane) = found.ok_or("the instruction does not index a vector")?;
        let index_type = usable_value(state, self.constant_index_id, inst)?;
        require!(matches!(ir.ty(index_type), Type::Int { .. }), "the index is not an integer");
        require!(!state.is_storage_only(index_type), "the type is only for storage");
        Ok((inst, lane))
    }

    fn hazards(&self, &(_, lane): &(Inst, u32), state: &State, found: &mut Hazards) {
        let index = Id(self.constant_index_id);
        found.flag(
            state.ir.int_constant(index) != Some(lane.into()) || state.is_irrelevant(index),
            "the index may have another value",
        );
    }

    fn apply(&self, (inst, _): (Inst, u32), edit: &mut Edit) {
        let [first, second] = [0, 1].map(|index| edit.operand(inst, index).0);
        let (op, mut operands) = match edit.op(inst) {
            Op::CompositeExtract => (Op::VectorExtractDynamic, SmallVec::from_slice(&[first])),
            _ => (Op::VectorInsertDynamic, SmallVec::<[u32; 3]>::from_slice(&[second, first])),
        };
        operands.push(self.constant_index_id);
        edit.rewrite(inst, op, &operands);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Case;

    fn dynamic(case: &Case, inst: &str, index: &str) -> MakeVectorOperationDynamic {
        MakeVectorOperationDynamic {
            instruction_result_id: case.id(inst),
            constant_index_id: case.id(index),
        }
    }

    fn values() -> Case {
        Case::new(
            "%entry = OpLabel
             %pair = OpCompositeConstruct %v2int %int_1 %int_2
             %read = OpCompositeExtract %int %pair 1
             %written = OpCompositeInsert %v2int %int_2 %pair 1
             OpReturn",
        )
    }

    #[test]
    fn the_literal_becomes_an_id() {
        let case = values();
        values().applies("example", dynamic(&case, "read", "int_1"));
        values().applies("insert", dynamic(&case, "written", "int_1"));
    }

    #[test]
    fn refusals() {
        let case = values();
        let reason = "the index may have another value";
        case.rejects(dynamic(&case, "pair", "int_1"), "the instruction does not index a vector");
        case.rejects(dynamic(&case, "read", "pair"), "the index is not an integer");
        case.rejects(dynamic(&case, "read", "read"), "the value is not available there");
        case.hazard(dynamic(&case, "read", "int_2"), reason);
        case.hazard(dynamic(&case, "written", "read"), reason);
        values().irrelevant("int_1").hazard(dynamic(&case, "read", "int_1"), reason);
    }
}
