//! How much of real shaders the oracle can judge, when they come with no inputs.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::Result;
use rayon::prelude::*;
use spirv_fuzz_oracle::{Behaviour, Shader};
use spirv_ir::spirv::ExecutionModel::{Fragment, GLCompute, Vertex};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Folders of modules. Those of other stages than compute, fragment and vertex are left out
    #[arg(required = true)]
    folders: Vec<PathBuf>,
    /// Also print the verdict on each module that is not wholly stable
    #[arg(long)]
    each: bool,
}

const WHOLLY_STABLE: &str = "wholly stable";

pub(crate) fn run(args: &Args) -> Result<()> {
    for folder in &args.folders {
        let paths = spirv_fuzz_io::files_in(folder, &["spv"])?;
        let verdicts: Vec<_> =
            paths.par_iter().filter_map(|path| Some((path, classify(path)?))).collect();
        let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
        for (path, (class, detail)) in &verdicts {
            *counts.entry(class).or_default() += 1;
            if args.each && *class != WHOLLY_STABLE {
                println!("{}: {class}: {}", path.display(), detail.replace('\n', ";"));
            }
        }
        println!("{}: {} modules", folder.display(), verdicts.len());
        for (class, count) in counts {
            println!("{count:>7} {:>5.1}%  {class}", 100.0 * count as f64 / verdicts.len() as f64);
        }
    }
    Ok(())
}

/// A module's class and the details; `None` for another stage.
fn classify(path: &Path) -> Option<(&'static str, String)> {
    let shader = match Shader::load(path, None) {
        Ok(shader) => shader,
        Err(error) => return Some(("unreadable", error.cause)),
    };
    shader
        .module()
        .entry_points()
        .next()
        .filter(|entry| matches!(entry.model, GLCompute | Fragment | Vertex))?;
    Some(match shader.expectation.behaviour() {
        Behaviour::Defined { assessment, .. } if assessment.stability.is_stable() => {
            (WHOLLY_STABLE, String::new())
        }
        Behaviour::Defined { assessment, .. } => {
            let is_half =
                assessment.stable_values > 0 && 2 * assessment.stable_values >= assessment.values;
            (
                if is_half { "at least half stable" } else { "less than half stable" },
                assessment.to_string(),
            )
        }
        Behaviour::Undefined(reason) => ("undefined or endless", reason.clone()),
        Behaviour::Unknown(reason) => ("not supported", reason.clone()),
    })
}
