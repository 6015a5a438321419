//! Inputs files, the facts that follow from them, and pictures of results.

use std::path::Path;

use spirv_fuzz_proto::{Fact, FactConstantUniform, KnownFact, UniformBufferElementDescriptor};
use spirv_fuzz_transformations::State;
use spirv_interp::interface::{Image, Inputs, InputsError, Setup, UniformScalar, uniform_scalars};

use crate::{FileError, read_text};

/// An inputs file.
pub fn read_inputs(path: &Path) -> Result<Inputs, FileError> {
    Inputs::parse(&read_text(path)?).map_err(|error| FileError::new(path, error))
}

/// Tells a state what a setup puts in its uniform buffers, and gives the facts that it took.
/// Infinities and NaNs make no facts.
pub fn add_uniform_facts(state: &mut State, setup: &Setup) -> Result<Vec<Fact>, InputsError> {
    let scalars = uniform_scalars(state.module(), setup)?;
    let facts = scalars.iter().map(uniform_fact);
    Ok(facts.filter(|fact| state.add_fact(fact)).collect())
}

/// The fact that a uniform has the value that it has.
pub fn uniform_fact(scalar: &UniformScalar) -> Fact {
    let descriptor = UniformBufferElementDescriptor {
        descriptor_set: scalar.set,
        binding: scalar.binding,
        index: scalar.index.clone(),
    };
    let fact = FactConstantUniform {
        uniform_buffer_element_descriptor: Some(descriptor),
        constant_word: scalar.words.clone(),
    };
    Fact { fact: Some(KnownFact::ConstantUniformFact(fact)) }
}

/// The value that a fact gives to a uniform, if it is about that one.
pub fn value_in<'a>(fact: &'a Fact, scalar: &UniformScalar) -> Option<&'a [u32]> {
    let Some(KnownFact::ConstantUniformFact(fact)) = &fact.fact else { return None };
    let place = fact.uniform_buffer_element_descriptor.as_ref()?;
    ((place.descriptor_set, place.binding, &place.index)
        == (scalar.set, scalar.binding, &scalar.index))
        .then_some(&fact.constant_word)
}

/// An image as a PNG file, with the colours of [`Image::to_rgba8`].
///
/// # Panics
///
/// If the image is empty or lacks texels, which none from a setup or a run does.
pub fn encode_png(image: &Image) -> Vec<u8> {
    let (size, pixels) = image.to_rgba8();
    png(size, &pixels)
}

/// RGBA pixels as a PNG file.
///
/// # Panics
///
/// If there are none, or they do not fit the size.
pub fn png([width, height]: [u32; 2], pixels: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Rgba);
    let written = encoder.write_header().and_then(|mut writer| writer.write_image_data(pixels));
    written.expect("the pixels fit the size, and memory can be written");
    bytes
}
