//! Builds a vector, matrix, array or struct from existing values. Each of its components is a
//! synonym of the value that it was made from.

use smallvec::SmallVec;
use spirv_fuzz_facts::Data;
use spirv_fuzz_proto::steps::CompositeConstruct;
use spirv_ir::MAX_OPERANDS;

use super::parts::{constituent, flag_parts, require_composite};
use crate::prelude::*;

/// The number of lanes, if `part` is a vector that is spliced into the vector `whole`.
fn spliced_lanes(ir: &Module, whole: Id, part: Id) -> Option<u32> {
    match (ir.ty(whole), ir.ty(part)) {
        (Type::Vector(scalar, _), Type::Vector(lane, count)) if scalar == lane => Some(count),
        _ => None,
    }
}

fn fills(ir: &Module, whole: Id, parts: &[Id]) -> bool {
    let filled = parts.iter().try_fold(0, |position, &part| {
        let single = || (ir.component_type(whole, position) == Some(part)).then_some(1);
        Some(position + spliced_lanes(ir, whole, part).or_else(single)?)
    });
    let least = match ir.ty(whole) {
        Type::Vector(..) => 2,
        Type::Struct(_) => 0,
        _ => 1,
    };
    (least..=MAX_OPERANDS).contains(&parts.len()) && filled == Some(ir.component_count(whole))
}

impl Transformation for CompositeConstruct {
    /// The place, and the types of the components.
    type Plan = (Inst, SmallVec<[Id; 8]>);

    fn fresh_ids(&self) -> FreshIds {
        [self.fresh_id].into()
    }

    fn check(&self, state: &State) -> Result<Self::Plan, Rejection> {
        let ty = Id(self.composite_type_id);
        let (at, _) = state.resolve_insertion(&self.instruction_to_insert_before)?;
        require_composite(state, ty)?;
        let types = self.component.iter().map(|&id| constituent(state, id, at));
        let types: SmallVec<[Id; 8]> = types.collect::<Result<_, _>>()?;
        require!(fills(&state.ir, ty, &types), "the components do not fit the type");
        Ok((at, types))
    }

    fn hazards(&self, &(at, _): &Self::Plan, state: &State, found: &mut Hazards) {
        flag_parts(state, Id(self.composite_type_id), at, found);
    }

    fn apply(&self, (at, types): Self::Plan, edit: &mut Edit) {
        let ty = Id(self.composite_type_id);
        let whole =
            edit.value_before(at, Op::CompositeConstruct, ty, self.fresh_id, &self.component);
        let mut position = 0;
        for (&part, part_type) in Id::slice(&self.component).iter().zip(types) {
            let lanes = spliced_lanes(edit, ty, part_type);
            match lanes {
                _ if !edit.state().is_synonymable(part) => {}
                Some(lanes) => (0..lanes).for_each(|lane| {
                    edit.add_synonym(
                        Data::new(part, &[lane]),
                        Data::new(whole, &[position + lane]),
                    );
                }),
                None => edit.add_synonym(part, Data::new(whole, &[position])),
            }
            position += lanes.unwrap_or(1);
        }
    }
}
