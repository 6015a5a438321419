//! `spirv-fuzz learn`: the facts that running a shader shows.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use spirv_fuzz_io::{FileError, is_same_file};
use spirv_fuzz_oracle::ShaderFiles;
use spirv_fuzz_proto::{Fact, KnownFact};

use crate::console;

#[derive(clap::Args)]
#[command(after_help = "\
The facts hold for these inputs alone, and so does the equivalence of a variant that is built on them.

Example:
  spirv-fuzz learn shader.spv --inputs shader.toml -o learned.facts
  spirv-fuzz shader.spv --extended --facts learned.facts -o variant.spv")]
pub(crate) struct Args {
    /// The module
    shader: PathBuf,
    /// Its inputs [default: NAME.toml or STAGE.toml beside it]
    #[arg(long, value_name = "FILE")]
    inputs: Option<PathBuf>,
    /// The facts file to write; - for standard output
    #[arg(long, short, alias = "output", value_name = "FILE", allow_hyphen_values = true)]
    out: PathBuf,
}

impl Args {
    pub(crate) fn run(self) -> Result<ExitCode> {
        let files = ShaderFiles::read(&self.shader, self.inputs.as_deref())?;
        let advice = "facts are learned for one set of inputs; name their file with --inputs";
        let inputs = files.inputs_path.as_ref().ok_or(FileError::new(&self.shader, advice))?;
        ensure!(
            !is_same_file(&self.shader, &self.out) && !is_same_file(inputs, &self.out),
            FileError::new(
                &self.out,
                "the facts would overwrite this input; choose another name for -o"
            )
        );
        let shader = files.shaders(1).remove(0);
        let learned = shader.learned();
        let learned = learned.map_err(|why| {
            FileError::new(&self.shader, format!("nothing can be learned: {why}"))
        })?;
        let facts: Vec<Fact> = shader.facts.iter().chain([learned]).cloned().collect();
        spirv_fuzz_io::write_file(&self.out, &spirv_fuzz_proto::facts_to_json(&facts))?;
        if let Some(KnownFact::LearnedFact(found)) = &learned.fact {
            let constants = found.range.iter().filter(|range| range.low == range.high).count();
            eprintln!(
                "{}: {}; {}, of which {constants} constant and {} the same for all invocations",
                self.out.display(),
                console::count(found.dead_block_id.len(), "dead block"),
                console::count(found.range.len(), "value"),
                found.uniform_id.len()
            );
        }
        Ok(ExitCode::SUCCESS)
    }
}
