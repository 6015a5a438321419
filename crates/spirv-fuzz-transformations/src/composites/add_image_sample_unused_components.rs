//! Gives a sampling instruction a longer coordinate. The extra components must be ignored.

use spirv_fuzz_proto::steps::AddImageSampleUnusedComponents;
use spirv_ir::spirv::Decoration;

use super::parts::usable_value;
use crate::prelude::*;

const COORDINATE: usize = 1;

/// Whether an opcode samples an image at the coordinate in its second operand.
pub fn is_sampling(op: Op) -> bool {
    let within = |first: Op, last: Op| (first as u32..=last as u32).contains(&(op as u32));
    within(Op::ImageSampleImplicitLod, Op::ImageSampleProjDrefExplicitLod)
        || within(Op::ImageSparseSampleImplicitLod, Op::ImageSparseSampleDrefExplicitLod)
        || op == Op::ImageSampleFootprintNV
}

impl Transformation for AddImageSampleUnusedComponents {
    type Plan = Inst;

    fn check(&self, state: &State) -> Result<Inst, Rejection> {
        let (ir, longer) = (&state.ir, Id(self.coordinate_with_unused_components_id));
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
