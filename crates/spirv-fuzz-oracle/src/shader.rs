//! An original shader with its inputs, and the facts that follow from them.

use std::path::{Path, PathBuf};

use spirv_fuzz_io::FileError;
use spirv_fuzz_proto::{Fact, KnownFact};
use spirv_fuzz_transformations::State;
use spirv_interp::interface::{Inputs, InputsError, Setup, Tolerance};
use spirv_ir::Module;
use spirv_ir::spirv::ExecutionModel;

use crate::Expectation;

/// More facts than this would only slow the passes that use them.
const MOST_DERIVED_FACTS: usize = 64;

/// An original, ready for fuzzing.
pub struct Shader {
    /// Where it came from.
    pub path: PathBuf,
    /// The module, normalized, with its facts.
    pub state: State,
    /// Those facts. The uniform ones hold under the inputs.
    pub facts: Vec<Fact>,
    /// What it must compute, and so must its variants.
    pub expectation: Expectation,
}

impl Shader {
    /// Loads a module with the `.facts` file beside it. Its inputs are those of `inputs`, or of
    /// `NAME.toml` beside it, or of its folder's `compute.toml`, `fragment.toml` or `vertex.toml`.
    /// Without any, they are generated, and take the values that the facts give to uniforms.
    pub fn load(path: &Path, inputs: Option<&Path>) -> Result<Shader, FileError> {
        let module = spirv_fuzz_io::read_verified(path)?;
        let given = facts_beside(path)?;
        let inputs = match inputs {
            Some(file) => Some(file.to_owned()),
            None => inputs_beside(path, &module)?,
        };
        let expectation = match inputs {
            Some(file) => expectation_from(&file, path, module)?,
            None => {
                let setup = generated_setup(&module, &given);
                Expectation::new(module, setup, Tolerance::default())
            }
        };
        Shader::new(path, expectation, given)
    }

    /// The shader of an expectation. Of the given facts, those that hold under its inputs are kept.
    pub fn new(
        path: &Path,
        expectation: Expectation,
        given: Vec<Fact>,
    ) -> Result<Shader, FileError> {
        let mut module = expectation.module().clone();
        module.omit_scopes_after_terminators();
        let state = State::new(module);
        let mut state = state.map_err(|error| FileError::new(path, error))?;
        let mut facts = match expectation.setup() {
            Ok(setup) => facts_under(state.module(), setup, given),
            Err(_) => given,
        };
        facts.retain(|fact| state.add_fact(fact));
        Ok(Shader { path: path.to_owned(), state, facts, expectation })
    }

    /// The module as it was read. A stored sequence applies to this one: normalizing debug
    /// information twice would move ids.
    pub fn module(&self) -> &Module {
        self.expectation.module()
    }
}

fn facts_beside(path: &Path) -> Result<Vec<Fact>, FileError> {
    let file = path.with_extension("facts");
    spirv_fuzz_io::require_plain_file(&file)?;
    if file.exists() { spirv_fuzz_io::read_facts(&file) } else { Ok(Vec::new()) }
}

fn expectation_from(file: &Path, shader: &Path, module: Module) -> Result<Expectation, FileError> {
    let inputs = spirv_fuzz_io::read_inputs(file)?;
    let setup = match inputs.resolve(&module) {
        Ok(setup) => Ok(setup),
        // No file could help, and one file may serve a whole folder.
        Err(error @ InputsError::Unsupported(_)) => Err(error.to_string()),
        Err(error) => {
            return Err(FileError::new(file, format!("for {}: {error}", shader.display())));
        }
    };
    Ok(Expectation::new(module, setup, inputs.tolerance))
}

fn inputs_beside(path: &Path, module: &Module) -> Result<Option<PathBuf>, FileError> {
    let for_stage = module.entry_points().next().and_then(|entry| match entry.model {
        ExecutionModel::GLCompute => Some("compute.toml"),
        ExecutionModel::Fragment => Some("fragment.toml"),
        ExecutionModel::Vertex => Some("vertex.toml"),
        _ => None,
    });
    let found = [path.with_extension("toml")]
        .into_iter()
        .chain(for_stage.map(|name| path.with_file_name(name)))
        .find(|file| file.exists());
    found.as_deref().map(spirv_fuzz_io::require_plain_file).transpose()?;
    Ok(found)
}

fn generated_setup(module: &Module, facts: &[Fact]) -> Result<Setup, String> {
    let mut setup = Inputs::default().resolve(module).map_err(|error| error.to_string())?;
    for scalar in spirv_interp::interface::uniform_scalars(module, &setup).unwrap_or_default() {
        if let Some(words) = facts.iter().find_map(|fact| spirv_fuzz_io::value_in(fact, &scalar)) {
            scalar.write(&mut setup, words);
        }
    }
    Ok(setup)
}

/// A variant computes what the original does only where its facts hold. Given uniform facts are
/// kept if they do, and others are derived if none is left.
fn facts_under(module: &Module, setup: &Setup, mut facts: Vec<Fact>) -> Vec<Fact> {
    let scalars = spirv_interp::interface::uniform_scalars(module, setup).unwrap_or_default();
    let is_uniform = |fact: &Fact| matches!(fact.fact, Some(KnownFact::ConstantUniformFact(_)));
    facts.retain(|fact| {
        !is_uniform(fact)
            || scalars.iter().any(|scalar| {
                spirv_fuzz_io::value_in(fact, scalar) == Some(scalar.words.as_slice())
            })
    });
    if !facts.iter().any(is_uniform) {
        facts.extend(
            scalars
                .iter()
                .step_by(scalars.len().div_ceil(MOST_DERIVED_FACTS).max(1))
                .map(spirv_fuzz_io::uniform_fact),
        );
    }
    facts
}
