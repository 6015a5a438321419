//! A script that runs a shader on its inputs, and checks the result.

use spirv_interp::interface::{Image, Outputs, Slot, Tolerance};
use spirv_ir::spirv::Dim;

use super::expect;
use super::script::Script;
use super::text::{cannot, channels, name, sampler, word_buffer};
use crate::pipeline::vulkan_format;
use crate::plan::{Plan, push_constants};
use crate::shader::Descriptor;
use crate::{Error, PipelineState};

pub(super) fn script(
    plan: &Plan<'_>,
    state: &[PipelineState],
    expected: &Outputs,
    tolerance: Tolerance,
) -> Result<String, Error> {
    if plan.addressed().next().is_some() {
        return cannot("buffer addresses");
    }
    let mut run = Run { script: Script::new(&plan.pipeline, state)?, plan, expected, tolerance };
    plan.shader().descriptors.iter().try_for_each(|descriptor| run.descriptor(descriptor))?;
    run.script.add_push_constants(&push_constants(plan.shader(), plan.setup));
    let [x, y, z] = plan.setup.workgroups;
    let mut command = format!("RUN pipeline {x} {y} {z}");
    if let Some(graphics) = &plan.pipeline.graphics {
        command =
            run.script.draw(graphics, plan.vertices(), |location| plan.attribute(location))?;
        for (location, format) in plan.targets() {
            // Amber has no write masks, so channels without an output are undefined.
            let written = graphics.colours[&location].mask.as_raw().trailing_ones() as usize;
            let expected = expected.attachments.get(&location);
            run.check_image(
                &format!("attachment_{location}"),
                expected,
                written.min(format.channels()),
            )?;
        }
    }
    Ok(run.script.finish(&command))
}

struct Run<'a> {
    script: Script<'a>,
    plan: &'a Plan<'a>,
    expected: &'a Outputs,
    tolerance: Tolerance,
}

impl Run<'_> {
    fn descriptor(&mut self, descriptor: &Descriptor) -> Result<(), Error> {
        let samplers = &self.plan.setup.samplers;
        let has_image = self.plan.image_type(descriptor).is_some();
        for slot in descriptor.slots() {
            if descriptor.is_buffer() {
                self.buffer(slot);
            } else if has_image {
                self.image(descriptor, slot)?;
            }
            if descriptor.has_sampler() {
                if has_image && samplers[&slot] != samplers[&descriptor.slot(0)] {
                    return cannot("an array of images with different samplers");
                }
                self.script.declarations.push(sampler(&name("sampler", slot), samplers[&slot]));
            }
        }
        self.script.bind(descriptor);
        Ok(())
    }

    fn buffer(&mut self, slot: Slot) {
        let name = name("buffer", slot);
        self.script.declarations.push(word_buffer(
            &name,
            "uint32",
            &self.plan.setup.buffers[&slot],
        ));
        let Some((bytes, layout)) =
            self.expected.buffers.get(&slot).zip(self.plan.interface.layout(slot))
        else {
            return;
        };
        let checks = expect::buffer(&name, layout, bytes, self.tolerance);
        let floats = expect::as_floats(&name);
        if checks.iter().any(|check| check.contains(&floats)) {
            let count = bytes.len().div_ceil(4);
            self.script
                .declarations
                .push(format!("BUFFER {floats} DATA_TYPE float SIZE {count} FILL 0.0\n"));
        }
        self.script.checks.extend(checks);
    }

    fn image(&mut self, descriptor: &Descriptor, slot: Slot) -> Result<(), Error> {
        let name = name("buffer", slot);
        let image = &self.plan.setup.images[&slot];
        let format = vulkan_format(image.format);
        let [width, height, depth] = image.size;
        let is_plain =
            !self.plan.compares(descriptor) && image.levels.len() == 1 && !image.format.is_packed();
        let ty = self.plan.image_type(descriptor).filter(|ty| is_plain && !ty.arrayed);
        let declaration = match ty.map(|ty| ty.dim) {
            Some(Dim::DimBuffer) => format!("BUFFER {name} DATA_TYPE {format:?}"),
            Some(Dim::Dim1D) => format!("IMAGE {name} FORMAT {format:?} DIM_1D WIDTH {width}"),
            Some(Dim::Dim2D) => {
                format!("IMAGE {name} FORMAT {format:?} DIM_2D WIDTH {width} HEIGHT {height}")
            }
            Some(Dim::Dim3D) => format!(
                "IMAGE {name} FORMAT {format:?} DIM_3D WIDTH {width} HEIGHT {height} DEPTH {depth}"
            ),
            _ => {
                return cannot(
                    "cube maps, layers, mip levels, packed formats, shadow samplers or input attachments",
                );
            }
        };
        let texels = image
            .texels()
            .map(|(_, texel)| channels(image.format, &texel[..image.format.channels()]));
        let Some(texels) = texels.collect::<Option<Vec<String>>>() else {
            return cannot("an image that holds an infinity or a NaN");
        };
        self.script
            .declarations
            .push(format!("{declaration} DATA\n  {}\nEND\n", texels.join("\n  ")));
        self.check_image(&name, self.expected.images.get(&slot), image.format.channels())
    }

    fn check_image(
        &mut self,
        name: &str,
        expected: Option<&Image>,
        channels: usize,
    ) -> Result<(), Error> {
        match expected {
            Some(image) if image.format.is_packed() => return cannot("packed formats"),
            Some(image) => {
                self.script.checks.extend(expect::image(name, image, channels, self.tolerance))
            }
            None => {}
        }
        Ok(())
    }
}
