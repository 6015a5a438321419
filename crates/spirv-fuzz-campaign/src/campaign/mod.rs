//! The settings of a campaign, and its start and end.

mod ledger;
mod worker;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use spirv_fuzz_io::Validator;
use spirv_fuzz_passes::{Donor, Options};
use spirv_interp::interface::Outputs;

use crate::clock::Clock;
use crate::folder::Folder;
use crate::targets::PassPool;
use crate::trial::{Bench, program_version};
use crate::{Error, Shader, Summary, Target, locked};
use ledger::Ledger;

/// How often progress is shown, and how many of those times make one save of the summary.
const TICK: Duration = Duration::from_millis(100);
const TICKS_PER_SAVE: u32 = 50;

/// One of several disjoint shares of the seeds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    index: u32,
    count: u32,
}

impl std::str::FromStr for Shard {
    type Err = &'static str;

    /// Reads `I/N`, with I from 0 to N - 1.
    fn from_str(text: &str) -> Result<Shard, &'static str> {
        let numbers = text
            .split_once('/')
            .and_then(|(index, count)| Some((index.parse().ok()?, count.parse().ok()?)));
        numbers
            .filter(|(index, count)| index < count)
            .map(|(index, count)| Shard { index, count })
            .ok_or("expected I/N with I from 0 to N - 1")
    }
}

/// What to test, on what, and for how long.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Campaign {
    /// The originals: modules, and folders of them.
    pub shaders: Vec<PathBuf>,
    /// The compilers and drivers.
    pub targets: Vec<Target>,
    /// The folder of findings. A campaign that is there already is continued.
    pub out: PathBuf,
    /// When to stop.
    pub time: Option<Duration>,
    /// Stop after this many variants.
    pub count: Option<u64>,
    /// The first seed; by default 0, or where the campaign in `out` left off.
    pub seed: Option<u32>,
    /// The share of the seeds to take.
    pub shard: Shard,
    /// The number of threads.
    pub jobs: NonZeroUsize,
    /// The time that a target gets for one module. A hang must outlast ten times this.
    pub timeout: Duration,
    /// Failures whose signature contains one of these are known, and not reported.
    pub ignore: Vec<String>,
    /// The inputs file of all shaders; by default the one beside each, or generated inputs.
    pub inputs: Option<PathBuf>,
    /// The donors; by default the shaders.
    pub donors: Option<Vec<PathBuf>>,
    /// The validator; by default the `spirv-val` on `PATH`.
    pub spirv_val: Option<PathBuf>,
    /// The options of fuzzing. Variants vary their strategy, and their size up to its limit.
    pub options: Options,
}

/// An original, with what is found out about it when it is first used.
struct Original {
    shader: Shader,
    /// The rules that it passes, if there is a validator. `Err` if it passes none.
    validator: OnceLock<Result<Option<Validator>, String>>,
    /// For each target, `Ok` if the original passes on it, with the result if it is a driver.
    baselines: Vec<OnceLock<Result<Option<Outputs>, String>>>,
}

/// What the threads of a campaign share.
struct Shared<'a> {
    settings: &'a Campaign,
    originals: Vec<Original>,
    donors: Arc<[Donor]>,
    validator: Option<Validator>,
    pools: Vec<PassPool>,
    clock: Clock,
    first_seed: u32,
    started: AtomicU64,
    ledger: Mutex<Ledger>,
}

