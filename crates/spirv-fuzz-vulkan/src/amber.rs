//! Writes a run as an AmberScript, the format that Vulkan's conformance suite takes tests in.

mod expect;

use ash::vk;
use spirv_interp::interface::{
    Format, Image, Outputs, Sampler, ScalarKind, Setup, Slot, Tolerance,
};
use spirv_ir::Module;
use spirv_ir::spirv::Dim;

use crate::features::Feature;
use crate::outcome::Stop;
use crate::plan::{Descriptor, Plan, Stage, vulkan_format};
use crate::vertex::vertex_shader;
use crate::{Error, Outcome};

/// A pipeline needs a fragment shader even when only its vertex shader matters.
const EMPTY_FRAGMENT_SHADER: &str = "OpCapability Shader
    OpMemoryModel Logical GLSL450
    OpEntryPoint Fragment %main \"main\"
    OpExecutionMode %main OriginUpperLeft
    %void = OpTypeVoid
    %signature = OpTypeFunction %void
    %main = OpFunction %void None %signature
    %entry = OpLabel
    OpReturn
    OpFunctionEnd";

/// A script that runs `module` on `setup` and fails unless the result is `expected`. For a crash,
/// pass empty outputs.
///
/// # Errors
///
/// Amber has no cube maps, layers, mip levels with contents, shadow samplers or input
/// attachments; these give [`Error::Amber`]. A setup that lacks something gives [`Error::Setup`].
pub fn amber_script(
    module: &Module,
    setup: &Setup,
    expected: &Outputs,
    tolerance: Tolerance,
) -> Result<String, Error> {
    let plan = Plan::new(module, setup).map_err(|stop| match stop {
        Stop::Error(error) => error,
        Stop::Outcome(Outcome::Unsupported(what)) => Error::Amber(what),
        Stop::Outcome(other) => Error::Amber(other.to_string()),
    })?;
    let mut script = Script {
        plan: &plan,
        expected,
        tolerance,
        head: vec!["#!amber\n".into()],
        pipeline: Vec::new(),
        checks: Vec::new(),
    };
    script.requirements();
    script.shaders()?;
    plan.descriptors.iter().try_for_each(|descriptor| script.descriptor(descriptor))?;
    let push_constants = plan.push_constants();
    if !push_constants.is_empty() {
        script.head.push(word_buffer("push_constants", "uint32", &push_constants));
        script.pipeline.push("BIND BUFFER push_constants AS push_constant".into());
    }
    let (kind, run) = match (plan.stage, setup.workgroups) {
        (Stage::Compute, [x, y, z]) => ("compute", format!("RUN pipeline {x} {y} {z}")),
        _ => ("graphics", script.draw()?),
    };
    let Script { head, pipeline, checks, .. } = script;
    let [head, pipeline, checks] = [head.join("\n"), pipeline.join("\n  "), checks.join("\n")];
    Ok(format!("{head}\nPIPELINE {kind} pipeline\n  {pipeline}\nEND\n\n{run}\n\n{checks}")
        .trim_end()
        .to_owned()
        + "\n")
}

fn cannot<T>(what: &str) -> Result<T, Error> {
    Err(Error::Amber(what.into()))
}

struct Script<'a> {
    plan: &'a Plan<'a>,
    expected: &'a Outputs,
    tolerance: Tolerance,
    head: Vec<String>,
    pipeline: Vec<String>,
    checks: Vec<String>,
}

