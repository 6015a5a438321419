//! Fuzzes many modules with many seeds, and checks that every variant is valid, behaves like its
//! original, and bears out its facts. A failure is shrunk and printed.

mod checks;
mod observer;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use anyhow::{Result, ensure};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;
use spirv_fuzz_oracle::{Expectation, Shader};
use spirv_fuzz_passes::{Donor, Generator, Options, Strategy};
use spirv_fuzz_proto::{Kind, Step};
use spirv_fuzz_replay::{Replay, Shrink};
use spirv_fuzz_targets::Validator;
use spirv_interp::interface::Tolerance;
use spirv_smith::{Features, Generated, Smith};

use crate::{files, panics, tools};
use checks::{Checker, Fault};

#[derive(clap::Args, Default)]
pub(crate) struct Args {
    /// Modules, or folders of them. They are also the donors. Invalid ones are passed over
    #[arg(required_unless_present = "generated")]
    paths: Vec<PathBuf>,
    /// Also fuzz this many generated shaders
    #[arg(long, default_value_t = 0)]
    generated: u64,
    /// Use the extended kinds and learned facts too. Every other seed may add any feature
    #[arg(long)]
    extended: bool,
    /// The first seed, for splitting a long soak
    #[arg(long, default_value_t = 0)]
    first_seed: u32,
    /// The number of seeds for each module
    #[arg(long, default_value_t = 10)]
    seeds: u32,
    /// Use the default options. Otherwise seeds take turns at the strategies, and every other
    /// one enables all passes
    #[arg(long)]
    default_options: bool,
    /// Enable exactly these passes
    #[arg(long, value_delimiter = ',')]
    passes: Vec<String>,
    /// The longest sequence
    #[arg(long)]
    max_transformations: Option<usize>,
    /// Only validate, and run nothing
    #[arg(long)]
    validate_only: bool,
    /// Check only whole sequences, and no subsequences
    #[arg(long)]
    whole_only: bool,
    /// Shrink only this many failures
    #[arg(long, default_value_t = 8)]
    shrink: usize,
}

#[derive(Default)]
struct Totals {
    lengths: Vec<usize>,
    /// How many variants of each module have a kind.
    kinds: BTreeMap<Kind, BTreeMap<PathBuf, usize>>,
    interpreted: usize,
    passed_over: usize,
    refused: usize,
    failed: usize,
}

struct Soak<'a> {
    args: &'a Args,
    donors: Arc<[Donor]>,
    validator: Option<Validator>,
    totals: Mutex<Totals>,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let mut totals = soak(args, Some(tools::current_validator()?))?;
    let variants = totals.lengths.len();
    let steps = totals.lengths.iter().sum::<usize>();
    totals.lengths.sort_unstable();
    let median = totals.lengths.get(variants / 2).copied().unwrap_or(0);
    println!(
        "{variants} variants, {steps} transformations, median {median}; {} invalid modules passed over",
        totals.passed_over
    );
    println!("{} variants were interpreted to the end", totals.interpreted);
    let wanted = || Kind::ALL.iter().filter(|kind| args.extended || !kind.is_extended());
    let share = |(kind, modules): (&Kind, &BTreeMap<PathBuf, usize>)| {
        let percent = 100 * modules.values().sum::<usize>() / (modules.len() * args.seeds as usize);
        format!("{kind} {percent}% of {}", modules.len())
    };
    let shares: Vec<String> = totals.kinds.iter().map(share).collect();
    println!("variants with each kind, of the modules where any has it: {}", shares.join(", "));
    let missing: Vec<&str> =
        wanted().filter(|kind| !totals.kinds.contains_key(kind)).map(|kind| kind.name()).collect();
    println!(
        "{} of {} kinds were emitted; missing: {missing:?}",
        totals.kinds.len(),
        wanted().count()
    );
    let Totals { failed, refused, .. } = totals;
    println!("soak: {} passed, {failed} failed, {refused} modules refused", variants - failed);
    ensure!(failed + refused == 0 && variants > 0, "the soak failed");
    Ok(())
}

