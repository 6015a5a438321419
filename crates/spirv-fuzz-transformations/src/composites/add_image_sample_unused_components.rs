//! Gives a sampling instruction a longer coordinate. The extra components must be ignored.

use spirv_fuzz_proto::steps::AddImageSampleUnusedComponents;
use spirv_ir::spirv::Decoration;

use super::parts::usable_value;
use crate::prelude::*;
use crate::rules::opcodes::is_among;

const COORDINATE: usize = 1;

/// Whether an opcode samples an image at the coordinate in its second operand.
pub fn is_sampling(op: Op) -> bool {
    use Op::*;
    let plain = (ImageSampleImplicitLod, ImageSampleProjDrefExplicitLod);
    let sparse = (ImageSparseSampleImplicitLod, ImageSparseSampleDrefExplicitLod);
    is_among(op, &[plain, sparse]) || op == ImageSampleFootprintNV
}

impl Transformation for AddImageSampleUnusedComponents {
    type Plan = Inst;

    fn check(&self, state: &State) -> Result<Inst, Rejection> {
        let ir = &state.ir;
        let longer = Id(self.coordinate_with_unused_components_id);
        let (sample, _) = state.resolve(&self.instruction_descriptor)?;
        require!(is_sampling(ir.op(sample)), "the instruction does not sample an image");
        let coordinate = ir.operand(sample, COORDINATE);
        require!(!matches!(ir.value_ty(coordinate), Type::Vector(_, 4)), "the coordinate is full");
        let construct = ir.def_with(longer, Op::CompositeConstruct);
        require!(
            construct.is_some_and(|construct| ir.operand(construct, 0) == coordinate)
                && matches!(ir.value_ty(longer), Type::Vector(..)),
            "the vector is not built from the coordinate"
        );
        usable_value(state, longer.0, sample)?;
        Ok(sample)
    }

    fn hazards(&self, &sample: &Inst, state: &State, found: &mut Hazards) {
        let longer = Id(self.coordinate_with_unused_components_id);
        if !state.is_dead_inst(sample) {
            let is_relaxed = state.ir.has_decoration(longer, Decoration::RelaxedPrecision);
            found.flag(is_relaxed, "precision may be lost");
            found.flag(state.is_irrelevant(longer), "the outcome would depend on an irrelevant id");
        }
    }

    fn apply(&self, sample: Inst, edit: &mut Edit) {
        edit.set_operand(sample, COORDINATE, self.coordinate_with_unused_components_id);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Case;

    fn pad(case: &Case, sample: &str, longer: &str) -> AddImageSampleUnusedComponents {
        AddImageSampleUnusedComponents {
            coordinate_with_unused_components_id: case.id(longer),
            instruction_descriptor: case.at(sample),
        }
    }

    fn samples() -> Case {
        Case::fragment(
            "OpDecorate %relaxed RelaxedPrecision
             %image = OpTypeImage %float 2D 0 0 0 1 Unknown
             %pair = OpTypeSampledImage %image
             %var = OpVariable %ptr_UniformConstant_pair UniformConstant
             %uv = OpConstantNull %v2float
             %entry = OpLabel
             %texture = OpLoad %pair %var
             %relaxed = OpCompositeConstruct %v3float %uv %float_0
             %shifted = OpCompositeConstruct %v3float %float_0 %uv
             %padded = OpCompositeConstruct %v3float %uv %float_0
             %texel = OpImageSampleImplicitLod %v4float %texture %uv
             %late = OpCompositeConstruct %v4float %uv %uv
             %full = OpImageSampleImplicitLod %v4float %texture %late
             OpReturn",
        )
    }

    #[test]
    fn the_coordinate_grows() {
        let mut case = samples();
        case.applies("example", pad(&case, "texel", "padded"));
    }

    #[test]
    fn refusals() {
        let case = samples();
        case.rejects(pad(&case, "late", "padded"), "the instruction does not sample an image");
        case.rejects(pad(&case, "full", "padded"), "the coordinate is full");
        case.rejects(pad(&case, "texel", "shifted"), "the vector is not built from the coordinate");
        case.rejects(pad(&case, "texel", "late"), "the value is not available there");
        case.hazard(pad(&case, "texel", "relaxed"), "precision may be lost");
        samples()
            .irrelevant("padded")
            .hazard(pad(&case, "texel", "padded"), "the outcome would depend on an irrelevant id");
    }
}
