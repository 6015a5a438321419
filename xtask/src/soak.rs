//! Fuzzes many modules with many seeds, and checks every variant.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use anyhow::{Result, bail, ensure};
use rayon::prelude::*;
use spirv_fuzz_passes::{Donor, Generator, Options, Strategy};
use spirv_fuzz_proto::{Kind, Step};
use spirv_fuzz_replay::Replay;
use spirv_fuzz_transformations::State;

use crate::{files, panics, shaders};

#[derive(clap::Args)]
pub struct Args {
    /// Modules, or folders of them. They are also the donors
    paths: Vec<PathBuf>,
    #[arg(long, default_value_t = 0)]
    first_seed: u32,
    #[arg(long, default_value_t = 2)]
    seeds: u32,
    /// Enable exactly these passes
    #[arg(long, value_delimiter = ',')]
    passes: Vec<String>,
    #[arg(long, default_value_t = 2500)]
    max_transformations: usize,
    /// The target environment of spirv-val
    #[arg(long, default_value = "vulkan1.1")]
    target_env: String,
}

pub fn run(args: &Args) -> Result<()> {
    let mut paths = Vec::new();
    for path in &args.paths {
        paths.extend(if path.is_dir() {
            files::with_extension(path, "spv")?
        } else {
            vec![path.clone()]
        });
    }
    let donors: Arc<[Donor]> =
        paths.iter().map(|path| Ok(Donor::new(shaders::module(path)?)?)).collect::<Result<_>>()?;
    let (kinds, failed) = (Mutex::new(BTreeMap::<Kind, usize>::new()), Mutex::new(0));
    paths.par_iter().try_for_each(|path| -> Result<()> {
        let original = shaders::load(path)?;
        for seed in args.first_seed..args.first_seed + args.seeds {
            let mut options = Options::default();
            options.strategy =
                [Strategy::Looped, Strategy::Random, Strategy::Simple][seed as usize % 3];
            (options.passes, options.max_transformations) =
                (args.passes.clone(), args.max_transformations);
            let generator = Generator::new(original.clone(), donors.clone(), options)?;
            let outcome = panics::caught(|| {
                let variant = generator.variant(seed);
                variant
                    .steps
                    .iter()
                    .for_each(|step| *kinds.lock().unwrap().entry(step.kind()).or_default() += 1);
                let same = Replay::strict()
                    .run(original.clone(), &variant.steps)
                    .state
                    .module()
                    .to_words()
                    == variant.state.module().to_words();
                ensure!(same, "replay differs");
                let thinned: Vec<Step> = variant
                    .steps
                    .iter()
                    .enumerate()
                    .filter(|(at, _)| (at * 7919 + seed as usize) % 101 > 15)
                    .map(|(_, step)| step.clone())
                    .collect();
                check(&original, &variant.steps, &args.target_env, path, seed)?;
                check(&original, &thinned, &args.target_env, path, seed)
            });
            if let Err(error) = outcome {
                *failed.lock().unwrap() += 1;
                println!("FAILED {} seed {seed}: {error:#}", path.display());
            }
        }
        Ok(())
    })?;
    println!("{:?}\n{} failed", kinds.lock().unwrap(), failed.lock().unwrap());
    Ok(())
}

fn check(original: &State, steps: &[Step], env: &str, path: &Path, seed: u32) -> Result<()> {
    let judge = |count: usize| -> Result<()> {
        let mut replay = Replay::strict();
        replay.first = Some(count);
        let module = replay.run(original.clone(), steps).state.into_module();
        let file = std::env::temp_dir().join(format!(
            "soak-{}-{}-{seed}-{count}.spv",
            std::process::id(),
            path.file_stem().unwrap().display()
        ));
        std::fs::write(&file, module.to_bytes())?;
        module.verify().map_err(|error| anyhow::anyhow!("{}: {error}", file.display()))?;
        let tool =
            Path::new(&std::env::var_os("SPIRV_TOOLS_BIN").unwrap_or_default()).join("spirv-val");
        let output =
            std::process::Command::new(tool).args(["--target-env", env]).arg(&file).output()?;
        ensure!(
            output.status.success(),
            "{}: {}",
            file.display(),
            String::from_utf8_lossy(&output.stderr)
        );
        Ok(std::fs::remove_file(file)?)
    };
    if judge(steps.len()).is_ok() {
        return Ok(());
    }
    let count =
        (0..steps.len()).collect::<Vec<usize>>().partition_point(|&count| judge(count).is_ok());
    bail!(
        "{:.400?}: {:#}",
        count
            .checked_sub(1)
            .map(|at| format!("{:?}", steps[at]).chars().take(400).collect::<String>()),
        judge(count).unwrap_err()
    )
}
