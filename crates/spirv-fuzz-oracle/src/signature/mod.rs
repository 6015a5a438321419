//! What a failure is, and the part of its message that stays the same from one case to the next.

mod message;
#[cfg(test)]
mod tests;
mod text;

use std::sync::LazyLock;

use regex_lite::Regex;
use serde::{Deserialize, Serialize};

pub use text::{generalized, plain_text};

/// How a target fails.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Symptom {
    /// A signal, a failed assertion, a panic, a sanitizer's report or a lost device.
    Crash,
    /// An error message for a valid module.
    Rejection,
    /// A module or source text that is not valid.
    InvalidOutput,
    /// Another result than the interpreter's.
    WrongResult,
    /// No end within the time limit.
    Hang,
}

impl std::fmt::Display for Symptom {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(match self {
            Symptom::Crash => "crash",
            Symptom::Rejection => "rejection",
            Symptom::InvalidOutput => "invalid output",
            Symptom::WrongResult => "wrong result",
            Symptom::Hang => "hang",
        })
    }
}

/// What a failure looks like.
#[derive(Clone, Debug)]
pub struct Signature {
    /// How the target fails.
    pub symptom: Symptom,
    /// The message without what varies between cases. Compare it with [`is_same_cause`].
    pub text: String,
    /// The message for people to read.
    pub title: String,
    /// The text as version 1 of campaign folders has it. Users' lists of known bugs hold these.
    pub former: String,
    /// The text is too general to tell bugs apart, as a signal's name is.
    pub is_bare: bool,
}

/// Stands for a word that differs between two runs on one module.
const RANDOM: &str = "RANDOM";

/// Signatures that differ only in the operation or name that meets one fault. All are naga's, whose
/// messages spell out the expression.
static FAMILIES: LazyLock<[Regex; 6]> = LazyLock::new(|| {
    [
        // Integers of mixed signedness, in an operation and in a composite.
        r"^Operation \w+ can't work with .*(Sint.*Uint|Uint.*Sint)",
        r"naga::valid::compose\] (Vector component.*(Sint.*Uint|Uint.*Sint)|Struct component.*[SU]int)",
        r"^Incompatible operands: Logical(And|Or)\(vecN<bool>",
        // An index that is not a constant.
        r"^invalid access \w+ \{",
        r"^Argument '.*' at index N is a pointer of space",
        // The size of a cluster, which every subgroup reduction may have.
        r"^invalid operand count N for GroupNonUniform",
    ]
    .map(pattern)
});

pub(crate) fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("the pattern is valid")
}

/// A quick test, for logs that can be long and mostly have none.
pub fn may_be_sanitizer_report(log: &str) -> bool {
    log.contains("Sanitizer") || log.contains("runtime error")
}

/// Whether two signature texts stand for one message.
pub fn is_same_cause(a: &str, b: &str) -> bool {
    // A validator names the sort of type that it has met, which one bug may get wrong for many.
    let is_type = |word: &str| word.starts_with("(OpType");
    let words_agree =
        |(a, b): (&str, &str)| a == b || a == RANDOM || b == RANDOM || (is_type(a) && is_type(b));
    let same_length = a.split(' ').count() == b.split(' ').count();
    (same_length && a.split(' ').zip(b.split(' ')).all(words_agree))
        || FAMILIES.iter().any(|family| family.is_match(a) && family.is_match(b))
}

impl Signature {
    /// The signature of a failure that has no message.
    pub fn bare(symptom: Symptom, text: &str) -> Signature {
        let text = text.to_owned();
        Signature { symptom, title: text.clone(), former: text.clone(), text, is_bare: true }
    }

    /// The signature of a crash, if the log has the last words of one.
    pub(crate) fn of_fatal_message(log: &str) -> Option<Signature> {
        Signature::of_message(Symptom::Crash, log, message::fatal)
    }

    /// The signature of a crash, if the log has the report of a sanitizer.
    pub(crate) fn of_sanitizer_report(log: &str) -> Option<Signature> {
        may_be_sanitizer_report(log)
            .then(|| Signature::of_message(Symptom::Crash, log, message::sanitizer_report))?
    }

    /// The signature of an error message.
    pub(crate) fn of_error(symptom: Symptom, log: &str) -> Option<Signature> {
        Signature::of_message(symptom, log, message::error)
    }

    fn of_message(
        symptom: Symptom,
        log: &str,
        find: fn(&str) -> Option<String>,
    ) -> Option<Signature> {
        let message = find(&plain_text(log))?;
        Some(Signature {
            symptom,
            text: generalized(&message),
            title: text::title(&message),
            former: text::without_numbers(&find(log).unwrap_or_default()),
            is_bare: false,
        })
    }

    /// Whether this is the failure that was recorded with that symptom and text, by any release.
    pub fn matches(&self, symptom: Symptom, text: &str) -> bool {
        self.symptom == symptom && (self.former == text || is_same_cause(&self.text, text))
    }

    /// What two failures of one module have in common, if they differ only in a few words. No rule
    /// knows every kind of random name, but a name that changes between runs shows itself.
    pub fn shared_with(&self, other: &Signature) -> Option<Signature> {
        let ours: Vec<&str> = self.text.split(' ').collect();
        let theirs: Vec<&str> = other.text.split(' ').collect();
        if self.symptom != other.symptom
            || self.is_bare
            || other.is_bare
            || ours.len() != theirs.len()
        {
            return None;
        }
        let merge =
            |(&a, &b): (&&str, &&str)| if a == b { a.to_owned() } else { RANDOM.to_owned() };
        let words: Vec<String> = ours.iter().zip(&theirs).map(merge).collect();
        let random = words.iter().filter(|word| *word == RANDOM).count();
        (random <= 2 && 2 * random < words.len())
            .then(|| Signature { text: words.join(" "), ..self.clone() })
    }
}
