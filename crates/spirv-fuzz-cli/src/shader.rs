//! Loads the shaders that a command works on.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use spirv_fuzz_io::FileError;
use spirv_fuzz_oracle::{Expectation, inputs_hash, learn};
use spirv_fuzz_passes::Donor;
use spirv_fuzz_proto::steps::AssumeLearnedFacts;
use spirv_fuzz_proto::{Fact, FactLearned, KnownFact, Step};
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
    /// An inputs file. Its uniform values take the place of the facts, but for learned ones
    #[arg(long, value_name = "FILE")]
    pub inputs: Option<PathBuf>,
}

/// A verified module with its facts.
pub(crate) struct Loaded {
    pub state: State,
    /// The uniform facts, if they were derived from an inputs file.
    pub derived: Option<Vec<Fact>>,
    /// That of the inputs file, or else of the inputs that the facts were learned on.
    pub inputs_hash: Option<u64>,
}

impl FactsArgs {
    /// With an inputs file, `learns` has the shader run on it, unless the facts file has that done.
    pub(crate) fn load(&self, input: &Path, learns: bool) -> Result<Loaded> {
        let Some(path) = &self.inputs else {
            let (state, refused) = spirv_fuzz_io::load_shader(input, self.facts.as_deref())?;
            refused.iter().for_each(warn_of_refusal);
            let inputs_hash = state.learned().map(|learned| learned.inputs_hash);
            return Ok(Loaded { state, derived: None, inputs_hash });
        };
        let mut state = spirv_fuzz_io::read_state(input)?;
        let inputs = spirv_fuzz_io::read_inputs(path)?;
        let in_file = |error: InputsError| FileError::new(path, error);
        let setup = resolve(&inputs, path, state.module()).map_err(in_file)?;
        let derived = spirv_fuzz_io::add_uniform_facts(&mut state, &setup).map_err(in_file)?;
        let hash = inputs_hash(&setup);
        if let Some(file) = &self.facts {
            self.add_learned_facts(&mut state, file, hash)?;
        }
        if learns && state.learned().is_none() {
            let expectation = Expectation::new(state.module().clone(), Ok(setup), inputs.tolerance);
            match learn(&state, &expectation) {
                Ok(fact) => _ = state.add_fact(&fact),
                Err(why) => {
                    console::warn(format!("{}: nothing can be learned: {why}", input.display()))
                }
            }
        }
        Ok(Loaded { state, derived: Some(derived), inputs_hash: Some(hash) })
    }

    fn add_learned_facts(&self, state: &mut State, file: &Path, hash: u64) -> Result<()> {
        let facts = spirv_fuzz_io::read_facts(file)?;
        let learned = facts.iter().find_map(|fact| match &fact.fact {
            Some(KnownFact::LearnedFact(learned)) => Some((fact, learned)),
            _ => None,
        });
        let conflict = "--facts cannot be used with --inputs, unless it has learned facts";
        let (fact, learned) = learned.ok_or(FileError::new(file, conflict))?;
        self.require_same_inputs(file, learned, Some(hash))?;
        if !state.add_fact(fact) {
            warn_of_refusal(fact);
        }
        Ok(())
    }

    /// A sequence that rests on facts which were learned on other inputs is refused.
    pub(crate) fn read_sequence(&self, file: &Path, inputs_hash: Option<u64>) -> Result<Vec<Step>> {
        let steps = spirv_fuzz_io::read_sequence(file)?;
        for step in &steps {
            if let Step::AssumeLearnedFacts(AssumeLearnedFacts { facts: Some(learned) }) = step {
                self.require_same_inputs(file, learned, inputs_hash)?;
            }
        }
        Ok(steps)
    }

    fn require_same_inputs(
        &self,
        file: &Path,
        learned: &FactLearned,
        hash: Option<u64>,
    ) -> Result<()> {
        let given = self
            .inputs
            .as_ref()
            .map_or("the facts file".to_owned(), |path| path.display().to_string());
        ensure!(
            hash.is_none_or(|hash| hash == learned.inputs_hash),
            FileError::new(
                file,
                format!(
                    "its facts were learned on other inputs than those of {given}, and hold for those alone"
                )
            )
        );
        Ok(())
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
}

fn warn_of_refusal(fact: &Fact) {
    console::warn(format!("Invalid fact {} ignored.", spirv_fuzz_facts::describe(fact)));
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
