//! What all modes work on, and how they write their results without losing an input.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use spirv_fuzz_io::{FileError, is_same_file, is_stream, sequence_paths};
use spirv_fuzz_proto::Step;
use spirv_fuzz_transformations::State;
use spirv_ir::Module;

pub(super) struct Job {
    pub input: PathBuf,
    pub original: State,
    /// That of the inputs that the facts are about, if that is known.
    pub inputs_hash: Option<u64>,
    pub output: PathBuf,
    /// Files that were read, and that only `-o` itself may overwrite.
    pub inputs: Vec<PathBuf>,
    /// The facts that `--inputs` gave, as JSON. They go beside each module that is written.
    pub derived_facts: Option<Vec<u8>>,
}

impl Job {
    /// An input that stands where a sequence file of the output would go.
    pub(super) fn input_in_the_way(&self) -> Option<&PathBuf> {
        let paths = sequence_paths(&self.output);
        self.inputs.iter().find(|input| paths.iter().any(|path| is_same_file(input, path)))
    }

    pub(super) fn require_clear_way(&self) -> Result<()> {
        if let Some(input) = self.input_in_the_way() {
            bail!(FileError::new(
                input,
                "the output's sequence would overwrite this input; choose another name for -o"
            ));
        }
        Ok(())
    }

    /// Writes the output with its sequence and facts.
    pub(super) fn write(&self, module: &Module, steps: &[Step]) -> Result<()> {
        self.write_facts(&self.output)?;
        Ok(spirv_fuzz_io::write_variant(&self.output, module, steps, &self.inputs)?)
    }

    /// Writes the derived facts beside a module.
    pub(super) fn write_facts(&self, module: &Path) -> Result<()> {
        let Some(facts) = self.derived_facts.as_ref().filter(|_| !is_stream(module)) else {
            return Ok(());
        };
        let path = module.with_extension("facts");
        let own = self.input.with_extension("facts");
        let is_taken = path == module
            || self.inputs.iter().chain([&own]).any(|kept| is_same_file(kept, &path));
        ensure!(
            !is_taken || std::fs::read(&path).is_ok_and(|old| old == *facts),
            FileError::new(
                &path,
                "the derived facts would overwrite this file; choose another name for -o"
            )
        );
        Ok(spirv_fuzz_io::write_file(&path, facts)?)
    }
}
