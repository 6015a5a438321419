//! Why a shader could not be given inputs.

/// Why a shader could not be given inputs.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum InputsError {
    /// The inputs are malformed, or do not fit the shader.
    #[error("{0}")]
    Invalid(String),
    /// The shader's interface has something that inputs cannot describe.
    #[error("unsupported: {0}")]
    Unsupported(String),
}

pub(super) type Result<T, E = InputsError> = std::result::Result<T, E>;

impl InputsError {
    /// Says which part of the file or of the shader is meant.
    pub(super) fn at(self, place: impl std::fmt::Display) -> InputsError {
        match self {
            InputsError::Invalid(why) => InputsError::Invalid(format!("{place}: {why}")),
            InputsError::Unsupported(why) => InputsError::Unsupported(format!("{why} ({place})")),
        }
    }
}

pub(super) fn invalid<T>(why: impl Into<String>) -> Result<T> {
    Err(InputsError::Invalid(why.into()))
}

pub(super) fn unsupported<T>(what: impl Into<String>) -> Result<T> {
    Err(InputsError::Unsupported(what.into()))
}

/// The known name that `name` is most likely a misspelling of.
pub(super) fn closest<'a>(name: &str, known: &[&'a str]) -> Option<&'a str> {
    let scored = known.iter().map(|&known| (strsim::jaro_winkler(name, known), known));
    scored.filter(|(score, _)| *score > 0.8).max_by(|a, b| a.0.total_cmp(&b.0)).map(|best| best.1)
}

/// The error for a name that is not among `known`.
pub(super) fn unknown<T>(what: &str, name: &str, known: &[&str]) -> Result<T> {
    invalid(match closest(name, known) {
        Some(close) => format!("unknown {what} `{name}`; did you mean `{close}`?"),
        None if known.is_empty() => format!("unknown {what} `{name}`; there are none"),
        None => format!("unknown {what} `{name}`; expected one of `{}`", known.join("`, `")),
    })
}