impl Script<'_> {
    fn requirements(&mut self) {
        let requirements = &self.plan.requirements;
        let extensions = requirements
            .features
            .iter()
            .map(|feature| &feature.extension)
            .chain(&requirements.extensions);
        let names = extensions.filter(|extension| !extension.name.is_empty());
        let mut lines: Vec<String> =
            names.map(|e| format!("DEVICE_EXTENSION {}", e.name.to_string_lossy())).collect();
        lines.extend(
            requirements
                .features
                .iter()
                .filter_map(feature_name)
                .map(|name| format!("DEVICE_FEATURE {name}")),
        );
        lines.sort();
        lines.dedup();
        self.head.extend(lines.into_iter().map(|line| line + "\n"));
    }

    fn shaders(&mut self) -> Result<(), Error> {
        let (plan, name) = (self.plan, &self.plan.interface.entry_point);
        let is_word = name.starts_with(|c: char| c.is_ascii_alphabetic())
            && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        if !is_word {
            return cannot("the name of this entry point");
        }
        let mut attach = format!("ATTACH tested ENTRY_POINT {name}");
        for (id, size, bits) in plan.specializations() {
            if size != 4 {
                return cannot("a specialization that is not 32 bits wide");
            }
            attach += &format!(" SPECIALIZE {id} AS uint32 {bits}");
        }
        let (stage, partner) = match plan.stage {
            Stage::Compute => ("compute", None),
            Stage::Fragment => ("fragment", Some(("vertex", vertex_shader(plan)))),
            Stage::Vertex => (
                "vertex",
                Some((
                    "fragment",
                    Module::assemble(EMPTY_FRAGMENT_SHADER).expect("it is well formed"),
                )),
            ),
        };
        self.head.push(shader(stage, "tested", plan.module));
        self.pipeline.push(attach);
        if let Some((stage, module)) = partner {
            self.head.push(shader(stage, "partner", &module));
            self.pipeline.push("ATTACH partner".into());
        }
        Ok(())
    }

    fn descriptor(&mut self, descriptor: &Descriptor) -> Result<(), Error> {
        use vk::DescriptorType as Type;
        let setup = self.plan.setup;
        let slots: Vec<Slot> = descriptor.slots().collect();
        if descriptor.has_sampler()
            && descriptor.image.is_some()
            && slots.iter().any(|slot| setup.samplers[slot] != setup.samplers[&slots[0]])
        {
            return cannot("an array of images with different samplers");
        }
        for &slot in &slots {
            if descriptor.is_buffer() {
                self.buffer(slot);
            } else if descriptor.image.is_some() {
                self.image(descriptor, slot)?;
            }
            if descriptor.has_sampler() {
                self.head.push(sampler(&name("sampler", slot), setup.samplers[&slot]));
            }
        }
        let role = match descriptor.ty {
            Type::UNIFORM_BUFFER => " AS uniform".into(),
            Type::STORAGE_BUFFER => " AS storage".into(),
            Type::SAMPLER => String::new(),
            Type::COMBINED_IMAGE_SAMPLER => {
                format!(" AS combined_image_sampler SAMPLER {}", name("sampler", slots[0]))
            }
            other => format!(" AS {}", format!("{other:?}").to_lowercase()),
        };
        let what = if descriptor.ty == Type::SAMPLER { "sampler" } else { "buffer" };
        let names: Vec<String> = slots.iter().map(|&slot| name(what, slot)).collect();
        self.pipeline.push(format!(
            "BIND {}{} {}{role} DESCRIPTOR_SET {} BINDING {}",
            what.to_uppercase(),
            if names.len() > 1 { "_ARRAY" } else { "" },
            names.join(" "),
            descriptor.set,
            descriptor.binding,
        ));
        Ok(())
    }

    fn buffer(&mut self, slot: Slot) {
        let name = name("buffer", slot);
        self.head.push(word_buffer(&name, "uint32", &self.plan.setup.buffers[&slot]));
        if let Some((bytes, layout)) =
            self.expected.buffers.get(&slot).zip(self.plan.interface.layout(slot))
        {
            self.checks.extend(expect::buffer(&name, layout, bytes, self.tolerance));
        }
    }

    fn image(&mut self, descriptor: &Descriptor, slot: Slot) -> Result<(), Error> {
        let (name, image) = (name("buffer", slot), &self.plan.setup.images[&slot]);
        let ([width, height, depth], format) = (image.size, vulkan_format(image.format));
        let plain = descriptor
            .image
            .filter(|ty| !ty.arrayed && !descriptor.compares && image.levels.len() == 1);
        let declaration = match plain.map(|ty| ty.dim) {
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
                    "cube maps, layers, mip levels, shadow samplers or input attachments",
                );
            }
        };
        let texels = image
            .texels()
            .map(|(_, texel)| channels(image.format, &texel[..image.format.channels()]));
        let Some(texels) = texels.collect::<Option<Vec<String>>>() else {
            return cannot("an image that holds an infinity or a NaN");
        };
        self.head.push(format!("{declaration} DATA\n  {}\nEND\n", texels.join("\n  ")));
        self.check_image(&name, self.expected.images.get(&slot), image.format.channels());
        Ok(())
    }

    fn check_image(&mut self, name: &str, expected: Option<&Image>, channels: usize) {
        self.checks.extend(
            expected
                .into_iter()
                .flat_map(|image| expect::image(name, image, channels, self.tolerance)),
        );
    }

    /// Adds what a graphics pipeline needs, and gives the commands that run it.
    fn draw(&mut self) -> Result<String, Error> {
        let plan = self.plan;
        for (index, (location, format)) in (0..).zip(plan.targets()) {
            if index != location {
                return cannot("a gap between colour attachments");
            }
            let name = format!("attachment_{location}");
            self.head.push(format!("BUFFER {name} FORMAT {:?}\n", vulkan_format(format)));
            self.pipeline.push(format!("BIND BUFFER {name} AS color LOCATION {location}"));
            // Amber has no write masks, so channels without an output are undefined.
            let written = plan.write_mask(location).as_raw().trailing_ones() as usize;
            self.check_image(
                &name,
                self.expected.attachments.get(&location),
                written.min(format.channels()),
            );
        }
        let mut attributes = plan.attributes();
        if attributes.is_empty() {
            // Amber draws nothing without vertex data.
            attributes.push((
                0,
                vk::Format::R32G32B32A32_SFLOAT,
                vec![0; 16 * plan.vertices() as usize],
            ));
        }
        for (location, format, bytes) in attributes {
            self.head.push(word_buffer(&format!("attribute_{location}"), "vec4<uint32>", &bytes));
            self.pipeline.push(format!(
                "VERTEX_DATA attribute_{location} LOCATION {location} FORMAT {format:?}"
            ));
        }
        let [width, height] = plan.setup.target_size.map(|extent| extent.max(1));
        self.pipeline.push(format!("FRAMEBUFFER_SIZE {width} {height}"));
        Ok(format!(
            "CLEAR pipeline\nRUN pipeline DRAW_ARRAY AS TRIANGLE_LIST START_IDX 0 COUNT {}",
            plan.vertices()
        ))
    }
}

