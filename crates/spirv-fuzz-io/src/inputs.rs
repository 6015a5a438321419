//! Inputs files, and the facts that follow from them.

use std::path::Path;

use spirv_fuzz_proto::{Fact, FactConstantUniform, KnownFact, UniformBufferElementDescriptor};
use spirv_fuzz_transformations::State;
use spirv_interp::interface::{Inputs, InputsError, Setup, UniformScalar, uniform_scalars};

use crate::{FileError, read_toml_text};

/// An inputs file.
pub fn read_inputs(path: &Path) -> Result<Inputs, FileError> {
    Inputs::parse(&read_toml_text(path)?).map_err(|error| FileError::new(path, error))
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
