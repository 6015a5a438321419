//! Loads shaders for the commands that fuzz or replay them.

use std::path::Path;

use anyhow::{Context, Result};
use spirv_fuzz_transformations::State;
use spirv_ir::Module;

use crate::files;

pub fn module(path: &Path) -> Result<Module> {
    Module::from_bytes(&files::read(path)?).with_context(|| path.display().to_string())
}

/// A module with the facts beside it.
pub fn load(path: &Path) -> Result<State> {
    let mut state = State::new(module(path)?).with_context(|| path.display().to_string())?;
    let facts = path.with_extension("facts");
    if facts.exists() {
        for fact in spirv_fuzz_proto::decode_facts(&files::read(&facts)?)? {
            state.add_fact(&fact);
        }
    }
    Ok(state)
}
