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
