//! `spirv-fuzz preset`: a preset as a configuration to edit.

use std::process::ExitCode;

use anyhow::{Context, Result};
use spirv_fuzz_targets::{PRESETS, preset_text};

use crate::console;

#[derive(clap::Args)]
#[command(after_help = "\
Example:
  spirv-fuzz preset spirv-cross > mine.toml
  spirv-fuzz campaign shaders/ --config mine.toml")]
pub(crate) struct Args {
    /// The preset
    #[arg(value_parser = PRESETS)]
    name: String,
}

impl Args {
    pub(crate) fn run(self) -> Result<ExitCode> {
        console::print(preset_text(&self.name).context("there is no such preset")?)?;
        Ok(ExitCode::SUCCESS)
    }
}
