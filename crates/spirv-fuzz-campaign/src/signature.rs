//! What a failure is, and the part of its message that stays the same from one variant to the next.

use std::sync::LazyLock;

use regex_lite::Regex;
use serde::{Deserialize, Serialize};

use crate::Target;

/// How a target fails.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Symptom {
    /// A signal, a failed assertion, a panic, a sanitizer's report or a lost device.
    Crash,
    /// An error message for a valid module.
    Rejection,
    /// A module that is not valid.
    InvalidOutput,
    /// Another result than the original's.
    WrongResult,
    /// No end, even with a much longer time limit.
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

/// Failures with equal signatures look the same.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Signature {
    pub symptom: Symptom,
    pub text: String,
    /// The text is too general to tell bugs apart, as a signal's name is.
    pub is_bare: bool,
}

/// What the failures of one bug share. It is never stored, so a later release may group the
/// findings of an old folder better.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Key {
    tool: String,
    symptom: Symptom,
    cause: String,
}

impl Key {
    pub(crate) fn new(target: &Target, symptom: Symptom, signature: &str) -> Key {
        let family = FAMILIES.iter().find(|family| family.is_match(signature));
        let cause = family.map_or(signature, Regex::as_str).to_owned();
        Key { tool: target.tool(), symptom, cause }
    }
}

const LONGEST: usize = 240;

fn patterns<const N: usize>(sources: [&str; N]) -> [Regex; N] {
    sources.map(|source| Regex::new(source).expect("the pattern is valid"))
}

/// Messages of a dying program, the most telling first. Each pattern's groups make the signature.
static FATAL: LazyLock<[Regex; 8]> = LazyLock::new(|| {
    patterns([
        r"SUMMARY: (\w+Sanitizer: .*)",
        r"(\S+: runtime error: .*)",
        r"(panicked at .*)\n?(.*)",
        r"(?:\S+: )?(\S+:\d+: .*Assertion .* failed)",
        r"(?i)(assert(?:ion)?\b.*fail.*)",
        r"(terminate called .*)\n?(?:\s*what\(\):(.*))?",
        r"(LLVM ERROR: .*|NIR validation failed.*|SPIR-V parsing FAILED:\s+(?:In file.*\s+)?.*)",
        r"(has overflowed its stack)",
    ])
});

/// Signatures that differ only in the operation or name that meets one fault. All are naga's, whose
/// messages spell out the expression.
static FAMILIES: LazyLock<[Regex; 5]> = LazyLock::new(|| {
    patterns([
        // Integers of mixed signedness, in an operation and in a composite.
        r"^Operation \w+ can't work with .*(Sint.*Uint|Uint.*Sint)",
        r"naga::valid::compose\] (Vector component.*(Sint.*Uint|Uint.*Sint)|Struct component.*[SU]int)",
        r"^Incompatible operands: Logical(And|Or)\(vecN<bool>",
        // An index that is not a constant.
        r"^invalid access \w+ \{",
        r"^Argument '.*' at index N is a pointer of space",
    ])
});

/// What varies between variants, and what stands in for it.
static VARYING: LazyLock<Vec<(Regex, &str)>> = LazyLock::new(|| {
    let rules = [
        (r"[^\s'`(\x22]*/([\w.+-]+)", "$1"),
        (r"(error: )?line \d+: ", ""),
        (r"'?\d+\[%[^\]]*\]'?", "ID"),
        (r"%[\w.]+", "ID"),
        (r"(\.\w+):\d+(:\d+)?", "$1"),
        (r"\b0x[0-9a-fA-F]+", "N"),
        (r"(\b|_)-?\d+(\.\d+)?(?:[uf]\b|\b|(_))", "${1}N${3}"),
        (r"\b([iubd]?vec|mat)\d(x\d)?", "${1}N"),
        (r"N(, N)+", "N"),
        (r"\s+", " "),
    ];
    rules
        .into_iter()
        .map(|(source, replacement)| (patterns([source])[0].clone(), replacement))
        .collect()
});

impl Signature {
    pub(crate) fn bare(symptom: Symptom, text: &str) -> Signature {
        Signature { symptom, text: text.to_owned(), is_bare: true }
    }

    pub(crate) fn key(&self, target: &Target) -> Key {
        Key::new(target, self.symptom, &self.text)
    }

    /// The signature of a crash, if the log has the last words of one.
    pub(crate) fn of_fatal_message(log: &str) -> Option<Signature> {
        let groups = FATAL.iter().find_map(|pattern| pattern.captures(log))?;
        let parts: Vec<&str> =
            groups.iter().skip(1).flatten().map(|group| group.as_str()).collect();
        Some(Signature::of_text(Symptom::Crash, &parts.join(" ")))
    }

