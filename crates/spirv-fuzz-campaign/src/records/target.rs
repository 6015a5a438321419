//! What one target was given, and what came of it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// A target's reasons beyond this many are counted together.
const MOST_REASONS: usize = 40;
pub(crate) const NOT_REACHED: &str = "the campaign did not reach it";

/// How a run ended. Every run has exactly one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Outcome {
    /// Its result was the expected one.
    Checked,
    /// It passed, and its result was not checked.
    Compiled,
    /// It ran out of time, and passed with a longer limit.
    Slow,
    /// It gave a new finding, or showed that one had come back.
    Found,
    /// It showed a finding that was known.
    Known,
    /// It showed a bug of the user's list.
    Ignored,
    /// The unmodified shader was rejected or is beyond the target, which is no finding.
    Rejected,
    /// It failed, and waits in `pending/` to be followed up.
    Pending,
    /// It failed and that did not repeat, or it ran out of time and was not followed up.
    Unconfirmed,
    /// It says nothing, as when the target was killed.
    NoVerdict,
    /// spirv-fuzz itself failed.
    OwnFailure,
    /// It was made by a release that did not record outcomes.
    Unrecorded,
}

impl Outcome {
    /// Whether a bug may hide behind it.
    pub fn is_undecided(self) -> bool {
        matches!(
            self,
            Outcome::Pending | Outcome::Unconfirmed | Outcome::NoVerdict | Outcome::OwnFailure
        )
    }
}

impl std::fmt::Display for Outcome {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Outcome::Compiled => f.pad("only compiled"),
            Outcome::NoVerdict => f.pad("with no verdict"),
            Outcome::OwnFailure => f.pad("failed in spirv-fuzz"),
            _ => f.pad(&format!("{self:?}").to_lowercase()),
        }
    }
}

/// How many runs had each outcome.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally(BTreeMap<Outcome, u64>);

impl Tally {
    /// The runs with one outcome.
    pub fn of(&self, outcome: Outcome) -> u64 {
        self.0.get(&outcome).copied().unwrap_or_default()
    }

    /// All runs.
    pub fn total(&self) -> u64 {
        self.0.values().sum()
    }

    /// The runs behind which a bug may hide.
    pub fn undecided(&self) -> u64 {
        self.0.iter().filter(|(outcome, _)| outcome.is_undecided()).map(|(_, count)| count).sum()
    }

    pub(crate) fn add(&mut self, outcome: Outcome, count: u64) {
        if count > 0 {
            *self.0.entry(outcome).or_default() += count;
        }
    }

    /// Takes one run away, if there is one with this outcome.
    pub(crate) fn take(&mut self, outcome: Outcome) {
        let count = self.0.remove(&outcome).unwrap_or_default();
        self.add(outcome, count.saturating_sub(1));
    }
}

/// Such as `12 checked, 1 found`.
impl std::fmt::Display for Tally {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let parts: Vec<String> =
            self.0.iter().map(|(outcome, count)| format!("{count} {outcome}")).collect();
        f.pad(&if parts.is_empty() { "none".to_owned() } else { parts.join(", ") })
    }
}

/// The outcomes of a target's runs.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Tallies {
    /// Of the unmodified shaders.
    pub originals: Tally,
    /// Of the variants.
    pub variants: Tally,
    /// Why runs had no verdict.
    pub no_verdict: BTreeMap<String, u64>,
}

impl Tallies {
    pub(crate) fn of(&mut self, is_original: bool) -> &mut Tally {
        if is_original { &mut self.originals } else { &mut self.variants }
    }

    pub(crate) fn explain(&mut self, reason: &str, count: u64) {
        let has_room = self.no_verdict.len() < MOST_REASONS || self.no_verdict.contains_key(reason);
        *self
            .no_verdict
            .entry(if has_room { reason } else { "other reasons" }.to_owned())
            .or_default() += count;
    }

    fn add(&mut self, other: &Tallies) {
        other.originals.0.iter().for_each(|(&outcome, &count)| self.originals.add(outcome, count));
        other.variants.0.iter().for_each(|(&outcome, &count)| self.variants.add(outcome, count));
        other.no_verdict.iter().for_each(|(reason, &count)| self.explain(reason, count));
    }
}

/// How far a target got with an unmodified shader, and so with its variants.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Extent {
    /// It fails, so no variant of it is tried.
    Failed,
    /// Its result was checked.
    Checked,
    /// It was only compiled.
    Compiled,
    /// It never ran.
    NeverRan,
}

