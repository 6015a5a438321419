//! Builds a vector from components of two others. Each of its components is a synonym of the one
//! that it was taken from.

use smallvec::SmallVec;
use spirv_fuzz_facts::Data;
use spirv_fuzz_proto::steps::VectorShuffle;

use super::parts::{require_composite, usable_value};
use crate::prelude::*;

/// The selector of a component that has no source.
const UNDEFINED: u32 = u32::MAX;

pub(crate) struct Shuffle {
    at: Inst,
    ty: Id,
    first_lanes: u32,
}

impl Transformation for VectorShuffle {
    type Plan = Shuffle;

    fn fresh_ids(&self) -> FreshIds {
        [self.fresh_id].into()
    }

    fn check(&self, state: &State) -> Result<Shuffle, Rejection> {
        let ir = &state.ir;
        let (at, _) = state.resolve_insertion(&self.instruction_to_insert_before)?;
        let vector = |id: u32| match ir.ty(usable_value(state, id, at)?) {
            Type::Vector(scalar, lanes) => Ok((scalar, lanes)),
            _ => Err(Rejection::from("the value is not a vector")),
        };
        let (scalar, first_lanes) = vector(self.vector1)?;
        let (second_scalar, second_lanes) = vector(self.vector2)?;
        require!(scalar == second_scalar, "the values differ in type");
        require!(
            self.component
                .iter()
                .all(|&lane| lane == UNDEFINED || lane < first_lanes + second_lanes),
            "the indexes do not reach a component"
        );
        let ty = ir.vector_type(scalar, self.component.len() as u32);
        let ty = ty.ok_or("the vector type of the result is missing")?;
        require_composite(state, ty)?;
        Ok(Shuffle { at, ty, first_lanes })
    }

    fn apply(&self, Shuffle { at, ty, first_lanes }: Shuffle, edit: &mut Edit) {
        let operands: SmallVec<[u32; 8]> =
            [self.vector1, self.vector2].iter().chain(&self.component).copied().collect();
        let result = edit.value_before(at, Op::VectorShuffle, ty, self.fresh_id, &operands);
        for (position, &selector) in (0..).zip(&self.component) {
            let (source, lane) = match selector.checked_sub(first_lanes) {
                None => (Id(self.vector1), selector),
                Some(lane) => (Id(self.vector2), lane),
            };
            if selector != UNDEFINED && edit.state().is_synonymable(source) {
                edit.add_synonym(Data::new(result, &[position]), Data::new(source, &[lane]));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Case;

    fn shuffle(case: &Case, vectors: &str, component: &[u32]) -> VectorShuffle {
        let vectors = case.ids(vectors);
        VectorShuffle {
            instruction_to_insert_before: case.at("last"),
            fresh_id: 100,
            vector1: vectors[0],
            vector2: vectors[1],
            component: component.to_vec(),
        }
    }

    fn values() -> Case {
        Case::new(
            "%floats = OpConstantNull %v2float
             %entry = OpLabel
             %a = OpCompositeConstruct %v2int %int_1 %int_2
             %b = OpCompositeConstruct %v3int %int_3 %a
             %last = OpCopyObject %v2int %a
             OpReturn",
        )
    }

    #[test]
    fn defined_and_relevant_lanes_become_synonyms() {
        let case = values();
        values().applies("example", shuffle(&case, "a b", &[4, 0]));
        values().irrelevant("a").applies("gaps", shuffle(&case, "a b", &[1, UNDEFINED, 2]));
    }

    #[test]
    fn rejections() {
        let case = values();
        case.rejects(shuffle(&case, "a int_1", &[0, 1]), "the value is not a vector");
        case.rejects(shuffle(&case, "a floats", &[0, 1]), "the values differ in type");
        case.rejects(shuffle(&case, "a last", &[0, 1]), "the value is not available there");
        case.rejects(shuffle(&case, "a b", &[0, 5]), "the indexes do not reach a component");
        case.rejects(shuffle(&case, "a b", &[0; 4]), "the vector type of the result is missing");
    }
}
