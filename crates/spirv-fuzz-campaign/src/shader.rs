//! A shader with its inputs, the facts that follow from them, and what it computes.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use spirv_fuzz_io::FileError;
use spirv_fuzz_proto::{Fact, KnownFact};
use spirv_fuzz_transformations::State;
use spirv_interp::interface::{Inputs, InputsError, Interface, Outputs, Setup, Tolerance};
use spirv_interp::{Limits, Program};
use spirv_ir::Module;
use spirv_ir::spirv::ExecutionModel;

/// An original may take this many steps. Its variants and what compilers make of them get ten and
/// a hundred times as many.
pub(crate) const STEPS: u64 = 10_000_000;
/// More facts than this would only slow the passes that use them.
const MOST_DERIVED_FACTS: usize = 64;

/// An original, ready for fuzzing.
pub struct Shader {
    /// Where it came from.
    pub path: PathBuf,
    /// The module with its facts.
    pub state: State,
    /// Those facts. The uniform ones hold under the setup.
    pub facts: Vec<Fact>,
    /// What it runs on, or why it cannot run.
    pub setup: Result<Setup, String>,
    /// How far its floats may move.
    pub tolerance: Tolerance,
    /// The module before it was normalized, which a stored sequence applies to: normalizing debug
    /// information twice would move ids. The file itself may change during a campaign.
    pub(crate) as_read: Vec<u8>,
    behaviour: OnceLock<Behaviour>,
}

/// What the interpreter says about an original.
pub enum Behaviour {
    /// It is well defined.
    Defined {
        /// What it computes.
        outputs: Outputs,
        /// The types of that.
        interface: Box<Interface>,
        /// Whether every correct driver computes that, within tolerance.
        is_stable: bool,
    },
    /// It has undefined behaviour, or does not end.
    Undefined(String),
    /// The interpreter cannot run it.
    Unknown(String),
}

impl Shader {
    /// Loads a module with the `.facts` file beside it. Its inputs are those of `inputs`, or of
    /// `NAME.toml` beside it, or of its folder's `compute.toml`, `fragment.toml` or `vertex.toml`.
    /// Without any, they are generated, and take the values that the facts give to uniforms.
    pub fn load(path: &Path, inputs: Option<&Path>) -> Result<Shader, FileError> {
        let module = spirv_fuzz_io::read_module(path)?;
        let as_read = module.to_bytes();
        let mut state = State::new(module)
            .map_err(|error| FileError::new(path, format!("the module is invalid: {error}")))?;
        let facts_file = path.with_extension("facts");
        let given =
            if facts_file.exists() { spirv_fuzz_io::read_facts(&facts_file)? } else { Vec::new() };
        let module = state.module();
        let (setup, tolerance) =
            match inputs.map(Path::to_owned).or_else(|| inputs_beside(path, module)) {
                Some(file) => {
                    let inputs = spirv_fuzz_io::read_inputs(&file)?;
                    let setup = match inputs.resolve(module) {
                        Ok(setup) => Ok(setup),
                        // No file could help, and one file may serve a whole folder.
                        Err(error @ InputsError::Unsupported(_)) => Err(error.to_string()),
                        Err(error) => {
                            let cause = format!("for {}: {error}", path.display());
                            return Err(FileError::new(&file, cause));
                        }
                    };
                    (setup, inputs.tolerance)
                }
                None => (generated_setup(module, &given), Tolerance::default()),
            };
        let mut facts = match &setup {
            Ok(setup) => facts_under(module, setup, given),
            Err(_) => given,
        };
        facts.retain(|fact| state.add_fact(fact));
        Ok(Shader {
            path: path.to_owned(),
            state,
            facts,
            setup,
            tolerance,
            as_read,
            behaviour: OnceLock::new(),
        })
    }

    /// The original.
    pub fn module(&self) -> &Module {
        self.state.module()
    }

    /// What the interpreter says about the original. It runs when first asked.
    pub fn behaviour(&self) -> &Behaviour {
        self.behaviour.get_or_init(|| {
            match self.setup.as_ref().map(|setup| self.interpret(setup)) {
                Ok(Ok(behaviour)) => behaviour,
                Ok(Err(
                    error @ (spirv_interp::Error::Undefined(_)
                    | spirv_interp::Error::OutOfSteps { .. }),
                )) => Behaviour::Undefined(error.to_string()),
                Ok(Err(error)) => Behaviour::Unknown(error.to_string()),
                Err(reason) => Behaviour::Unknown(reason.clone()),
            }
        })
    }

    fn interpret(&self, setup: &Setup) -> Result<Behaviour, spirv_interp::Error> {
        let (program, limits) =
            (Program::new(self.module(), setup)?, Limits::default().with_steps(STEPS));
        let outputs = program.run(setup, &limits)?;
        let is_stable = program.stability(setup, &limits, self.tolerance)?.is_stable();
        Ok(Behaviour::Defined {
            outputs,
            interface: Box::new(program.interface().clone()),
            is_stable,
        })
    }

    /// Where two results differ by more than two correct ones can, in words. `None` if they do
    /// not, or if the original's result is not stable.
    pub fn difference(&self, expected: &Outputs, actual: &Outputs) -> Option<String> {
        let (Behaviour::Defined { interface, is_stable: true, .. }, Ok(setup)) =
            (self.behaviour(), &self.setup)
        else {
            return None;
        };
        // Each may be off by the tolerance, in opposite directions.
        let tolerance =
            Tolerance::new(2.0 * self.tolerance.absolute, 2.0 * self.tolerance.relative);
        let differences = interface.compare(setup, expected, actual, tolerance);
        (!differences.is_empty()).then(|| differences.to_string())
    }

    /// The original's result, if results can be judged by it.
    pub fn expected(&self) -> Option<(&Setup, &Outputs)> {
        match (self.behaviour(), &self.setup) {
            (Behaviour::Defined { outputs, is_stable: true, .. }, Ok(setup)) => {
                Some((setup, outputs))
            }
            _ => None,
        }
    }
}

fn inputs_beside(path: &Path, module: &Module) -> Option<PathBuf> {
    let for_stage = module.entry_points().next().and_then(|entry| match entry.model {
        ExecutionModel::GLCompute => Some("compute.toml"),
        ExecutionModel::Fragment => Some("fragment.toml"),
        ExecutionModel::Vertex => Some("vertex.toml"),
        _ => None,
    });
    [path.with_extension("toml")]
        .into_iter()
        .chain(for_stage.map(|name| path.with_file_name(name)))
        .find(|file| file.exists())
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
