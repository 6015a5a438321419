//! The flags that check modules along the way.

use std::path::PathBuf;

use anyhow::{Context, Result};
use spirv_fuzz_targets::Validator;
use spirv_ir::Module;

use super::Job;
use crate::console;

#[derive(clap::Args)]
#[group(id = "validation")]
#[command(next_help_heading = "Validation")]
pub(crate) struct Args {
    /// Validate the module after each pass
    #[arg(long)]
    pub fuzzer_pass_validation: bool,
    /// Validate the module after each replayed step; when shrinking, each module before its test
    #[arg(long)]
    pub replay_validation: bool,
    /// The validator for these two flags [default: spirv-val on PATH]
    #[arg(long, value_name = "PATH")]
    spirv_val: Option<PathBuf>,
    /// Passed on to spirv-val, for example vulkan1.1
    #[arg(long, value_name = "ENV")]
    target_env: Option<String>,
    /// Passed on to spirv-val
    #[arg(long)]
    before_hlsl_legalization: bool,
    /// Passed on to spirv-val
    #[arg(long)]
    relax_block_layout: bool,
    /// Passed on to spirv-val
    #[arg(long)]
    relax_logical_pointer: bool,
    /// Passed on to spirv-val
    #[arg(long)]
    relax_struct_store: bool,
    /// Passed on to spirv-val
    #[arg(long)]
    scalar_block_layout: bool,
    /// Passed on to spirv-val
    #[arg(long)]
    skip_block_layout: bool,
}

/// Checks modules with our verifier and the user's `spirv-val`, or not at all.
pub(crate) struct Validation {
    is_wanted: bool,
    validator: Option<Validator>,
}

impl Args {
    /// Checks the input first, so that a later failure is not blamed on a transformation.
    pub(super) fn start(&self, is_wanted: bool, job: &Job) -> Result<Validation> {
        let validator =
            if is_wanted { Validator::require(self.spirv_val.as_deref())? } else { None };
        if is_wanted && validator.is_none() {
            console::warn(
                "there is no spirv-val on PATH, so only the built-in verifier runs; name one with --spirv-val",
            );
        }
        let validation = Validation {
            is_wanted,
            validator: validator.map(|validator| validator.with(self.options())),
        };
        validation
            .check(job.original.module())
            .with_context(|| format!("{}: Initial binary is invalid", job.input.display()))?;
        Ok(validation)
    }

    fn options(&self) -> Vec<&str> {
        let flags = [
            (self.before_hlsl_legalization, "--before-hlsl-legalization"),
            (self.relax_block_layout, "--relax-block-layout"),
            (self.relax_logical_pointer, "--relax-logical-pointer"),
            (self.relax_struct_store, "--relax-struct-store"),
            (self.scalar_block_layout, "--scalar-block-layout"),
            (self.skip_block_layout, "--skip-block-layout"),
        ];
        let environment = self.target_env.iter().flat_map(|name| ["--target-env", name]);
        environment
            .chain(flags.into_iter().filter_map(|(is_set, flag)| is_set.then_some(flag)))
            .collect()
    }
}

impl Validation {
    pub(crate) fn check(&self, module: &Module) -> Result<()> {
        if self.is_wanted {
            module.verify()?;
        }
        if let Some(validator) = &self.validator {
            validator
                .validate(&module.to_bytes())
                .with_context(|| format!("cannot run {}", validator.program().display()))??;
        }
        Ok(())
    }
}
