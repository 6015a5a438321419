//! A campaign's configuration file, of version 1 or 2.

use std::path::Path;
use std::time::Duration;

use serde::Deserialize;
use spirv_fuzz_io::FileError;
use toml::{Table, Value};

use crate::{TargetError, TargetSpec};

const VERSION: i64 = 2;
const KEYS: [&str; 5] = ["version", "targets", "target", "ignore", "timeout"];

/// What a configuration says.
#[derive(Debug, Default)]
pub struct Config {
    /// Targets as the command line takes them.
    named: Vec<String>,
    /// Targets in full.
    pub(crate) described: Vec<TargetSpec>,
    /// Parts of the signatures of known bugs.
    pub ignore: Vec<String>,
    /// The time that a target gets for one module.
    pub timeout: Option<Duration>,
}

/// The keys that version 1 has too.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Plain {
    version: Option<i64>,
    targets: Vec<String>,
    ignore: Vec<String>,
    timeout: Option<String>,
}

/// Reads a time such as `90s` or `10m`. A bare number is seconds.
pub fn duration(text: &str) -> Result<Duration, humantime::DurationError> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.map_or_else(|| humantime::parse_duration(text), Ok)
}

impl Config {
    /// Reads a file, and checks that the targets which it describes can run here.
    pub fn read(path: &Path) -> Result<Config, FileError> {
        let config = Config::parse(&spirv_fuzz_io::read_toml_text(path)?);
        let mut config = config.map_err(|cause| FileError::new(path, cause))?;
        let checked: Result<Vec<TargetSpec>, _> =
            config.described.into_iter().map(TargetSpec::checked).collect();
        config.described = checked.map_err(|error| FileError::new(path, error))?;
        Ok(config)
    }

    /// All its targets, with presets spelt out.
    pub fn targets(&self) -> Result<Vec<TargetSpec>, TargetError> {
        let named = self.named.iter().map(|text| crate::parse(text));
        let named = named.collect::<Result<Vec<Vec<TargetSpec>>, TargetError>>()?;
        Ok([named.concat(), self.described.clone()].concat())
    }

    pub(crate) fn parse(text: &str) -> Result<Config, String> {
        let mut table: Table = text.parse().map_err(|error: toml::de::Error| error.to_string())?;
        if let Some(version) =
            table.get("version").and_then(Value::as_integer).filter(|&version| version > VERSION)
        {
            return Err(format!("format version {version} needs a newer spirv-fuzz"));
        }
        if let Some(key) = table.keys().find(|key| !KEYS.contains(&key.as_str())) {
            return Err(format!("there is no key '{key}'{}", spirv_fuzz_io::suggestion(key, KEYS)));
        }
        let described = table.remove("target").map_or(Ok(Vec::new()), described_targets)?;
        let plain: Plain = table.try_into().map_err(|error: toml::de::Error| error.to_string())?;
        if plain.version.is_some_and(|version| version < 1) {
            return Err("the version must be 1 or 2".to_owned());
        }
        if !described.is_empty() && plain.version != Some(VERSION) {
            return Err("[[target]] needs version = 2".to_owned());
        }
        let timeout = plain.timeout.as_deref().map(duration).transpose();
        let timeout = timeout.map_err(|error| format!("timeout: {error}"))?;
        Ok(Config { named: plain.targets, described, ignore: plain.ignore, timeout })
    }
}

fn described_targets(list: Value) -> Result<Vec<TargetSpec>, String> {
    let tables = list.as_array().filter(|items| items.iter().all(Value::is_table));
    let tables =
        tables.ok_or("'target' takes tables, written [[target]]; did you mean 'targets'?")?;
    let read = |(position, table): (usize, &Value)| {
        described_target(table.clone())
            .map_err(|error| format!("target {}: {}", position + 1, error.to_string().trim_end()))
    };
    tables.iter().enumerate().map(read).collect()
}

/// A step may be just its command.
fn described_target(mut table: Value) -> Result<TargetSpec, toml::de::Error> {
    let steps = table.get_mut("steps").and_then(Value::as_array_mut);
    for step in steps.into_iter().flatten().filter(|step| step.is_str()) {
        *step = Value::Table(Table::from_iter([("command".to_owned(), step.clone())]));
    }
    let mut spec: TargetSpec = table.try_into()?;
    crate::presets::expand_passes(&mut spec);
    Ok(spec)
}
