//! Inputs files, the facts that follow from them, and pictures of results.

use std::path::Path;

use spirv_fuzz_proto::{Fact, FactConstantUniform, KnownFact, UniformBufferElementDescriptor};
use spirv_fuzz_transformations::State;
use spirv_interp::interface::{Image, Inputs, InputsError, Setup, uniform_scalars};

use crate::{FileError, read_text};

/// An inputs file.
pub fn read_inputs(path: &Path) -> Result<Inputs, FileError> {
    Inputs::parse(&read_text(path)?).map_err(|error| FileError::new(path, error))
}

/// Tells a state what a setup puts in its uniform buffers, and gives the facts that it took.
/// Infinities and NaNs make no facts.
pub fn add_uniform_facts(state: &mut State, setup: &Setup) -> Result<Vec<Fact>, InputsError> {
    let facts = uniform_scalars(state.module(), setup)?.into_iter().map(|scalar| {
        let descriptor = UniformBufferElementDescriptor {
            descriptor_set: scalar.set,
            binding: scalar.binding,
            index: scalar.index,
        };
        let fact = FactConstantUniform {
            uniform_buffer_element_descriptor: Some(descriptor),
            constant_word: scalar.words,
        };
        Fact { fact: Some(KnownFact::ConstantUniformFact(fact)) }
    });
    Ok(facts.filter(|fact| state.add_fact(fact)).collect())
}

/// An image as a PNG file, with the colours of [`Image::to_rgba8`].
///
/// # Panics
///
/// If the image is empty or lacks texels, which none from a setup or a run does.
pub fn encode_png(image: &Image) -> Vec<u8> {
    let (([width, height], pixels), mut bytes) = (image.to_rgba8(), Vec::new());
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Rgba);
    let written = encoder.write_header().and_then(|mut writer| writer.write_image_data(&pixels));
    written.expect("the pixels fit the size, and memory can be written");
    bytes
}
