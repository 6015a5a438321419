//! What a user can choose about fuzzing.

use crate::{Features, Pass};

/// How the next repeated pass is picked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Strategy {
    /// Cycle through one short list of random passes and those that they recommend.
    #[default]
    Looped,
    /// Mix random passes with a queue of recommended ones.
    Random,
    /// Pick at random each time.
    Simple,
}

/// What will consume the variants.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Target {
    /// Any SPIR-V consumer.
    #[default]
    SpirV,
    /// A translator to WGSL, where operands may not differ in signedness.
    Wgsl,
}

/// The settings of a [`Generator`](crate::Generator).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// How passes follow each other.
    pub strategy: Strategy,
    /// What will consume the variants.
    pub target: Target,
    /// Enable every pass. Otherwise each run enables a random half, so that runs differ more.
    pub enable_all_passes: bool,
    /// If not empty, enable exactly these passes.
    pub passes: Vec<String>,
    /// Never enable these passes.
    pub skip_passes: Vec<String>,
    /// No sequence is longer. The limits on growth and on work are in proportion to it. Above
    /// [`MAX_STEPS`](spirv_fuzz_proto::MAX_STEPS), a sequence may be too long to be read back.
    pub max_transformations: usize,
    /// Go on until the budget is spent, and do not stop early at random.
    pub use_whole_budget: bool,
    /// Also use the kinds that SPIRV-Tools does not have, and the learned facts of the original. The
    /// mix then favours the kinds that change structure.
    pub extended: bool,
    /// What extended kinds may ask of a device, beyond what the original does.
    pub features: Features,
}

impl Default for Options {
    fn default() -> Options {
        Options {
            strategy: Strategy::default(),
            target: Target::default(),
            enable_all_passes: false,
            passes: Vec::new(),
            skip_passes: Vec::new(),
            max_transformations: 2500,
            use_whole_budget: false,
            extended: false,
            features: Features::empty(),
        }
    }
}

/// Why options cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum OptionsError {
    /// No pass has this name.
    #[error("there is no pass named '{0}'")]
    UnknownPass(String),
    /// This pass is named, and [`Options::extended`] is off.
    #[error("the pass '{0}' is an extended one, and those are off")]
    ExtendedPass(String),
    /// Every pass is ruled out.
    #[error("no pass is left to run")]
    NoPass,
}

impl Options {
    /// Those [`Self::features`] that some extended kind has a use for.
    pub const USED_FEATURES: Features = Features::INT8
        .union(Features::INT16)
        .union(Features::INT64)
        .union(Features::VARIABLE_POINTERS)
        .union(Features::SUBGROUPS)
        .union(Features::DEBUG_INFO);

    /// Checks the names of passes, without a module.
    ///
    /// # Errors
    ///
    /// If a name is that of no pass, or if no pass is left.
    pub fn check(&self) -> Result<(), OptionsError> {
        self.allowed_passes().map(drop)
    }

    /// The passes that a run may enable.
    pub(crate) fn allowed_passes(&self) -> Result<Vec<&'static Pass>, OptionsError> {
        let exists = |name: &&String| Pass::all().iter().any(|pass| pass.name() == *name);
        if let Some(unknown) =
            self.passes.iter().chain(&self.skip_passes).find(|name| !exists(name))
        {
            return Err(OptionsError::UnknownPass(unknown.clone()));
        }
        let names = |list: &[String], pass: &Pass| list.iter().any(|name| name == pass.name());
        let is_off = |pass: &Pass| pass.is_extended() && !self.extended;
        if let Some(pass) =
            Pass::all().iter().find(|pass| is_off(pass) && names(&self.passes, pass))
        {
            return Err(OptionsError::ExtendedPass(pass.name().to_owned()));
        }
        let allowed = |pass: &&Pass| {
            let is_wanted = self.passes.is_empty() || names(&self.passes, pass);
            is_wanted && !is_off(pass) && !names(&self.skip_passes, pass)
        };
        Some(Pass::all().iter().filter(allowed).collect::<Vec<_>>())
            .filter(|passes| !passes.is_empty())
            .ok_or(OptionsError::NoPass)
    }
}
