//! Fuzzing: one variant, or a folder of them.

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use rayon::prelude::*;
use spirv_fuzz_io::{FileError, sequence_paths};
use spirv_fuzz_passes::{Features, Generator, Options, Strategy, Variant};

use super::validation::Validation;
use super::{Job, quirks};
use crate::commands::FEATURES_HELP;
use crate::selection::Selection;
use crate::{console, shader};

#[derive(clap::Args)]
#[group(id = "fuzz")]
#[command(next_help_heading = "Fuzzing")]
pub(crate) struct Args {
    /// Modules to take functions from: a folder, or a file with one path to a line
    #[arg(long, value_name = "PATH")]
    pub donors: Option<PathBuf>,
    /// The seed [default: a random one, which is printed]
    #[arg(long, value_name = "N", value_parser = quirks::number, allow_negative_numbers = true)]
    seed: Option<u32>,
    /// Write N variants, for consecutive seeds, into the folder that -o names
    #[arg(long, value_name = "N")]
    pub count: Option<u32>,
    /// How the next pass is picked: looped, random or simple
    #[arg(long, value_name = "STRATEGY", default_value = "looped")]
    repeated_pass_strategy: String,
    /// Also use the kinds that SPIRV-Tools cannot replay. With --inputs, learn facts by running the
    /// shader; the variant is then equivalent on those inputs alone
    #[arg(long)]
    pub extended: bool,
    #[arg(long, value_name = "LIST", allow_hyphen_values = true, requires = "extended", help = FEATURES_HELP)]
    features: Option<Features>,
    #[command(flatten)]
    selection: Selection,
}

impl Args {
    pub(super) fn options(&self) -> Result<Options> {
        let mut options = self.selection.options(self.extended)?;
        options.features = self.features.unwrap_or(options.features);
        options.strategy = match self.repeated_pass_strategy.as_str() {
            "looped" => Strategy::Looped,
            "random" => Strategy::Random,
            "simple" => Strategy::Simple,
            other => bail!(
                "Unknown repeated pass strategy '{other}'\nValid options are 'looped', 'random' and 'simple'."
            ),
        };
        Ok(options)
    }
}

pub(super) fn run(args: &super::Args, mut job: Job) -> Result<()> {
    let validation = args.validation.start(args.validation.fuzzer_pass_validation, &job)?;
    let donors =
        args.fuzz.donors.as_deref().map_or(Ok(Vec::new()), spirv_fuzz_io::read_donor_paths)?;
    if let Some(folder) =
        args.fuzz.donors.as_ref().filter(|path| donors.is_empty() && path.is_dir())
    {
        console::warn(format!("{}: it holds no .spv or .spvasm file", folder.display()));
    }
    let generator =
        Generator::new(job.original.clone(), shader::load_donors(&donors)?, args.fuzz.options()?)?;
    // The standard library seeds its hash tables from the system.
    let seed = args.fuzz.seed.unwrap_or_else(|| RandomState::new().hash_one(()) as u32);
    job.inputs.extend(donors);
    if let Some(count) = args.fuzz.count {
        let threads = rayon::ThreadPoolBuilder::new()
            .num_threads(args.jobs.map_or(0, usize::from))
            .build()?;
        return threads.install(|| batch(&generator, &validation, &job, seed, count));
    }
    job.require_clear_way()?;
    let variant = generate(&generator, &validation, seed)?;
    let module = variant.state.module();
    job.write(module, &variant.steps)?;
    let steps = variant.steps.len();
    let kinds = console::tally(variant.steps.iter().map(|step| step.kind())).len();
    let steps = console::count(steps, "transformation");
    let kinds = console::count(kinds, "kind");
    eprintln!(
        "{}: seed {seed}, {steps} of {kinds}, {} to {} words",
        job.output.display(),
        job.original.module().size(),
        module.size()
    );
    super::leave_to_exit((generator, variant));
    Ok(())
}

fn generate(generator: &Generator, validation: &Validation, seed: u32) -> Result<Variant> {
    generator.checked_variant(seed, |pass, module| {
        validation.check(module).with_context(|| {
            format!(
                "Error running fuzzer: with seed {seed}, the module is invalid after {}",
                pass.name()
            )
        })
    })
}

fn batch(
    generator: &Generator,
    validation: &Validation,
    job: &Job,
    first_seed: u32,
    count: u32,
) -> Result<()> {
    std::fs::create_dir_all(&job.output)
        .map_err(|error| FileError::new(&job.output, format!("cannot make the folder: {error}")))?;
    let stem =
        job.input.file_stem().filter(|_| job.input != Path::new("-")).unwrap_or("variant".as_ref());
    let inputs: Vec<PathBuf> =
        job.inputs.iter().filter_map(|input| input.canonicalize().ok()).collect();
    let write_one = |offset: u32| -> Result<usize> {
        let seed = first_seed.wrapping_add(offset);
        let mut name = stem.to_owned();
        name.push(format!(".{seed}.spv"));
        let path = job.output.join(name);
        let is_input = |file: &&PathBuf| file.canonicalize().is_ok_and(|old| inputs.contains(&old));
        if let Some(input) = sequence_paths(&path).iter().chain([&path]).find(is_input) {
            bail!(FileError::new(
                input,
                "a variant would overwrite this input; choose another folder for -o"
            ));
        }
        let variant = generate(generator, validation, seed)?;
        job.write_facts(&path)?;
        spirv_fuzz_io::write_variant(&path, variant.state.module(), &variant.steps, &[])?;
        Ok(variant.steps.len())
    };
    let steps: usize =
        (0..count).into_par_iter().with_max_len(1).map(write_one).sum::<Result<usize>>()?;
    let variants = console::count(count as usize, "variant");
    let steps = console::count(steps, "transformation");
    eprintln!("{}: {variants} from seed {first_seed}, {steps}", job.output.display());
    Ok(())
}
