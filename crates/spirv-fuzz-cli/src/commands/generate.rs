//! `spirv-fuzz generate`: random shaders with their inputs.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use spirv_interp::interface::Tolerance;
use spirv_smith::{Features, Smith};

/// The help of `--features`, wherever it is taken.
pub(crate) const FEATURES_HELP: &str = "What new code may ask of a device: a list such as \
    spirv-1.3,int64, or one that takes away, such as all,-images. An unknown name shows them all";

#[derive(clap::Args)]
#[command(after_help = "\
Each shader is valid under Vulkan, and is well defined and wholly stable on the inputs beside it.

Example:
  spirv-fuzz generate -o shaders/ --count 100 --seed 1")]
pub(crate) struct Args {
    /// The folder to write to. Each shader is seed_N.spv, with its inputs in seed_N.toml
    #[arg(long, short, alias = "output", value_name = "FOLDER")]
    out: PathBuf,
    /// The number of shaders
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: u64,
    /// The seed of the first shader; the others count up from it
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[arg(long, value_name = "LIST", default_value = "all", allow_hyphen_values = true, help = FEATURES_HELP)]
    features: Features,
    /// About how many instructions the functions of a shader have, on average
    #[arg(long, value_name = "N", default_value_t = Smith::default().size as u16, value_parser = clap::value_parser!(u16).range(1..=4000))]
    size: u16,
}

impl Args {
    pub(crate) fn run(self) -> Result<ExitCode> {
        let end = self.seed.checked_add(self.count).context("the last seed would be too large")?;
        let mut smith = Smith::default();
        smith.features = self.features;
        smith.size = self.size.into();
        std::fs::create_dir_all(&self.out).with_context(|| self.out.display().to_string())?;
        for seed in self.seed..end {
            let shader = smith.generate(seed)?;
            let inputs = shader.setup.to_inputs_file(&shader.module, Tolerance::default())?;
            // A module must never stand there without its inputs.
            let path = self.out.join(format!("seed_{seed}.spv"));
            spirv_fuzz_io::write_file(&path.with_extension("toml"), inputs.as_bytes())?;
            spirv_fuzz_io::write_file(&path, &shader.module.to_bytes())?;
        }
        eprintln!("{}: shaders written: {}", self.out.display(), self.count);
        Ok(ExitCode::SUCCESS)
    }
}