    /// The signature of an error message: its first line that says so, or the last of the causes
    /// that are listed under that line.
    pub(crate) fn of_error(symptom: Symptom, log: &str) -> Option<Signature> {
        let is_warning =
            |line: &str| line.trim_start_matches(['[', ' ']).to_lowercase().starts_with("warn");
        let lines: Vec<&str> =
            log.lines().filter(|line| !line.trim().is_empty() && !is_warning(line)).collect();
        let says_so = |line: &&str| {
            ["error", "exception", "fail", "invalid"]
                .iter()
                .any(|word| line.to_lowercase().contains(word))
        };
        let (first, rest) = lines[lines.iter().position(says_so).unwrap_or(0)..].split_first()?;
        let has_heading = rest.first().is_some_and(|line| line.starts_with("Caused by"));
        let causes = rest.iter().take_while(|line| has_heading || line.starts_with('\t'));
        let cause = causes.take_while(|line| !line.starts_with("Stack backtrace")).last();
        Some(Signature::of_text(symptom, cause.unwrap_or(first)))
    }

    fn of_text(symptom: Symptom, text: &str) -> Signature {
        let mut text: String = text
            .chars()
            .take(8 * LONGEST)
            .filter(|c| !c.is_control() || c.is_whitespace())
            .collect();
        for (pattern, replacement) in VARYING.iter() {
            text = pattern.replace_all(&text, *replacement).into_owned();
        }
        Signature { symptom, text: text.trim().chars().take(LONGEST).collect(), is_bare: false }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fatal(log: &str) -> String {
        Signature::of_fatal_message(log).unwrap().text
    }

    #[test]
    fn last_words_lose_paths_lines_and_addresses() {
        assert_eq!(
            fatal(
                "warning: x\ntool: ./src/cfg.cpp:3881: void walk(uint32_t): Assertion `block != 0' failed.\n"
            ),
            "cfg.cpp: void walk(uint32_t): Assertion `block != N' failed"
        );
        assert_eq!(
            fatal(
                "thread 'main' (77) panicked at /home/a/naga-27.0.1/src/arena.rs:12:9:\nindex out of bounds: the len is 3 but the index is 7\nnote: run"
            ),
            "panicked at arena.rs: index out of bounds: the len is N but the index is N"
        );
        assert_eq!(
            fatal(
                "==12==ERROR: AddressSanitizer: SEGV on 0x0012\nSUMMARY: AddressSanitizer: SEGV /src/fold.cpp:10:3 in Fold(int)\n"
            ),
            "AddressSanitizer: SEGV fold.cpp in Fold(int)"
        );
        assert_eq!(
            fatal(
                "terminate called after throwing an instance of 'std::out_of_range'\n  what():  map::at\n"
            ),
            "terminate called after throwing an instance of 'std::out_of_range' map::at"
        );
        assert_eq!(Signature::of_fatal_message("error: unsupported"), None);
    }

    #[test]
    fn warnings_are_passed_over_and_the_last_cause_tells() {
        let text = |log: &str| Signature::of_error(Symptom::Rejection, log).unwrap().text;
        assert_eq!(
            text("[WARN  tool] failed to read a name\nunsupported instruction"),
            "unsupported instruction"
        );
        assert_eq!(
            text(
                "Function [4] 'main' is invalid:\n\tExpression [140] is invalid\n\tBad operand: vec3<bool>\nValidation failed"
            ),
            "Bad operand: vecN<bool>"
        );
    }

    #[test]
    fn one_cause_in_naga_has_one_key() {
        let key = |log: &str| {
            let signature = Signature::of_error(Symptom::Rejection, log).unwrap();
            Key::new(&Target::Command(vec!["naga".into()]), signature.symptom, &signature.text)
        };
        let operation = |name: &str, kinds: [&str; 2]| {
            let [left, right] = kinds
                .map(|kind| format!("[7] (of type Scalar(Scalar {{ kind: {kind}, width: 4 }}))"));
            key(&format!("Operation {name} can't work with {left} and {right}"))
        };
        assert_eq!(operation("Add", ["Sint", "Uint"]), operation("Greater", ["Uint", "Sint"]));
        assert_ne!(operation("Add", ["Sint", "Uint"]), operation("Add", ["Float", "Uint"]));
        assert_eq!(
            key("invalid access Load { pointer: [36] }"),
            key("invalid access Select { condition: [38], accept: [15], reject: [13] }")
        );
        assert_ne!(
            key("unsupported instruction IAddCarry at Function"),
            key("unsupported instruction SpecConstantOp at Type")
        );
    }

    #[test]
    fn validator_messages_lose_their_ids() {
        let text = |log: &str| Signature::of_error(Symptom::InvalidOutput, log).unwrap().text;
        assert_eq!(
            text(
                "error: line 91: ID '12[%a]' defined in block '7[%7]' does not dominate\n  %7 = OpLabel"
            ),
            "ID ID defined in block ID does not dominate"
        );
        assert_eq!(
            text("error: line 3: variable _123 of %main"),
            text("error: line 40: variable _7 of %f")
        );
        assert_ne!(text("error: bad OpTypeInt"), text("error: bad OpTypeFloat"));
    }
}