fn soak(args: &Args, validator: Option<Validator>) -> Result<Totals> {
    let mut paths = Vec::new();
    for path in &args.paths {
        paths.extend(if path.is_dir() {
            files::with_extension(path, "spv")?
        } else {
            vec![path.clone()]
        });
    }
    let donor = |path: &PathBuf| Donor::new(spirv_fuzz_io::read_module(path).ok()?).ok();
    let soak = Soak {
        args,
        donors: paths.iter().filter_map(donor).collect(),
        validator,
        totals: Mutex::default(),
    };
    let guarded = |name: &Path, work: &(dyn Fn() -> Result<()> + Sync)| {
        if let Err(error) = panics::caught(work) {
            println!("REFUSED {}: {error:#}", name.display());
            soak.tally(|totals| totals.refused += 1);
        }
    };
    paths.par_iter().with_max_len(1).for_each(|path| guarded(path, &|| soak.module(path)));
    (0..args.generated).into_par_iter().for_each(|seed| {
        let name = PathBuf::from(format!("generated_{seed}"));
        guarded(&name, &|| soak.generated(seed, &name));
    });
    Ok(soak.totals.into_inner()?)
}

impl Soak<'_> {
    fn tally<T>(&self, change: impl FnOnce(&mut Totals) -> T) -> T {
        change(&mut self.totals.lock().expect("tallying does not panic"))
    }

    /// A module that `spirv-val` accepts and we refuse is an error.
    fn module(&self, path: &Path) -> Result<()> {
        let validator = match &self.validator {
            Some(validator) if validator.validate(&files::read(path)?)?.is_err() => {
                self.tally(|totals| totals.passed_over += 1);
                return Ok(());
            }
            Some(validator) => Some(validator.strictest_for(&spirv_fuzz_io::read_module(path)?)??),
            None => None,
        };
        self.shader(&Shader::load(path, None)?, validator);
        Ok(())
    }

    fn generated(&self, seed: u64, name: &Path) -> Result<()> {
        let Generated { module, setup, assessment, .. } = Smith::default().generate(seed)?;
        let validator = self.validator.as_ref().map(|validator| validator.strictest_for(&module));
        let expectation = Expectation::new(module, Ok(setup), Tolerance::default());
        let shader = Shader::new(name, expectation.with_assessment(assessment), Vec::new());
        self.shader(&shader, validator.transpose()?.transpose()?);
        Ok(())
    }

    fn shader(&self, shader: &Shader, validator: Option<Validator>) {
        let checker = Checker { shader, validator, runs: !self.args.validate_only };
        for seed in self.args.first_seed..self.args.first_seed + self.args.seeds {
            // Modules would otherwise share their choices of passes.
            let seed = seed.wrapping_add((shader.module().size() as u32).wrapping_mul(1_000_003));
            if let Err(error) = panics::caught(|| self.variant(&checker, seed)) {
                println!("FAILED {} with seed {seed}: {error:#}", shader.path.display());
                self.tally(|totals| totals.failed += 1);
            }
        }
    }

    fn options(&self, seed: u32) -> Options {
        let mut options = Options::default();
        if !self.args.default_options {
            options.strategy =
                [Strategy::Looped, Strategy::Random, Strategy::Simple][seed as usize % 3];
            options.enable_all_passes = seed % 2 == 1;
        }
        options.extended = self.args.extended;
        options.features.set(Features::all(), seed / 2 % 2 == 1);
        options.passes = self.args.passes.clone();
        options.max_transformations =
            self.args.max_transformations.unwrap_or(options.max_transformations);
        options
    }

    fn variant(&self, checker: &Checker<'_>, seed: u32) -> Result<()> {
        let original = &checker.shader.state;
        let start = checker.shader.start(self.args.extended);
        let generator = Generator::new(start, self.donors.clone(), self.options(seed))?;
        let variant = panics::caught(|| Ok(generator.variant(seed)));
        self.tally(|totals| {
            totals.lengths.push(variant.as_ref().map_or(0, |variant| variant.steps.len()))
        });
        let variant = variant?;
        let kinds: BTreeSet<Kind> = variant.steps.iter().map(Step::kind).collect();
        self.tally(|totals| {
            for kind in kinds {
                let modules = totals.kinds.entry(kind).or_default();
                *modules.entry(checker.shader.path.clone()).or_default() += 1;
            }
        });

        let stored =
            spirv_fuzz_proto::decode_sequence(&spirv_fuzz_proto::encode_sequence(&variant.steps))?;
        let replayed = Replay::strict().run(original.clone(), &stored);
        ensure!(
            replayed.state.module().to_words() == variant.state.module().to_words(),
            "the replay gives another module"
        );
        let was_interpreted = checker
            .check(&variant.state)
            .map_err(|fault| self.explain(checker, &stored, fault, seed))?;
        self.tally(|totals| totals.interpreted += usize::from(was_interpreted));
        if !self.args.whole_only {
            let thinned = subsequence(stored, seed);
            let state = Replay::strict().run(original.clone(), &thinned).state;
            checker.check(&state).map_err(|fault| {
                self.explain(checker, &thinned, fault, seed).context("in a subsequence")
            })?;
        }
        Ok(())
    }

    /// Shrinks a failure, saves it under `target/soak`, and lists the steps that are left.
    fn explain(
        &self,
        checker: &Checker<'_>,
        steps: &[Step],
        fault: Fault,
        seed: u32,
    ) -> anyhow::Error {
        if self.tally(|totals| totals.failed) >= self.args.shrink {
            return fault.into();
        }
        // The shrinker shows the test only modules, and facts can be at fault too.
        let fault_of = |steps: &[Step]| {
            checker.check(&Replay::strict().run(checker.shader.state.clone(), steps).state).err()
        };
        let fails = |steps: &[Step], _: &spirv_ir::Module| {
            Ok::<bool, ()>(fault_of(steps).is_some_and(|other| other.rule == fault.rule))
        };
        let Ok(shrunk) =
            Shrink::default().run_on_steps(&checker.shader.state, steps.to_vec(), fails)
        else {
            return fault.into();
        };
        let path = files::root().join(format!("target/soak/{seed}.spv"));
        let saved = std::fs::create_dir_all(path.with_file_name("")).is_ok()
            && spirv_fuzz_io::write_variant(&path, &shrunk.module, &shrunk.steps, &[]).is_ok();
        let place = if saved {
            format!("saved as {}", path.display())
        } else {
            "it could not be saved".to_owned()
        };
        let listing: String = shrunk
            .steps
            .iter()
            .map(|step| format!("\n    {}", spirv_fuzz_replay::describe(step)))
            .collect();
        anyhow::anyhow!(
            "{}\n  {place}; the steps at fault:{listing}",
            fault_of(&shrunk.steps).unwrap_or(fault)
        )
    }
}

