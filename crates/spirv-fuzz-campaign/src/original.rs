//! A shader as it was given or generated, with the rules of validity that it passes.

use std::sync::{Arc, OnceLock};

use spirv_fuzz_oracle::Shader;
use spirv_fuzz_proto::Step;
use spirv_fuzz_replay::Replay;
use spirv_fuzz_targets::Validator;
use spirv_ir::Module;

/// The most sets of inputs that a shader with no inputs file gets.
pub(crate) const MOST_SETS: usize = 3;

/// A shader on one set of inputs. Cases are made from it.
pub(crate) struct Original {
    pub shader: Shader,
    /// Of the module, so that it is known under any path.
    pub hash: String,
    rules: Arc<OnceLock<Result<Option<Validator>, Unfit>>>,
}

/// Why the validator does not let an original be used.
#[derive(Clone)]
pub(crate) enum Unfit {
    Invalid(String),
    NoVerdict(String),
}

impl std::fmt::Display for Unfit {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Unfit::Invalid(message) => write!(f, "spirv-val rejects it: {message}"),
            Unfit::NoVerdict(reason) => write!(f, "it could not be validated: {reason}"),
        }
    }
}

impl Original {
    pub(crate) fn new(shader: Shader) -> Original {
        Original { hash: hash_of(shader.module()), shader, rules: Arc::default() }
    }

    /// A shader that is taken to pass the rules of a validator.
    pub(crate) fn generated(shader: Shader, rules: Option<Validator>) -> Original {
        Original { rules: Arc::new(OnceLock::from(Ok(rules))), ..Original::new(shader) }
    }

    /// One module on each of its sets of inputs.
    pub(crate) fn on_each(mut shaders: Vec<Shader>) -> Vec<Arc<Original>> {
        let first = Arc::new(Original::new(shaders.remove(0)));
        let others = shaders.into_iter().map(|shader| Arc::new(first.sibling(shader)));
        [first.clone()].into_iter().chain(others).collect()
    }

    /// The same module on other inputs, or one that is made from it. It has the same rules.
    pub(crate) fn sibling(&self, shader: Shader) -> Original {
        Original { shader, hash: self.hash.clone(), rules: self.rules.clone() }
    }

    /// Finds the strictest rules that it passes. Its variants and their outputs must pass those too.
    pub(crate) fn validate(&self, validator: Option<&Validator>) -> Result<(), Unfit> {
        let find = || match validator.map(|validator| validator.strictest_for(self.shader.module()))
        {
            None => Ok(None),
            Some(Ok(Ok(rules))) => Ok(Some(rules)),
            Some(Ok(Err(invalid))) => Err(Unfit::Invalid(invalid.0)),
            Some(Err(error)) => Err(Unfit::NoVerdict(error.to_string())),
        };
        self.rules.get_or_init(find).as_ref().map(drop).map_err(Unfit::clone)
    }

    /// The steps of a sequence that apply without those of some kinds, and the module that they give.
    pub(crate) fn variant_without(&self, steps: &[Step], kinds: &[&str]) -> (Vec<Step>, Module) {
        let is_kept = |step: &&Step| !kinds.contains(&step.kind().name());
        let rest: Vec<Step> = steps.iter().filter(is_kept).cloned().collect();
        let replayed = Replay::strict().run(self.shader.state.clone(), &rest);
        (replayed.applied_steps(rest), replayed.state.into_module())
    }

    /// Those rules, if there is a validator.
    pub(crate) fn validator(&self) -> Option<&Validator> {
        self.rules.get()?.as_ref().ok()?.as_ref()
    }
}

fn hash_of(module: &Module) -> String {
    format!("{:016x}", xxhash_rust::xxh3::xxh3_64(&module.to_bytes()))
}
