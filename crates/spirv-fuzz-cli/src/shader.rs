//! Loads the shaders that a command works on.

use std::path::{Path, PathBuf};

use anyhow::Result;
use spirv_fuzz_io::FileError;
use spirv_fuzz_passes::Donor;
use spirv_fuzz_proto::Fact;
use spirv_fuzz_transformations::State;
use spirv_interp::interface::{Inputs, InputsError, Setup};
use spirv_ir::Module;

use crate::console;

/// Where knowledge about a shader comes from.
#[derive(clap::Args)]
pub(crate) struct FactsArgs {
    /// Facts about the input [default: the .facts file beside it, if there is one]
    #[arg(long, value_name = "FILE")]
    pub facts: Option<PathBuf>,
    /// An inputs file. Its uniform values take the place of the facts
    #[arg(long, value_name = "FILE", conflicts_with = "facts")]
    pub inputs: Option<PathBuf>,
}

impl FactsArgs {
    /// The verified module with its facts.
    pub(crate) fn load(&self, input: &Path) -> Result<State> {
        Ok(self.load_and_derive(input)?.0)
    }

    /// Every step of a recorded sequence applies to the module and facts that it was made with, so
    /// one that does not usually means that others were given.
    pub(crate) fn warn_of_misfits(&self, sequence: &Path, skipped: usize) {
        if skipped == 0 {
            return;
        }
        let saved = sequence.with_extension("facts");
        let advice = if self.facts.is_none() && self.inputs.is_none() && saved.is_file() {
            format!("if it was made with --inputs, add --facts {}", saved.display())
        } else {
            "was it made with this module and these facts?".to_owned()
        };
        let steps = console::count(skipped, "step");
        console::warn(format!("{}: {steps} did not apply; {advice}", sequence.display()));
    }

    /// Also gives the facts, if they were derived from an inputs file.
    pub(crate) fn load_and_derive(&self, input: &Path) -> Result<(State, Option<Vec<Fact>>)> {
        if let Some(path) = &self.inputs {
            let (mut state, inputs) =
                (spirv_fuzz_io::read_state(input)?, spirv_fuzz_io::read_inputs(path)?);
            let setup = resolve(&inputs, path, state.module());
            let facts =
                setup.and_then(|setup| spirv_fuzz_io::add_uniform_facts(&mut state, &setup));
            return Ok((state, Some(facts.map_err(|error| FileError::new(path, error))?)));
        }
        let (state, refused) = spirv_fuzz_io::load_shader(input, self.facts.as_deref())?;
        for fact in &refused {
            console::warn(format!("Invalid fact {} ignored.", spirv_fuzz_facts::describe(fact)));
        }
        Ok((state, None))
    }
}

/// The setup for a module, with a warning for each entry of the file at `path` that it passes over.
pub(crate) fn resolve(inputs: &Inputs, path: &Path, module: &Module) -> Result<Setup, InputsError> {
    let setup = inputs.resolve(module)?;
    for entry in inputs.unused(&setup) {
        console::warn(format!("{}: the shader has no use for {entry}", path.display()));
    }
    Ok(setup)
}

/// Reads every donor, so that a bad one is an error before any fuzzing.
pub(crate) fn load_donors(paths: &[PathBuf]) -> Result<Vec<Donor>> {
    let load = |path: &PathBuf| {
        Donor::new(spirv_fuzz_io::read_module(path)?)
            .map_err(|error| FileError::unverified(path, "the donor", &error))
    };
    Ok(paths.iter().map(load).collect::<Result<_, _>>()?)
}
