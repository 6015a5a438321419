//! Pads the coordinates of sampling instructions with components that do not matter.

use spirv_fuzz_proto::steps::AddImageSampleUnusedComponents;
use spirv_fuzz_transformations::composites::is_sampling;

use super::parts::construct;
use crate::prelude::*;

pub(super) const PASS: Pass = Pass::repeated("add_image_sample_unused_components", run)
    .recommends(&["replace_irrelevant_ids"]);

const PAD: Chance = Chance(20, 90);

fn run(fuzzer: &mut Fuzzer<'_>) {
    let samples = fuzzer.insts(PAD, is_sampling);
    fuzzer.each(samples, pad);
}

fn pad(fuzzer: &mut Fuzzer<'_>, sample: Inst) -> Option<()> {
    let ir = fuzzer.ir();
    let coordinate =
        Some(ir.operand(sample, 1)).filter(|&id| ir.is_available_before(id, sample))?;
    let shape = ir.value_numeric(coordinate).filter(|shape| shape.count < 4)?;
    let added = fuzzer.between(1..=4 - shape.count);
    let padding_type = fuzzer.vector_type(shape.scalar, added)?;
    let padding = fuzzer.zero_constant(padding_type, Irrelevant)?;
    let ty = fuzzer.vector_type(shape.scalar, shape.count + added)?;
    let longer = construct(fuzzer, sample, ty, &[coordinate, padding])?;
    fuzzer.emit(AddImageSampleUnusedComponents {
        coordinate_with_unused_components_id: longer.0,
        instruction_descriptor: fuzzer.at(sample),
    })
}
