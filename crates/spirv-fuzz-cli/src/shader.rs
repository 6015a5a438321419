//! Loads the shaders that a command works on.

use std::path::{Path, PathBuf};

use anyhow::Result;
use spirv_fuzz_io::FileError;
use spirv_fuzz_passes::Donor;
use spirv_fuzz_transformations::State;

use crate::console;

/// Where knowledge about a shader comes from.
#[derive(clap::Args)]
pub struct FactsArgs {
    /// Facts about the input [default: the .facts file beside it, if there is one]
    #[arg(long, value_name = "FILE")]
    pub facts: Option<PathBuf>,
}

impl FactsArgs {
    /// The verified module with its facts.
    pub fn load(&self, input: &Path) -> Result<State> {
        let (state, refused) = spirv_fuzz_io::load_shader(input, self.facts.as_deref())?;
        for fact in &refused {
            console::warn(format!("Invalid fact {} ignored.", spirv_fuzz_facts::describe(fact)));
        }
        Ok(state)
    }
}

/// Reads every donor, so that a bad one is an error before any fuzzing.
pub fn load_donors(paths: &[PathBuf]) -> Result<Vec<Donor>> {
    let load = |path: &PathBuf| {
        Donor::new(spirv_fuzz_io::read_module(path)?)
            .map_err(|error| FileError::new(path, format!("the donor is invalid: {error}")))
    };
    Ok(paths.iter().map(load).collect::<Result<_, _>>()?)
}
