//! Compares transformations, facts and replay with recordings of the reference.

mod cases;
mod replays;

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use rayon::prelude::*;
use spirv_ir::Module;

use crate::{files, panics};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A folder with `cases/` and `replays/`, or with sequences and their results alone. The
    /// shaders that the sequences apply to are in `../shaders`
    folder: PathBuf,
    /// Run only the cases and sequences whose file name contains one of these
    #[arg(long, value_delimiter = ',')]
    only: Vec<String>,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let selected = |extension: &str| -> Result<Vec<PathBuf>> {
        let is_named =
            |path: &PathBuf| args.only.iter().any(|part| stem(path).contains(part.as_str()));
        Ok(files::with_extension(&args.folder, extension)?
            .into_iter()
            .filter(|path| args.only.is_empty() || is_named(path))
            .collect())
    };
    let mut outcomes: Vec<(String, Result<()>)> = Vec::new();
    for path in selected("jsonl")? {
        for case in cases::read(&path)? {
            outcomes
                .push((format!("{}: {}", stem(&path), case.name), panics::caught(|| case.run())));
        }
    }
    let shaders = args.folder.join("../shaders");
    let case_count = outcomes.len();
    let replay = |path: &PathBuf| (stem(path), panics::caught(|| replays::run(path, &shaders)));
    outcomes.par_extend(selected("transformations")?.par_iter().map(replay));

    let mut failed = 0;
    for (name, error) in
        outcomes.iter().filter_map(|(name, outcome)| Some((name, outcome.as_ref().err()?)))
    {
        println!("FAILED {name}: {error:#}");
        failed += 1;
    }
    println!("{case_count} cases and {} replays", outcomes.len() - case_count);
    println!("conformance: {} passed, {failed} failed", outcomes.len() - failed);
    ensure!(failed == 0 && !outcomes.is_empty(), "the recordings are not all reproduced");
    Ok(())
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

fn expect_module(actual: &Module, expected: &[u8]) -> Result<()> {
    if actual.to_bytes() == expected {
        return Ok(());
    }
    let diff = spirv_fuzz_io::assembly_diff(&Module::from_bytes(expected)?, actual);
    anyhow::bail!(
        "the module differs from the recorded one\n{}",
        diff.lines().take(40).collect::<Vec<&str>>().join("\n")
    )
}