impl std::fmt::Display for Extent {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(match self {
            Extent::Failed => "failed",
            Extent::Checked => "with a checked result",
            Extent::Compiled => "only compiled",
            Extent::NeverRan => "never ran",
        })
    }
}

/// The shaders that got equally far for one reason.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ShaderGroup {
    /// How far.
    pub extent: Extent,
    /// Why no further. It is empty if they were checked.
    pub reason: String,
    /// Their paths.
    pub shaders: Vec<String>,
}

/// The extent and the reason of each shader, by its path.
pub(crate) type Coverage = BTreeMap<String, (Extent, String)>;

/// A reason without the instruction and the invocation, so that shaders can share it.
pub(crate) fn short_reason(reason: &str) -> String {
    let text = spirv_fuzz_oracle::generalized(reason.lines().next().unwrap_or_default());
    let is_opcode =
        |&at: &usize| text[at + ": Op".len()..].starts_with(|c: char| c.is_ascii_uppercase());
    let opcode = text.match_indices(": Op").map(|(at, _)| at).find(is_opcode);
    let end = [text.find(": ID"), text.find("; the "), opcode]
        .into_iter()
        .flatten()
        .min()
        .unwrap_or(text.len());
    let places = [" in invocation (N) of workgroup (N)", " in fragment (N)", " in vertex N"];
    places.iter().fold(text[..end].to_owned(), |text, place| text.replace(place, ""))
}

/// What one target was given.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct TargetSummary {
    /// The target's name, or its command.
    pub name: String,
    /// What it said its version is.
    pub version: String,
    /// The variants that it ran on.
    pub runs: u64,
    /// Those that it failed on, duplicates and unconfirmed ones included.
    pub failures: u64,
    /// Those that it ran out of time on.
    pub timeouts: u64,
    /// The failures that did not repeat.
    pub flaky: u64,
    /// The program or driver.
    pub tool: String,
    /// Its path and surroundings, which the targets of one preset share.
    pub build: String,
    /// The outcomes of all runs in this folder. Those of the variants add up to [`Self::runs`].
    pub outcomes: Tallies,
    /// Those of the latest campaign or merge, if the target took part in it.
    pub latest: Option<Tallies>,
    /// How far each shader got.
    pub shaders: Vec<ShaderGroup>,
}

impl TargetSummary {
    /// The number of shaders that got this far.
    pub fn shader_count(&self, extent: Extent) -> usize {
        self.shaders
            .iter()
            .filter(|group| group.extent == extent)
            .map(|group| group.shaders.len())
            .sum()
    }

    pub(crate) fn migrate(&mut self) {
        let unrecorded = self.runs.saturating_sub(self.outcomes.variants.total());
        self.outcomes.variants.add(Outcome::Unrecorded, unrecorded);
    }

    pub(crate) fn coverage(&self) -> Coverage {
        let entries = |group: &ShaderGroup| {
            let entry = |shader: &String| (shader.clone(), (group.extent, group.reason.clone()));
            group.shaders.iter().map(entry).collect::<Coverage>()
        };
        self.shaders.iter().flat_map(entries).collect()
    }

    pub(crate) fn set_coverage(&mut self, coverage: &Coverage) {
        let mut groups: BTreeMap<&(Extent, String), Vec<String>> = BTreeMap::new();
        for (shader, key) in coverage {
            groups.entry(key).or_default().push(shader.clone());
        }
        let group = |((extent, reason), shaders): (&(Extent, String), Vec<String>)| ShaderGroup {
            extent: *extent,
            reason: reason.clone(),
            shaders,
        };
        self.shaders = groups.into_iter().map(group).collect();
        self.shaders.sort_by_key(|group| (group.extent, std::cmp::Reverse(group.shaders.len())));
    }

    /// Adds the counts of another shard.
    pub(crate) fn add(&mut self, other: &TargetSummary) {
        self.runs += other.runs;
        self.failures += other.failures;
        self.timeouts += other.timeouts;
        self.flaky += other.flaky;
        self.tool = self.tool.clone().max(other.tool.clone());
        self.build = self.build.clone().max(other.build.clone());
        self.outcomes.add(&other.outcomes);
        if let Some(latest) = &other.latest {
            self.latest.get_or_insert_default().add(latest);
        }
        let mut coverage = self.coverage();
        for (shader, entry) in other.coverage() {
            if entry.1 != NOT_REACHED || !coverage.contains_key(&shader) {
                coverage.insert(shader, entry);
            }
        }
        self.set_coverage(&coverage);
    }
}
