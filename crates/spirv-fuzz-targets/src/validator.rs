//! Khronos's validator, run as the user's own `spirv-val`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use spirv_fuzz_io::FileError;
use spirv_fuzz_oracle::ledger::{Part, spend};
use spirv_ir::{Module, Version};

use crate::process;

/// A validator that hangs must not stop a campaign for good. Usual variants take milliseconds.
const PATIENCE: Duration = Duration::from_secs(300);

/// Each version of Vulkan, with the newest SPIR-V that it takes.
const ENVIRONMENTS: [(Version, &str); 5] = [
    (Version(1, 0), "vulkan1.0"),
    (Version(1, 3), "vulkan1.1"),
    (Version(1, 4), "vulkan1.1spv1.4"),
    (Version(1, 5), "vulkan1.2"),
    (Version(1, 6), "vulkan1.3"),
];

/// A `spirv-val` and its options.
#[derive(Clone, Debug)]
pub struct Validator {
    program: PathBuf,
    options: Vec<String>,
    deadline: Option<Instant>,
}

/// What `spirv-val` said about a module that it rejects.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct Invalid(pub String);

impl Validator {
    /// The program at `path`, or else the `spirv-val` on `PATH`. `None` if there is none.
    pub fn find(path: Option<&Path>) -> Option<Validator> {
        let program = which::which(path.unwrap_or(Path::new("spirv-val"))).ok()?;
        Some(Validator { program, options: Vec::new(), deadline: None })
    }

    /// The same, but a program that the user named must exist.
    pub fn require(path: Option<&Path>) -> Result<Option<Validator>, FileError> {
        match (Validator::find(path), path) {
            (None, Some(path)) => Err(FileError::new(path, "there is no such program")),
            (found, _) => Ok(found),
        }
    }

    /// The same validator, which gives no verdict after `deadline`.
    pub fn until(self, deadline: Option<Instant>) -> Validator {
        Validator { deadline, ..self }
    }

    /// The same rules, under a later Vulkan if this module needs one. A compiler may
    /// write a newer SPIR-V than it read.
    pub fn admitting(&self, module: &[u8]) -> Validator {
        // What is too short for a header is invalid under any rules.
        let version = module.get(5..7).map_or(Version(1, 0), |bytes| Version(bytes[1], bytes[0]));
        let mut validator = self.clone();
        let Some(needed) = ENVIRONMENTS.iter().position(|(newest, _)| version <= *newest) else {
            return validator;
        };
        for option in &mut validator.options {
            if ENVIRONMENTS[..needed].iter().any(|(_, name)| name == option) {
                *option = ENVIRONMENTS[needed].1.to_owned();
            }
        }
        validator
    }

    /// The program.
    pub fn program(&self) -> &Path {
        &self.program
    }

    /// The options that it is run with.
    pub fn options(&self) -> &[String] {
        &self.options
    }

    /// Whether it holds a module to the rules of some Vulkan.
    pub(crate) fn is_for_vulkan(&self) -> bool {
        self.options.iter().any(|option| option.starts_with("vulkan"))
    }

    /// The same program with more options.
    pub fn with(&self, options: impl IntoIterator<Item = impl Into<String>>) -> Validator {
        let mut validator = self.clone();
        validator.options.extend(options.into_iter().map(Into::into));
        validator
    }

    /// Validates a binary. The outer error means that the program gave no verdict.
    pub fn validate(&self, module: &[u8]) -> io::Result<Result<(), Invalid>> {
        let mut file = tempfile::Builder::new().suffix(".spv").tempfile()?;
        file.write_all(module)?;
        let mut command = Command::new(&self.program);
        command.args(&self.options).arg(file.path());
        let limit = process::within(PATIENCE, self.deadline);
        let finished =
            spend(Part::Validator, || process::run_logged(&mut command, Some(limit), None))?;
        let program = self.program.display();
        let log = finished.log.trim();
        match finished.status.map(|status| status.code()) {
            Some(Some(0)) => Ok(Ok(())),
            // A script round the validator gives a higher code if that is missing or has crashed.
            Some(Some(1..=125)) => Ok(Err(Invalid(log.to_owned()))),
            Some(_) => Err(io::Error::other(format!("{program} crashed: {log}"))),
            None => Err(io::Error::other(format!("{program} did not end in {limit:.0?}"))),
        }
    }

    /// The validator under the rules of the oldest Vulkan that takes a version of SPIR-V.
    pub fn for_vulkan(&self, version: Version, has_scalar_layout: bool) -> Validator {
        let oldest = ENVIRONMENTS.iter().find(|(newest, _)| version <= *newest);
        let environment = oldest.into_iter().flat_map(|(_, name)| ["--target-env", name]);
        self.with(environment.chain(has_scalar_layout.then_some("--scalar-block-layout")))
    }

    /// The validator under the strictest rules that a module passes: those of the oldest Vulkan
    /// that takes its version, with the block layouts of Vulkan's extensions if need be, and
    /// failing that those of SPIR-V alone.
    pub fn strictest_for(&self, module: &Module) -> io::Result<Result<Validator, Invalid>> {
        let bytes = module.to_bytes();
        let suitable = ENVIRONMENTS.iter().filter(|(newest, _)| module.version() <= *newest);
        let vulkan: Vec<Validator> =
            suitable.map(|(_, name)| self.with(["--target-env", name])).collect();
        let scalar: Vec<Validator> =
            vulkan.iter().map(|validator| validator.with(["--scalar-block-layout"])).collect();
        for validator in vulkan.into_iter().chain(scalar) {
            if validator.validate(&bytes)?.is_ok() {
                return Ok(Ok(validator));
            }
        }
        Ok(self.validate(&bytes)?.map(|()| self.clone()))
    }
}

/// Why a module is invalid, if it is. Without `spirv-val`, our verifier decides. An error means that
/// the validator gave no verdict.
pub fn invalidity(validator: Option<&Validator>, bytes: &[u8]) -> io::Result<Option<String>> {
    let Some(validator) = validator else {
        return Ok(match Module::from_bytes(bytes) {
            Ok(module) => match module.verify() {
                Err(error) if error.is_unsupported() => {
                    return Err(io::Error::other(error.to_string()));
                }
                verdict => verdict.err().map(|error| error.to_string()),
            },
            Err(error) => Some(error.to_string()),
        });
    };
    Ok(validator.validate(bytes)?.err().map(|invalid| invalid.0))
}

/// Advice if a validator with this version is old enough to reject modules that are valid.
pub fn age_warning(version: &str) -> Option<String> {
    /// The year of the release that this project is tested with.
    const CURRENT: u32 = 2026;
    let numbers = version
        .split(|c: char| !c.is_ascii_digit())
        .filter_map(|digits| digits.parse::<u32>().ok());
    let year = numbers.into_iter().find(|number| (2016..2100).contains(number))?;
    (year < CURRENT).then(|| format!("the likely reason is that this spirv-val is old ({version}), so name a current one with --spirv-val"))
}
