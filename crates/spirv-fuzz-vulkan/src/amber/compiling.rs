//! A script that has a shader compiled.
//!
//! Amber creates a pipeline only to run it, and makes the layout from what is bound. So each descriptor
//! gets a placeholder, and the work is the least that Amber takes.

use ash::vk::DescriptorType as Kind;

use super::script::Script;
use super::text::{cannot, name, sampler};
use crate::pipeline::{ATTRIBUTE_BYTES, Pipeline};
use crate::shader::{Descriptor, Stage};
use crate::{Error, PipelineState};

/// The words in a uniform buffer that every device allows.
const BUFFER_WORDS: u32 = 4096;

pub(super) fn script(pipeline: &Pipeline<'_>, state: &[PipelineState]) -> Result<String, Error> {
    let mut script = Script::new(pipeline, state)?;
    for descriptor in &pipeline.shader.descriptors {
        declare_placeholders(&mut script, descriptor)?;
        script.bind(descriptor);
    }
    script.add_push_constants(&vec![0; pipeline.shader.push_constant_size]);
    let command = match &pipeline.graphics {
        Some(graphics) => script.draw(graphics, 1, |_| vec![0; ATTRIBUTE_BYTES])?,
        None if pipeline.shader.stage == Stage::GLCompute => "RUN pipeline 0 1 1".into(),
        None => "RUN pipeline RAYGEN table 0 1 1".into(),
    };
    Ok(script.finish(&format!(
        "# Only creating the pipeline matters. The resources are placeholders.\n{command}"
    )))
}

fn declare_placeholders(script: &mut Script<'_>, descriptor: &Descriptor) -> Result<(), Error> {
    for slot in descriptor.slots() {
        let buffer = name("buffer", slot);
        if descriptor.has_sampler() {
            script.declarations.push(sampler(&name("sampler", slot), Default::default()));
        }
        script.declarations.push(match descriptor.kind {
            Kind::SAMPLER => continue,
            Kind::INPUT_ATTACHMENT => return cannot("input attachments"),
            Kind::ACCELERATION_STRUCTURE_KHR if descriptor.count > 1 => {
                return cannot("an array of acceleration structures");
            }
            Kind::ACCELERATION_STRUCTURE_KHR => scene(&name("acceleration_structure", slot)),
            Kind::COMBINED_IMAGE_SAMPLER | Kind::SAMPLED_IMAGE | Kind::STORAGE_IMAGE => {
                format!(
                    "IMAGE {buffer} FORMAT R32G32B32A32_SFLOAT DIM_2D WIDTH 1 HEIGHT 1 FILL 0.0\n"
                )
            }
            _ => format!("BUFFER {buffer} DATA_TYPE uint32 SIZE {BUFFER_WORDS} FILL 0\n"),
        });
    }
    Ok(())
}

/// One triangle.
fn scene(name: &str) -> String {
    format!(
        "ACCELERATION_STRUCTURE BOTTOM_LEVEL {name}_part\n  GEOMETRY TRIANGLES\n    0.0 0.0 0.0  1.0 0.0 0.0  0.0 1.0 0.0\n  END\nEND\n\
         ACCELERATION_STRUCTURE TOP_LEVEL {name}\n  BOTTOM_LEVEL_INSTANCE {name}_part\n  END\nEND\n"
    )
}
