//! The settings of a campaign, and its start and end.

mod corpus;
mod ledger;
mod worker;

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use spirv_fuzz_io::Validator;
use spirv_fuzz_passes::{Donor, Generator, Options};

use crate::clock::Clock;
use crate::folder::Folder;
use crate::targets::PassPool;
use crate::trial::{Bench, find_validator, program_version};
use crate::{Error, Summary, Target, locked};
use corpus::Original;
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
    /// Seeds that gave no variant, as their original passes on no target.
    passed_over: AtomicU64,
    /// One thread has met an error, so the others must not run on for hours.
    has_failed: AtomicBool,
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
    /// [`handle_interrupts`](crate::handle_interrupts), Ctrl-C ends it early with its findings saved.
    ///
    /// # Errors
    ///
    /// If a setting cannot be used, no shader passes on any target, or the folder is in use or cannot
    /// be written. Findings up to then are kept.
    pub fn run(&self, mut progress: impl FnMut(&Summary)) -> Result<Summary, Error> {
        let shared = self.prepare()?;
        let outcome = std::thread::scope(|scope| {
            let work = || {
                worker::work(&shared)
                    .inspect_err(|_| shared.has_failed.store(true, Ordering::SeqCst))
            };
            let threads: Vec<_> = (0..self.jobs.get()).map(|_| scope.spawn(work)).collect();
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
            let advice =
                "install spirv-opt, spirv-cross, naga or a Vulkan driver, or name a command";
            return Err(Error::Other(format!("there is no target: {advice}")));
        }
        let validator = find_validator(self.spirv_val.as_deref())?;
        let mut bench = Bench::new(clock)?;
        let versions = self
            .targets
            .iter()
            .map(|target| bench.version(target))
            .collect::<Result<Vec<String>, Error>>()?;
        let (originals, unreadable) = corpus::load_originals(self)?;
        let donors = corpus::load_donors(self, &originals)?;
        // Options that cannot work are refused before the folder is touched.
        Generator::new(originals[0].shader.state.clone(), [], self.options.clone())
            .map_err(|error| Error::Other(error.to_string()))?;

        let mut ledger = Ledger::new(Folder::open(&self.out)?, self, versions);
        ledger.folder.summary.validator =
            validator.as_ref().map(|validator| program_version(validator.program()));
        unreadable.into_iter().for_each(|note| ledger.note(&note));
        Ok(Shared {
            settings: self,
            first_seed: self.seed.unwrap_or(ledger.folder.summary.next_seed),
            pools: self.targets.iter().map(PassPool::of).collect(),
            ledger: Mutex::new(ledger),
            started: AtomicU64::new(0),
            passed_over: AtomicU64::new(0),
            has_failed: AtomicBool::new(false),
            originals,
            donors,
            validator,
            clock,
        })
    }
}

impl Shared<'_> {
    /// The next seed of this shard, and the original that goes with it.
    fn next(&self) -> Option<(u32, &Original)> {
        // A seed is taken only if it is wanted, so that a thread which then passes one over goes on
        // with the very next, and the seeds of a run do not depend on its threads.
        let take = |number: u64| {
            let made = number.saturating_sub(self.passed_over.load(Ordering::SeqCst));
            let goes_on = self.settings.count.is_none_or(|most| made < most)
                && !self.has_failed.load(Ordering::SeqCst);
            goes_on.then_some(number + 1)
        };
        let number = self.started.fetch_update(Ordering::SeqCst, Ordering::SeqCst, take).ok()?;
        let Shard { index, count } = self.settings.shard;
        let round = u64::from(self.first_seed.saturating_sub(index).div_ceil(count)) + number;
        let seed = u32::try_from(round * u64::from(count) + u64::from(index)).ok()?;
        let original =
            &self.originals[((round + u64::from(index)) % self.originals.len() as u64) as usize];
        Some((seed, original))
    }
}
