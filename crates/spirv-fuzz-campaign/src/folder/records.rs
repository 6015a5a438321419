//! The JSON files of a campaign folder. Users keep these: add fields with defaults, and raise the
//! version only with a migration.

use std::collections::BTreeSet;
use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use spirv_fuzz_io::FileError;

use crate::signature::Key;
use crate::{Symptom, Target};

pub(crate) const VERSION: u32 = 1;
/// These keep the summary small, whatever the corpus.
const MOST_NOTES: usize = 200;
const LONGEST_NOTE: usize = 1000;

/// One bug, as `findings/NAME/finding.json` records it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Finding {
    /// The version of the format.
    pub version: u32,
    /// The name of its folder.
    pub name: String,
    /// What fails.
    pub target: Target,
    /// What the target said its version is.
    pub target_version: String,
    /// How it fails.
    pub symptom: Symptom,
    /// Its message, without ids, addresses and line numbers.
    pub signature: String,
    /// Whether it is told from others by its kinds, because its signature is too general.
    pub grouped_by_kinds: bool,
    /// The kinds of transformation that expose it, merely enabling ones left out.
    pub kinds: Vec<String>,
    /// For a bare signal, its innermost frames if `gdb` gave them; for a wrong result, the first
    /// values that are wrong. Findings that share it are duplicates, whatever their kinds.
    #[serde(default)]
    pub fingerprint: Option<String>,
    /// The original.
    pub shader: String,
    /// The seed of the variant.
    pub seed: u32,
    /// The length of the shrunk sequence.
    pub steps: usize,
    /// The length before shrinking.
    pub unshrunk_steps: usize,
    /// Whether no single step can be removed.
    pub is_minimal: bool,
    /// When it was found, in seconds of the campaign.
    pub seconds: f64,
    /// How many variants showed it.
    pub hits: u64,
    /// Whether the latest run in this folder found it.
    #[serde(default)]
    pub is_new: bool,
}

impl Finding {
    /// The signature, followed by the kinds if those tell it from others. It is what a list of
    /// known signatures is matched against.
    pub fn title(&self) -> String {
        if self.grouped_by_kinds {
            format!("{} after {}", self.signature, self.kinds.join(", "))
        } else {
            self.signature.clone()
        }
    }

    pub(crate) fn key(&self) -> Key {
        Key::new(&self.target, self.symptom, &self.signature)
    }

    /// Findings with one key are duplicates if they share a mark, or have none.
    pub(super) fn marks(&self) -> BTreeSet<&String> {
        self.kinds.iter().chain(&self.fingerprint).filter(|_| self.grouped_by_kinds).collect()
    }
}

/// What one target was given.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct TargetSummary {
    /// The target, as on the command line.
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
}

/// A whole campaign, as `summary.json` records it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Summary {
    /// The version of the format.
    pub version: u32,
    /// How long it has run; for merged shards, the longest.
    pub seconds: f64,
    /// The variants made.
    pub variants: u64,
    /// Where a continued campaign starts.
    pub next_seed: u32,
    /// The version of the `spirv-val` that judged validity, if there was one.
    pub validator: Option<String>,
    /// The targets.
    pub targets: Vec<TargetSummary>,
    /// The distinct bugs, in the order found.
    pub findings: Vec<Finding>,
    /// The failures with a known signature.
    pub ignored: u64,
    /// Failures of spirv-fuzz itself, each with its folder under `own-failures/`.
    pub own_failures: Vec<String>,
    /// The shaders and failures that were skipped or not checked in full, and why.
    pub notes: Vec<String>,
}

impl Summary {
    pub(crate) fn note(&mut self, note: &str) {
        let note: String = note.chars().take(LONGEST_NOTE).collect();
        if self.notes.len() < MOST_NOTES && !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    /// Adds a note before all others, however many there are.
    pub(crate) fn note_first(&mut self, note: String) {
        self.notes.retain(|old| *old != note);
        self.notes.insert(0, note);
        self.notes.truncate(MOST_NOTES);
    }

    /// The position of a target's row, which is added if it is missing.
    pub(crate) fn row_for(&mut self, name: &str, version: &str) -> usize {
        self.targets
            .iter()
            .position(|row| row.name == name && row.version == version)
            .unwrap_or_else(|| {
                self.targets.push(TargetSummary {
                    name: name.to_owned(),
                    version: version.to_owned(),
                    ..TargetSummary::default()
                });
                self.targets.len() - 1
            })
    }
}

pub(crate) fn read<T: DeserializeOwned>(path: &Path) -> Result<T, FileError> {
    let json: serde_json::Value = serde_json::from_str(&spirv_fuzz_io::read_text(path)?)
        .map_err(|error| FileError::new(path, error))?;
    match json["version"].as_u64() {
        Some(version) if version == u64::from(VERSION) => {
            serde_json::from_value(json).map_err(|error| FileError::new(path, error))
        }
        Some(version) => {
            Err(FileError::new(path, format!("format version {version} needs a newer spirv-fuzz")))
        }
        None => Err(FileError::new(path, "it was not written by a spirv-fuzz campaign")),
    }
}

pub(crate) fn to_json(record: &impl Serialize) -> Vec<u8> {
    (serde_json::to_string_pretty(record).expect("records hold only plain data") + "\n")
        .into_bytes()
}