impl Campaign {
    /// A campaign of ten minutes on all cores.
    pub fn new(shaders: Vec<PathBuf>, targets: Vec<Target>, out: PathBuf) -> Campaign {
        Campaign {
            shaders,
            targets,
            out,
            time: Some(Duration::from_secs(600)),
            count: None,
            seed: None,
            shard: Shard { index: 0, count: 1 },
            jobs: std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN),
            timeout: Duration::from_secs(4),
            ignore: Vec::new(),
            inputs: None,
            donors: None,
            spirv_val: None,
            options: Options::default(),
        }
    }

    /// Runs the campaign. `progress` sees the summary several times a second. After
    /// `spirv_fuzz_io::process::handle_interrupts`, Ctrl-C ends it early with all results saved.
    pub fn run(&self, mut progress: impl FnMut(&Summary)) -> Result<Summary, Error> {
        let shared = self.prepare()?;
        let outcome = std::thread::scope(|scope| {
            let threads: Vec<_> =
                (0..self.jobs.get()).map(|_| scope.spawn(|| worker::work(&shared))).collect();
            for tick in (0..).take_while(|_| !threads.iter().all(|thread| thread.is_finished())) {
                let mut ledger = locked(&shared.ledger);
                progress(ledger.summary_at(shared.clock.elapsed()));
                if tick % TICKS_PER_SAVE == 0 {
                    // A lasting failure shows in the last save.
                    let _ = ledger.folder.save_summary();
                }
                drop(ledger);
                std::thread::sleep(TICK);
            }
            threads.into_iter().try_for_each(|thread| {
                thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            })
        });
        let mut ledger = locked(&shared.ledger);
        let summary = ledger.summary_at(shared.clock.elapsed()).clone();
        ledger.folder.save()?;
        outcome.map(|()| summary)
    }

    fn prepare(&self) -> Result<Shared<'_>, Error> {
        let clock = Clock::start(self.time);
        if self.targets.is_empty() {
            return Err(Error::Other("there is no target: install spirv-opt, spirv-cross, naga or a Vulkan driver, or name a command".into()));
        }
        let validator = Validator::find(self.spirv_val.as_deref());
        if let (Some(path), None) = (&self.spirv_val, &validator) {
            return Err(spirv_fuzz_io::FileError::new(path, "there is no such program").into());
        }
        let mut bench = Bench::new(clock)?;
        let versions = self
            .targets
            .iter()
            .map(|target| bench.version(target))
            .collect::<Result<Vec<String>, Error>>()?;
        let (originals, unreadable) = self.load_originals()?;
        let donors = self.load_donors(&originals)?;
        spirv_fuzz_passes::Generator::new(
            originals[0].shader.state.clone(),
            [],
            self.options.clone(),
        )
        .map_err(|error| Error::Other(error.to_string()))?;

        let mut ledger = Ledger::new(Folder::open(&self.out)?, self, versions);
        ledger.folder.summary.validator =
            validator.as_ref().map(|validator| program_version(validator.program()));
        unreadable.into_iter().for_each(|note| ledger.note(note));
        Ok(Shared {
            settings: self,
            first_seed: self.seed.unwrap_or(ledger.folder.summary.next_seed),
            pools: self.targets.iter().map(PassPool::of).collect(),
            ledger: Mutex::new(ledger),
            started: AtomicU64::new(0),
            originals,
            donors,
            validator,
            clock,
        })
    }

    /// One bad file in a folder is noted and passed over. One that the user named is an error.
    fn load_originals(&self) -> Result<(Vec<Original>, Vec<String>), Error> {
        let (mut originals, mut unreadable) = (Vec::new(), Vec::new());
        let out = self.out.canonicalize().ok();
        for named in &self.shaders {
            let mut paths = if named.is_dir() {
                spirv_fuzz_io::files_in(named, &["spv", "spvasm"])?
            } else {
                vec![named.clone()]
            };
            let is_ours = |path: &Path| {
                out.as_ref()
                    .zip(path.canonicalize().ok())
                    .is_some_and(|(out, path)| crate::folder::holds(out, &path))
            };
            paths.retain(|path| !named.is_dir() || !is_ours(path));
            for path in paths {
                match Shader::load(&path, self.inputs.as_deref()) {
                    Ok(shader) => originals.push(Original {
                        shader,
                        validator: OnceLock::new(),
                        baselines: self.targets.iter().map(|_| OnceLock::new()).collect(),
                    }),
                    Err(error) if named.is_dir() && error.path == path => {
                        unreadable.push(format!("skipped {error}"))
                    }
                    Err(error) => return Err(error.into()),
                }
            }
        }
        if originals.is_empty() {
            let places: Vec<String> =
                self.shaders.iter().map(|path| path.display().to_string()).collect();
            let cause = unreadable.first().map_or(
                "compile shaders to .spv files first, for example with glslangValidator -V",
                String::as_str,
            );
            return Err(Error::Other(format!(
                "{}: there is no valid SPIR-V module: {cause}",
                places.join(", ")
            )));
        }
        Ok((originals, unreadable))
    }

    fn load_donors(&self, originals: &[Original]) -> Result<Arc<[Donor]>, Error> {
        let donor = |path: &Path, module: spirv_ir::Module| {
            Donor::new(module).map_err(|error| spirv_fuzz_io::FileError::new(path, error).into())
        };
        match &self.donors {
            Some(paths) => {
                paths.iter().map(|path| donor(path, spirv_fuzz_io::read_module(path)?)).collect()
            }
            None => originals
                .iter()
                .map(|original| donor(&original.shader.path, original.shader.module().clone()))
                .collect(),
        }
    }
}

impl Shared<'_> {
    /// The next seed of this shard, and the original that goes with it.
    fn next(&self) -> Option<(u32, &Original)> {
        let number = self.started.fetch_add(1, Ordering::SeqCst);
        let Shard { index, count } = self.settings.shard;
        let round = u64::from(self.first_seed).div_ceil(count.into()) + number;
        let seed = u32::try_from(round * u64::from(count) + u64::from(index)).ok()?;
        let original =
            &self.originals[((round + u64::from(index)) % self.originals.len() as u64) as usize];
        self.settings.count.is_none_or(|most| number < most).then_some((seed, original))
    }
}