fn name(what: &str, slot: Slot) -> String {
    format!("{what}_{}_{}_{}", slot.set, slot.binding, slot.element)
}

/// `None` for a feature that Amber has no name for.
fn feature_name(feature: &Feature) -> Option<String> {
    let group = match feature.structure.trim_start_matches("PhysicalDevice") {
        "Features2" => "",
        "VariablePointersFeatures" => "VariablePointerFeatures.",
        "ShaderFloat16Int8Features" => "Float16Int8Features.",
        "8BitStorageFeatures" => "Storage8BitFeatures.",
        "16BitStorageFeatures" => "Storage16BitFeatures.",
        "VulkanMemoryModelFeatures" => "VulkanMemoryModelFeatures.",
        _ => return None,
    };
    Some(format!("{group}{}", feature.name()))
}

fn shader(stage: &str, name: &str, module: &Module) -> String {
    let text = module.disassemble();
    // Amber ends a shader at these letters even inside a string, and would obey what follows.
    if !text.contains("END") {
        return format!(
            "SHADER {stage} {name} SPIRV-ASM TARGET_ENV spv{}\n{text}END\n",
            module.version()
        );
    }
    let bytes: Vec<String> = module.to_bytes().iter().map(|byte| format!("{byte:#04x}")).collect();
    // Amber loops for ever on white space after the last byte.
    let bytes = rows(&bytes, 16);
    format!(
        "SHADER {stage} {name} SPIRV-HEX TARGET_ENV spv{}\n{}END\n",
        module.version(),
        bytes.trim_end()
    )
}

fn sampler(name: &str, sampler: Sampler) -> String {
    let filter = if sampler.linear { "linear" } else { "nearest" };
    let edge = if sampler.clamp { "clamp_to_edge" } else { "repeat" };
    format!(
        "SAMPLER {name} MAG_FILTER {filter} MIN_FILTER {filter} ADDRESS_MODE_U {edge} ADDRESS_MODE_V {edge} ADDRESS_MODE_W {edge}\n"
    )
}

fn words(bytes: &[u8]) -> impl Iterator<Item = u32> {
    bytes.chunks(4).map(|word| word.iter().rev().fold(0, |word, &byte| word << 8 | u32::from(byte)))
}

fn word_buffer(name: &str, ty: &str, bytes: &[u8]) -> String {
    let words: Vec<String> = words(bytes).map(|word| word.to_string()).collect();
    format!("BUFFER {name} DATA_TYPE {ty} DATA\n{}END\n", rows(&words, 8))
}

fn rows(values: &[String], width: usize) -> String {
    values.chunks(width).map(|row| format!("  {}\n", row.join(" "))).collect()
}

/// Channels as Amber reads them; `None` if one is not finite, which it has no way to write.
fn channels(format: Format, texel: &[u32]) -> Option<String> {
    let channels = texel.iter().map(|&bits| match (format.kind(), f32::from_bits(bits)) {
        (ScalarKind::Float, value) if format.is_normalized() => {
            Some((value * 255.0).round().to_string())
        }
        // A float needs its point, and no exponent.
        (ScalarKind::Float, value) if value.fract() == 0.0 => Some(format!("{value:.1}")),
        (ScalarKind::Float, value) => value.is_finite().then(|| value.to_string()),
        (ScalarKind::Int, _) => Some((bits as i32).to_string()),
        _ => Some(bits.to_string()),
    });
    Some(channels.collect::<Option<Vec<String>>>()?.join(" "))
}
