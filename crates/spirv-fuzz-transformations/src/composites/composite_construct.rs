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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Case;

    fn construct(case: &Case, ty: &str, components: &str) -> CompositeConstruct {
        CompositeConstruct {
            composite_type_id: case.id(ty),
            component: case.ids(components),
            instruction_to_insert_before: case.at("entry/Return"),
            fresh_id: 100,
        }
    }

    fn values() -> Case {
        Case::new(
            "OpMemberDecorate %relaxed 0 RelaxedPrecision
             ; needs %v4int
             %length = OpSpecConstant %int 1
             %unsized = OpTypeArray %int %length
             %relaxed = OpTypeStruct %int
             %inner = OpTypeStruct %int
             %twin = OpTypeStruct %int
             %outer = OpTypeStruct %inner %int
             %pointers = OpTypeStruct %ptr_Function_int
             %sampler = OpTypeSampler
             %samplers = OpTypeArray %sampler %int_1
             %global = OpVariable %ptr_UniformConstant_sampler UniformConstant
             %first = OpConstantNull %inner
             %second = OpConstantNull %twin
             %entry = OpLabel
             %var = OpVariable %ptr_Function_int Function
             %pair = OpCompositeConstruct %v2int %int_1 %int_2
             %loaded = OpLoad %sampler %global
             OpReturn",
        )
    }

    #[test]
    fn components_become_synonyms_unless_irrelevant() {
        let case = values();
        case.clone().applies("example", construct(&case, "v2int", "int_2 int_1"));
        case.clone().applies("nested", construct(&case, "outer", "first int_2"));
        values()
            .irrelevant("int_1")
            .applies("spliced", construct(&case, "v4int", "int_1 pair int_2"));
        values().dead("entry").applies("dead", construct(&case, "v2int", "int_2 int_1"));
    }

    #[test]
    fn refusals() {
        let case = values();
        for (ty, components) in [
            ("v2int", "pair"),
            ("v2int", "pair int_1"),
            ("v4int", "pair int_1"),
            ("outer", "second int_1"),
            ("unsized", "int_1"),
            ("unsized", ""),
        ] {
            case.rejects(construct(&case, ty, components), "the components do not fit the type");
        }
        case.rejects(construct(&case, "int", "int_1"), "the type is not a composite");
        case.rejects(construct(&case, "inner", "main"), "the id is not a value");
        case.rejects(
            construct(&case, "pointers", "var"),
            "a composite cannot hold a logical pointer",
        );
        case.hazard(construct(&case, "relaxed", "int_1"), "precision may be lost");
        case.hazard(construct(&case, "samplers", "loaded"), "an opaque value would be passed on");
    }

    #[test]
    fn a_sampled_image_stays_in_its_block() {
        let case = Case::new(
            "%image = OpTypeImage %float 2D 0 0 0 1 Unknown
            %sampler = OpTypeSampler
            %pair = OpTypeSampledImage %image
            %pairs = OpTypeArray %pair %int_1
            %i = OpUndef %image
            %s = OpUndef %sampler
            %start = OpLabel
            %both = OpSampledImage %pair %i %s
            OpBranch %entry
            %entry = OpLabel
            OpReturn",
        );
        case.rejects(
            construct(&case, "pairs", "both"),
            "a sampled image would be parted from its use",
        );
    }
}
