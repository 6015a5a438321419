//! The flags that choose what a variant is made of.

use anyhow::{Result, bail};
use clap::builder::RangedU64ValueParser;
use spirv_fuzz_passes::{Options, OptionsError, Pass, Target};
use spirv_fuzz_proto::MAX_STEPS;

use crate::console;

#[derive(clap::Args)]
pub(crate) struct Selection {
    /// The longest sequence. The limits on growth and work are in proportion
    #[arg(long, value_name = "N", default_value_t = Options::default().max_transformations)]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(..=MAX_STEPS as u64))]
    max_transformations: usize,
    /// Do not stop early at random, but go on to about --max-transformations
    #[arg(long)]
    use_whole_budget: bool,
    /// Enable every pass, and not a random half
    #[arg(long)]
    enable_all_passes: bool,
    /// Enable exactly these passes
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    passes: Vec<String>,
    /// Never enable these passes
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    skip_passes: Vec<String>,
    /// What will consume the variant: spir-v or wgsl
    #[arg(long, value_name = "TARGET", default_value = "spir-v")]
    fuzzing_target: String,
}

impl Selection {
    pub(crate) fn options(&self, is_extended: bool) -> Result<Options> {
        let mut options = Options::default();
        options.extended = is_extended;
        options.target = match self.fuzzing_target.as_str() {
            "spir-v" => Target::SpirV,
            "wgsl" => Target::Wgsl,
            other => {
                bail!("Unknown fuzzing target '{other}'\nValid options are 'spir-v' and 'wgsl'.")
            }
        };
        options.passes = self.passes.clone();
        options.skip_passes = self.skip_passes.clone();
        options.enable_all_passes = self.enable_all_passes;
        options.use_whole_budget = self.use_whole_budget;
        options.max_transformations = self.max_transformations;
        match options.check() {
            Ok(()) => Ok(options),
            Err(ref error @ OptionsError::UnknownPass(ref name)) => {
                let hint = console::suggestion(name, Pass::all().iter().map(Pass::name));
                bail!("{error}{hint} (see --list-passes)")
            }
            Err(error @ OptionsError::ExtendedPass(_)) => bail!("{error}; see --extended"),
            Err(error) => Err(error.into()),
        }
    }
}
