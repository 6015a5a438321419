//! The settings of a campaign.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use spirv_fuzz_passes::Options;

use crate::{Features, Target};

/// One of several disjoint shares of the seeds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    pub(super) index: u32,
    pub(super) count: u32,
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
    /// The originals: modules, GLSL or HLSL sources, and folders of them.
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
    /// Failures whose signature, title, name or frames contain one of these are known, and not
    /// reported.
    pub ignore: Vec<String>,
    /// The inputs file of all shaders; by default the one beside each, or generated inputs.
    pub inputs: Option<PathBuf>,
    /// The donors; by default the shaders.
    pub donors: Option<Vec<PathBuf>>,
    /// The validator; by default the `spirv-val` on `PATH`.
    pub spirv_val: Option<PathBuf>,
    /// The options of fuzzing. Variants vary their strategy, and their size up to its limit. They are
    /// extended by default, and their features are those of [`Self::features`].
    pub options: Options,
    /// The folders of earlier campaigns. Their findings are known, and are new only if they regress.
    pub baselines: Vec<PathBuf>,
    /// Whether it also generates shaders. They share the time with the given ones.
    pub generates: bool,
    /// What generated shaders and extended variants may use, as far as each target has it.
    pub features: Features,
}

impl Campaign {
    /// A campaign of ten minutes on all cores.
    pub fn new(shaders: Vec<PathBuf>, targets: Vec<Target>, out: PathBuf) -> Campaign {
        let mut options = Options::default();
        options.extended = true;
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
            options,
            baselines: Vec::new(),
            generates: false,
            features: Features::all(),
        }
    }
}
