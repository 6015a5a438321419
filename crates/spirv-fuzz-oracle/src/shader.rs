//! An original shader with its inputs, and the facts that follow from them.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use spirv_fuzz_io::FileError;
use spirv_fuzz_proto::{Fact, KnownFact};
use spirv_fuzz_transformations::State;
use spirv_interp::interface::{Inputs, InputsError, Setup, Tolerance};
use spirv_ir::Module;
use spirv_ir::spirv::ExecutionModel;

use crate::expectation::STEPS;
use crate::{Expectation, Search, learn};

/// More facts than this would only slow the passes that use them.
const MOST_DERIVED_FACTS: usize = 64;

/// A module and the files beside it, as they were read.
pub struct ShaderFiles {
    /// Where the module came from.
    pub path: PathBuf,
    /// The module, verified.
    pub module: Module,
    /// The inputs file that was read.
    pub inputs_path: Option<PathBuf>,
    facts: Vec<Fact>,
    /// What an inputs file gives, or why it cannot.
    inputs: Option<(Result<Setup, String>, Tolerance)>,
}

/// An original on one set of inputs, ready for fuzzing.
pub struct Shader {
    /// Where it came from.
    pub path: PathBuf,
    /// The module, normalized, with its facts.
    pub state: State,
    /// Those facts. The uniform ones hold under the inputs.
    pub facts: Vec<Fact>,
    /// What it must compute, and so must its variants.
    pub expectation: Expectation,
    learned: OnceLock<Result<Fact, String>>,
}

impl ShaderFiles {
    /// Reads a module with the `.facts` file beside it. Its inputs are those of `inputs`, or of
    /// `NAME.toml` beside it, or of its folder's `compute.toml`, `fragment.toml` or `vertex.toml`.
    pub fn read(path: &Path, inputs: Option<&Path>) -> Result<ShaderFiles, FileError> {
        ShaderFiles::beside(path, spirv_fuzz_io::read_verified(path)?, inputs)
    }

    /// The same for a verified module that was made from the file at `path`.
    pub fn beside(
        path: &Path,
        module: Module,
        inputs: Option<&Path>,
    ) -> Result<ShaderFiles, FileError> {
        let facts = facts_beside(path)?;
        let file = match inputs {
            Some(file) => Some(file.to_owned()),
            None => inputs_beside(path, &module)?,
        };
        let inputs = file.as_deref().map(|file| resolve_file(file, path, &module)).transpose()?;
        Ok(ShaderFiles { path: path.to_owned(), module, inputs_path: file, facts, inputs })
    }

    /// The shader on the inputs of its file. Without a file, it is on up to `searched` sets that a
    /// search finds, the best first; for 0, on the first set that is generated. Those take the
    /// values that the facts give to uniforms.
    pub fn shaders(&self, searched: usize) -> Vec<Shader> {
        let fixed =
            |setup, tolerance| vec![Expectation::new(self.module.clone(), setup, tolerance)];
        let search = Search {
            module: &self.module,
            base: Inputs::default(),
            facts: &self.facts,
            steps: STEPS,
        };
        let expectations = match &self.inputs {
            Some((setup, tolerance)) => Ok(fixed(setup.clone(), *tolerance)),
            None if searched == 0 => search.first().map(|first| vec![first]),
            None => search.sets(searched),
        };
        let expectations = expectations
            .unwrap_or_else(|error| fixed(Err(error.to_string()), Tolerance::default()));
        expectations
            .into_iter()
            .map(|expectation| Shader::new(&self.path, expectation, self.facts.clone()))
            .collect()
    }
}

impl Shader {
    /// [`ShaderFiles::read`], on the best inputs.
    pub fn load(path: &Path, inputs: Option<&Path>) -> Result<Shader, FileError> {
        Ok(ShaderFiles::read(path, inputs)?.shaders(1).remove(0))
    }

    /// The shader of an expectation. Of the given facts, those that hold under its inputs are kept.
    pub fn new(path: &Path, expectation: Expectation, given: Vec<Fact>) -> Shader {
        let mut module = expectation.module().clone();
        module.omit_scopes_after_terminators();
        let mut state = State::new(module).expect("an expectation's module is verified");
        let mut offered = match expectation.setup() {
            Ok(setup) => facts_under(state.module(), setup, given),
            Err(_) => given,
        };
        // What a file says was learned may be of other inputs, so it is learned anew.
        offered.retain(|fact| !matches!(fact.fact, Some(KnownFact::LearnedFact(_))));
        let mut facts = Vec::new();
        for fact in offered {
            let fits = state.add_fact(&fact);
            if fits {
                facts.push(fact);
            }
        }
        Shader { path: path.to_owned(), state, facts, expectation, learned: OnceLock::new() }
    }

    /// What runs on its inputs show, or why nothing. It is found when first asked for.
    pub fn learned(&self) -> Result<&Fact, &str> {
        self.learned
            .get_or_init(|| learn(&self.state, &self.expectation))
            .as_ref()
            .map_err(String::as_str)
    }

    /// The state that variants start from. That of an extended one has what can be learned.
    pub fn start(&self, is_extended: bool) -> State {
        let mut state = self.state.clone();
        if let Some(Ok(fact)) = is_extended.then(|| self.learned()) {
            state.add_fact(fact);
        }
        state
    }

    /// The module as it was read. A stored sequence applies to this one: normalizing debug
    /// information twice would move ids.
    pub fn module(&self) -> &Module {
        self.expectation.module()
    }
}

fn resolve_file(
    file: &Path,
    shader: &Path,
    module: &Module,
) -> Result<(Result<Setup, String>, Tolerance), FileError> {
    let inputs = spirv_fuzz_io::read_inputs(file)?;
    let setup = match inputs.resolve(module) {
        Ok(setup) => Ok(setup),
        // No file could help, and one file may serve a whole folder.
        Err(error @ InputsError::Unsupported(_)) => Err(error.to_string()),
        Err(error) => {
            return Err(FileError::new(file, format!("for {}: {error}", shader.display())));
        }
    };
    Ok((setup, inputs.tolerance))
}

fn facts_beside(path: &Path) -> Result<Vec<Fact>, FileError> {
    let file = path.with_extension("facts");
    spirv_fuzz_io::require_plain_file(&file)?;
    if file.exists() { spirv_fuzz_io::read_facts(&file) } else { Ok(Vec::new()) }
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
