//! The JSON files of a campaign folder. Users keep these: add fields with defaults, and raise the
//! version only with a migration.
//!
//! Version 2 only adds to version 1. It has its own number because an older release would recheck
//! just the first step of a target, and call a finding fixed that is not.

mod finding;
mod history;
mod identity;
mod summary;
mod target;

use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;
use spirv_fuzz_io::FileError;

pub use finding::Finding;
pub use history::{Sighting, Standing, State};
pub use summary::{Activity, Summary};
pub(crate) use target::{Coverage, NOT_REACHED, short_reason};
pub use target::{Extent, Outcome, ShaderGroup, Tallies, Tally, TargetSummary};

pub(crate) const VERSION: u32 = 2;

/// Why a record cannot be read.
pub(crate) enum Unreadable {
    /// It is missing, cut short or not ours.
    Damaged(FileError),
    /// It is whole, and must be left alone.
    Newer(FileError),
}

pub(crate) fn read<T: DeserializeOwned>(path: &Path) -> Result<T, Unreadable> {
    let damaged = |cause: String| Unreadable::Damaged(FileError::new(path, cause));
    let text = spirv_fuzz_io::read_text(path).map_err(Unreadable::Damaged)?;
    let json: serde_json::Value =
        serde_json::from_str(&text).map_err(|error| damaged(error.to_string()))?;
    match json["version"].as_u64() {
        Some(version) if version > u64::from(VERSION) => Err(Unreadable::Newer(FileError::new(
            path,
            format!("format version {version} needs a newer spirv-fuzz"),
        ))),
        Some(_) => serde_json::from_value(json).map_err(|error| damaged(error.to_string())),
        None => Err(damaged("it was not written by a spirv-fuzz campaign".to_owned())),
    }
}

pub(crate) fn to_json(record: &impl Serialize) -> Vec<u8> {
    (serde_json::to_string_pretty(record).expect("records hold only plain data") + "\n")
        .into_bytes()
}
