//! The public name of the ways in which a target fails.

use serde::{Deserialize, Serialize};
use spirv_fuzz_oracle as oracle;

/// How a target fails.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Symptom {
    /// A signal, a failed assertion, a panic, a sanitizer's report or a lost device.
    Crash,
    /// An error message for a valid module.
    Rejection,
    /// A module or source text that is not valid.
    InvalidOutput,
    /// Another result than the interpreter's.
    WrongResult,
    /// No end, even with a much longer time limit.
    Hang,
}

// The oracle's type may change in any release, so users get one of their own.
impl Symptom {
    pub(crate) fn of(symptom: oracle::Symptom) -> Symptom {
        match symptom {
            oracle::Symptom::Crash => Symptom::Crash,
            oracle::Symptom::Rejection => Symptom::Rejection,
            oracle::Symptom::InvalidOutput => Symptom::InvalidOutput,
            oracle::Symptom::WrongResult => Symptom::WrongResult,
            oracle::Symptom::Hang => Symptom::Hang,
        }
    }

    pub(crate) fn inner(self) -> oracle::Symptom {
        match self {
            Symptom::Crash => oracle::Symptom::Crash,
            Symptom::Rejection => oracle::Symptom::Rejection,
            Symptom::InvalidOutput => oracle::Symptom::InvalidOutput,
            Symptom::WrongResult => oracle::Symptom::WrongResult,
            Symptom::Hang => oracle::Symptom::Hang,
        }
    }
}

impl std::fmt::Display for Symptom {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.inner().fmt(f)
    }
}
