//! Copies a composite with one component replaced. That component is a synonym of the new value,
//! and the others of those of the original.

use smallvec::SmallVec;
use spirv_fuzz_facts::Data;
use spirv_fuzz_proto::steps::CompositeInsert;

use super::parts::{available_part, constituent, flag_parts};
use crate::prelude::*;

/// An array can have billions of elements. Those beyond this many get no facts.
const MOST_SIBLINGS: u32 = 1 << 16;

/// Equates all that lies beside the way to `path`.
fn equate_untouched(edit: &mut Edit, copy: Id, original: Id, mut ty: Id, path: &[u32]) {
    for (depth, &taken) in path.iter().enumerate() {
        let mut beside: SmallVec<[u32; 8]> = path[..=depth].into();
        for index in (0..edit.component_count(ty).min(MOST_SIBLINGS)).filter(|&i| i != taken) {
            beside[depth] = index;
            edit.add_synonym(Data::new(copy, &beside), Data::new(original, &beside));
        }
        ty = edit.indexed_type(ty, taken).unwrap_or_default();
    }
}

impl Transformation for CompositeInsert {
    /// The place, and the type of the composite.
    type Plan = (Inst, Id);

    fn fresh_ids(&self) -> FreshIds {
        [self.fresh_id].into()
    }

    fn check(&self, state: &State) -> Result<(Inst, Id), Rejection> {
        let (at, _) = state.resolve_insertion(&self.instruction_to_insert_before)?;
        let (ty, part_type) = available_part(state, self.composite_id, &self.index, at)?;
        require!(
            constituent(state, self.object_id, at)? == part_type
                && !state.ir.is_pointer_type(part_type),
            "the components do not fit the type"
        );
        Ok((at, ty))
    }

    fn hazards(&self, &(at, ty): &(Inst, Id), state: &State, found: &mut Hazards) {
        flag_parts(state, ty, at, found);
    }

    fn apply(&self, (at, ty): (Inst, Id), edit: &mut Edit) {
        let original = Id(self.composite_id);
        let object = Id(self.object_id);
        let operands: SmallVec<[u32; 8]> =
            [object.0, original.0].iter().chain(&self.index).copied().collect();
        let copy = edit.value_before(at, Op::CompositeInsert, ty, self.fresh_id, &operands);
        if edit.state().is_synonymable(original) {
            equate_untouched(edit, copy, original, ty, &self.index);
        }
        if edit.state().is_synonymable(object) {
            edit.add_synonym(object, Data::new(copy, &self.index));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Case;

    fn insert(case: &Case, object: &str, composite: &str, index: &[u32]) -> CompositeInsert {
        CompositeInsert {
            instruction_to_insert_before: case.at("entry/Return"),
            fresh_id: 100,
            composite_id: case.id(composite),
            object_id: case.id(object),
            index: index.to_vec(),
        }
    }

    fn values() -> Case {
        Case::new(
            "; needs %int_7
             %row = OpTypeArray %v2int %int_2
             %entry = OpLabel
             %pair = OpCompositeConstruct %v2int %int_1 %int_2
             %pairs = OpCompositeConstruct %row %pair %pair
             OpReturn",
        )
    }

    #[test]
    fn relevant_parts_become_synonyms() {
        let case = values();
        let nested = insert(&case, "int_7", "pairs", &[1, 0]);
        values().applies("example", insert(&case, "int_7", "pair", &[0]));
        values().irrelevant("int_7").applies("irrelevant_object", nested.clone());
        values().irrelevant("pairs").applies("irrelevant_composite", nested);
    }

    #[test]
    fn rejections() {
        let case = values();
        case.rejects(insert(&case, "pair", "pair", &[]), "the indexes do not reach a component");
        case.rejects(insert(&case, "int_7", "pairs", &[0]), "the components do not fit the type");
    }
}
