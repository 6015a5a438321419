//! Reads a component of a composite into a new id, which is a synonym of that component.

use smallvec::SmallVec;
use spirv_fuzz_facts::Data;
use spirv_fuzz_proto::steps::CompositeExtract;

use super::parts::{available_part, flag_parts};
use crate::prelude::*;

pub(crate) struct Extraction {
    at: Inst,
    whole_type: Id,
    part_type: Id,
}

impl Transformation for CompositeExtract {
    type Plan = Extraction;

    fn fresh_ids(&self) -> FreshIds {
        [self.fresh_id].into()
    }

    fn check(&self, state: &State) -> Result<Extraction, Rejection> {
        let (at, _) = state.resolve_insertion(&self.instruction_to_insert_before)?;
        let (whole_type, part_type) = available_part(state, self.composite_id, &self.index, at)?;
        Ok(Extraction { at, whole_type, part_type })
    }

    fn hazards(&self, plan: &Extraction, state: &State, found: &mut Hazards) {
        flag_parts(state, plan.whole_type, plan.at, found);
    }

    fn apply(&self, Extraction { at, part_type, .. }: Extraction, edit: &mut Edit) {
        let whole = Id(self.composite_id);
        let operands: SmallVec<[u32; 8]> = [whole.0].iter().chain(&self.index).copied().collect();
        let part = edit.value_before(at, Op::CompositeExtract, part_type, self.fresh_id, &operands);
        if edit.state().is_synonymable(whole) {
            edit.add_synonym(Data::new(whole, &self.index), part);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Case;

    fn extract(case: &Case, composite: &str, index: &[u32]) -> CompositeExtract {
        CompositeExtract {
            instruction_to_insert_before: case.at("entry/Return"),
            fresh_id: 100,
            composite_id: case.id(composite),
            index: index.to_vec(),
        }
    }

    fn values() -> Case {
        Case::new(
            "OpCapability StorageBuffer16BitAccess
             %short = OpTypeInt 16 1
             %row = OpTypeArray %v2int %int_2
             %length = OpSpecConstant %int 2
             %unsized = OpTypeArray %int %length
             %unknown = OpUndef %unsized
             %entry = OpLabel
             %pair = OpCompositeConstruct %v2int %int_1 %int_2
             %pairs = OpCompositeConstruct %row %pair %pair
             %narrow = OpSConvert %v2short %pair
             OpReturn",
        )
    }

    #[test]
    fn the_result_is_a_synonym_unless_the_composite_is_irrelevant() {
        let case = values();
        case.clone().applies("example", extract(&case, "pairs", &[1, 0]));
        values().irrelevant("pair").applies("irrelevant", extract(&case, "pair", &[1]));
    }

    #[test]
    fn rejections() {
        let case = values();
        for (composite, index) in
            [("pair", &[][..]), ("pair", &[2]), ("pair", &[0, 0]), ("unknown", &[0])]
        {
            case.rejects(extract(&case, composite, index), "the indexes do not reach a component");
        }
        case.rejects(extract(&case, "narrow", &[0]), "the type is only for storage");
    }
}
