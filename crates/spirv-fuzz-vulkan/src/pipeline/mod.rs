//! What a pipeline for a shader consists of, whether a driver or an Amber script builds it.

mod formats;
mod graphics;
pub(crate) mod numbers;
mod partners;
mod triangle;
mod writer;

use spirv_ir::Module;

use crate::outcome::Stop;
use crate::requirements::Requirements;
use crate::shader::Shader;
pub(crate) use formats::vulkan_format;
pub(crate) use graphics::{ATTRIBUTE_BYTES, Colour, DEPTH_FORMAT, Graphics};
pub(crate) use partners::{Partner, partner};
pub(crate) use triangle::{FIRST_EMPTY_VERTEX, triangle};

pub(crate) struct Pipeline<'a> {
    pub shader: Shader<'a>,
    pub requirements: Requirements,
    pub partners: Vec<Partner>,
    /// `None` for a compute or ray-tracing pipeline.
    pub graphics: Option<Graphics>,
}

impl<'a> Pipeline<'a> {
    /// The pipeline that follows from the shader alone.
    pub(crate) fn new(shader: Shader<'a>) -> Result<Pipeline<'a>, Stop> {
        let mut pipeline = Pipeline::without_partners(shader)?;
        pipeline.partners = partners::partners(&pipeline.shader)?;
        Ok(pipeline)
    }

    pub(crate) fn without_partners(shader: Shader<'a>) -> Result<Pipeline<'a>, Stop> {
        Ok(Pipeline {
            requirements: Requirements::new(&shader)?,
            partners: Vec::new(),
            graphics: shader.is_graphics().then(|| Graphics::new(&shader)).transpose()?,
            shader,
        })
    }

    /// Those of the partners, and then that of the tested shader.
    pub(crate) fn modules(&self) -> impl Iterator<Item = &Module> {
        self.partners.iter().map(|partner| &partner.module).chain([self.shader.module])
    }
}
