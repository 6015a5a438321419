//! A script as it is written: shaders, the pipeline, and the command that starts it.

use ash::vk::{self, DescriptorType as Kind, PrimitiveTopology as Topology};

use super::needs;
use super::text::{cannot, name, shader, word_buffer};
use crate::pipeline::{Graphics, Pipeline};
use crate::shader::{Descriptor, Stage, is_ray_tracing};
use crate::{Error, PipelineState};

pub(super) struct Script<'a> {
    pipeline: &'a Pipeline<'a>,
    /// Shaders and resources.
    pub declarations: Vec<String>,
    /// The lines inside `PIPELINE`.
    contents: Vec<String>,
    pub checks: Vec<String>,
}

impl<'a> Script<'a> {
    pub(super) fn new(
        pipeline: &'a Pipeline<'a>,
        state: &[PipelineState],
    ) -> Result<Script<'a>, Error> {
        let head = format!("#!amber\n{}\n", needs::command(pipeline));
        let needs: String =
            needs::lines(pipeline, state).into_iter().map(|line| line + "\n").collect();
        let mut script = Script {
            pipeline,
            declarations: vec![head + &needs],
            contents: Vec::new(),
            checks: Vec::new(),
        };
        script.add_shaders()?;
        let size = state.iter().rev().find_map(|state| match state {
            PipelineState::SmallSubgroups => Some("MIN"),
            PipelineState::LargeSubgroups => Some("MAX"),
            _ => None,
        });
        script
            .contents
            .extend(size.map(|size| format!("SUBGROUP tested\n    REQUIRED_SIZE {size}\n  END")));
        Ok(script)
    }

    fn add_shaders(&mut self) -> Result<(), Error> {
        let tested = &self.pipeline.shader;
        self.declarations.push(shader(stage_name(tested.stage)?, "tested", tested.module));
        for partner in &self.pipeline.partners {
            let stage = stage_name(partner.stage)?;
            self.declarations.push(shader(stage, &format!("partner_{stage}"), &partner.module));
        }
        if is_ray_tracing(tested.stage) {
            return self.add_shader_groups();
        }
        self.contents.push(self.attach_tested()?);
        for partner in &self.pipeline.partners {
            self.contents.push(format!("ATTACH partner_{}", stage_name(partner.stage)?));
        }
        Ok(())
    }

    fn attach_tested(&self) -> Result<String, Error> {
        let tested = &self.pipeline.shader;
        let name = tested.entry.point.name();
        let is_word = name.starts_with(|c: char| c.is_ascii_alphabetic())
            && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        if !is_word {
            return cannot("the name of this entry point");
        }
        let mut attach = format!("ATTACH tested ENTRY_POINT {name}");
        for given in &tested.specializations {
            if given.size != 4 {
                return cannot("a specialization that is not 32 bits wide");
            }
            attach += &format!(" SPECIALIZE {} AS uint32 {}", given.id, given.bits);
        }
        Ok(attach)
    }

    fn add_shader_groups(&mut self) -> Result<(), Error> {
        let tested = &self.pipeline.shader;
        if tested.entry.point.name() != "main" || !tested.specializations.is_empty() {
            return cannot("a ray-tracing shader that is specialized, or is not called main");
        }
        self.contents.push("SHADER_GROUP group tested".into());
        let mut first = "group";
        if tested.stage != Stage::RayGenerationKHR {
            self.contents.push("SHADER_GROUP partner_group partner_ray_generation".into());
            first = "partner_group";
        }
        self.contents.push(format!("SHADER_BINDING_TABLE table\n    {first}\n  END"));
        Ok(())
    }

    /// Binds what has been declared under the usual names.
    pub(super) fn bind(&mut self, descriptor: &Descriptor) {
        let (what, role) = match descriptor.kind {
            Kind::ACCELERATION_STRUCTURE_KHR => ("acceleration_structure", String::new()),
            Kind::SAMPLER => ("sampler", String::new()),
            Kind::UNIFORM_BUFFER => ("buffer", " AS uniform".into()),
            Kind::STORAGE_BUFFER => ("buffer", " AS storage".into()),
            Kind::COMBINED_IMAGE_SAMPLER => (
                "buffer",
                format!(
                    " AS combined_image_sampler SAMPLER {}",
                    name("sampler", descriptor.slot(0))
                ),
            ),
            other => ("buffer", format!(" AS {}", format!("{other:?}").to_lowercase())),
        };
        let names: Vec<String> = descriptor.slots().map(|slot| name(what, slot)).collect();
        self.contents.push(format!(
            "BIND {}{} {}{role} DESCRIPTOR_SET {} BINDING {}",
            what.to_uppercase(),
            if names.len() > 1 { "_ARRAY" } else { "" },
            names.join(" "),
            descriptor.set,
            descriptor.binding,
        ));
    }

    pub(super) fn add_push_constants(&mut self, bytes: &[u8]) {
        if !bytes.is_empty() {
            self.declarations.push(word_buffer("push_constants", "uint32", bytes));
            self.contents.push("BIND BUFFER push_constants AS push_constant".into());
        }
    }

    /// Adds what a graphics pipeline needs, and gives the commands that draw some vertices.
    pub(super) fn draw(
        &mut self,
        graphics: &Graphics,
        vertices: u32,
        attribute: impl Fn(u32) -> Vec<u8>,
    ) -> Result<String, Error> {
        for (index, (&location, colour)) in (0..).zip(&graphics.colours) {
            if index != location {
                return cannot("a gap between colour attachments");
            }
            self.declarations
                .push(format!("BUFFER attachment_{location} FORMAT {:?}\n", colour.format));
            self.contents
                .push(format!("BIND BUFFER attachment_{location} AS color LOCATION {location}"));
        }
        // Amber draws nothing without vertex data.
        let filler =
            graphics.attributes.is_empty().then_some((&0, &vk::Format::R32G32B32A32_SFLOAT));
        for (&location, format) in graphics.attributes.iter().chain(filler) {
            self.declarations.push(word_buffer(
                &format!("attribute_{location}"),
                "vec4<uint32>",
                &attribute(location),
            ));
            self.contents.push(format!(
                "VERTEX_DATA attribute_{location} LOCATION {location} FORMAT {format:?}"
            ));
        }
        if graphics.topology == Topology::PATCH_LIST {
            self.contents.push(format!("PATCH_CONTROL_POINTS {}", graphics.patch_size));
        }
        let [width, height] = graphics.size;
        self.contents.push(format!("FRAMEBUFFER_SIZE {width} {height}"));
        Ok(format!(
            "CLEAR pipeline\nRUN pipeline DRAW_ARRAY AS {:?} START_IDX 0 COUNT {vertices}",
            graphics.topology
        ))
    }

    pub(super) fn finish(self, run: &str) -> String {
        let kind = match self.pipeline.shader.stage {
            Stage::GLCompute => "compute",
            stage if is_ray_tracing(stage) => "raytracing",
            _ => "graphics",
        };
        let declarations = self.declarations.join("\n");
        let contents = self.contents.join("\n  ");
        let checks = self.checks.join("\n");
        let text = format!(
            "{declarations}\nPIPELINE {kind} pipeline\n  {contents}\nEND\n\n{run}\n\n{checks}"
        );
        text.trim_end().to_owned() + "\n"
    }
}

fn stage_name(stage: Stage) -> Result<&'static str, Error> {
    Ok(match stage {
        Stage::GLCompute => "compute",
        Stage::Vertex => "vertex",
        Stage::TessellationControl => "tessellation_control",
        Stage::TessellationEvaluation => "tessellation_evaluation",
        Stage::Geometry => "geometry",
        Stage::Fragment => "fragment",
        Stage::RayGenerationKHR => "ray_generation",
        Stage::IntersectionKHR => "intersection",
        Stage::AnyHitKHR => "any_hit",
        Stage::ClosestHitKHR => "closest_hit",
        Stage::MissKHR => "miss",
        Stage::CallableKHR => "callable",
        _ => return cannot("task and mesh shaders"),
    })
}