/// Drops runs of steps, as a shrinker would. Most steps depend on others, so few are dropped.
fn subsequence(mut steps: Vec<Step>, seed: u32) -> Vec<Step> {
    let mut rng = ChaCha8Rng::seed_from_u64(seed.into());
    let percent = rng.random_range(1..=30);
    let longest = [1, 4, 32][rng.random_range(0..3u32) as usize];
    let mut to_drop = 0;
    steps.retain(|_| {
        if to_drop == 0 && rng.random_range(0..100 * longest) < percent {
            to_drop = rng.random_range(1..=longest);
        }
        let is_kept = to_drop == 0;
        to_drop -= u32::from(!is_kept);
        is_kept
    });
    steps
}

#[cfg(test)]
mod tests {
    use super::*;

    fn short_soak(first_seed: u32, extended: bool, validator: Option<Validator>) {
        let args = Args {
            paths: vec![files::root().join("fixtures")],
            first_seed,
            extended,
            seeds: 2,
            max_transformations: Some(300),
            shrink: 1,
            ..Args::default()
        };
        let totals = soak(&args, validator).unwrap();
        assert_eq!((totals.failed, totals.refused, totals.passed_over), (0, 0, 0));
        assert!(
            totals.lengths.len() > 120 && totals.interpreted > 90,
            "{} were interpreted",
            totals.interpreted
        );
    }

    #[test]
    fn variants_of_the_fixtures_are_sound() {
        short_soak(0, false, None);
    }

    #[test]
    #[ignore = "needs a current spirv-val"]
    fn extended_variants_of_the_fixtures_are_sound_and_pass_the_validator() {
        short_soak(1, true, Some(tools::current_validator().unwrap()));
    }
}
