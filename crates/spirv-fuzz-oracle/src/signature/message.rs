//! Finds the one message in a log that says what went wrong.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::pattern;

// In both lists the most telling comes first, and a pattern's groups make the message.

static SANITIZERS: LazyLock<[Regex; 3]> = LazyLock::new(|| {
    [
        r"SUMMARY: (\w+Sanitizer: .*)",
        r"(\S+: runtime error: .*)",
        r"(?:ERROR|WARNING): (\w+Sanitizer: .*)",
    ]
    .map(pattern)
});

static LAST_WORDS: LazyLock<[Regex; 8]> = LazyLock::new(|| {
    [
        r"(panicked at .*)\n?(.*)",
        r"(?:\S+: )?(\S+:\d+: .*Assertion .* failed)",
        r"(?i)(assert(?:ion)?\b.*fail.*)",
        r"(terminate called .*)\n?(?:\s*what\(\):(.*))?",
        r"(LLVM ERROR: .*|NIR validation failed.*|SPIR-V parsing FAILED:\s+(?:In file.*\s+)?.*)",
        // What follows the `@` name of an intrinsic, or a colon, is the instruction at fault.
        r"(ACO ERROR:)\s+(?:In file.*\s+)?([^:\n]*(?::.*@\w+)?)",
        r"(has overflowed its stack)",
        r"(memory allocation of \d+ bytes failed)",
    ]
    .map(pattern)
});

fn first_match(patterns: &[Regex], log: &str) -> Option<String> {
    let groups = patterns.iter().find_map(|pattern| pattern.captures(log))?;
    let parts: Vec<&str> = groups.iter().skip(1).flatten().map(|group| group.as_str()).collect();
    Some(parts.join(" "))
}

pub(super) fn sanitizer_report(log: &str) -> Option<String> {
    first_match(&*SANITIZERS, log)
}

/// The message of a dying program.
pub(super) fn fatal(log: &str) -> Option<String> {
    sanitizer_report(log).or_else(|| first_match(&*LAST_WORDS, log))
}

/// The first line that speaks of an error, or the last of the causes that are listed under it.
pub(super) fn error(log: &str) -> Option<String> {
    let is_warning =
        |line: &str| line.trim_start_matches(['[', ' ']).to_lowercase().starts_with("warn");
    let lines: Vec<&str> =
        log.lines().filter(|line| !line.trim().is_empty() && !is_warning(line)).collect();
    let says_so = |line: &&str| {
        let line = line.to_lowercase();
        ["error", "exception", "fail", "invalid"].iter().any(|word| line.contains(word))
    };
    let (first, rest) = lines[lines.iter().position(says_so).unwrap_or(0)..].split_first()?;
    let has_heading = rest.first().is_some_and(|line| line.starts_with("Caused by"));
    let causes = rest.iter().take_while(|line| has_heading || line.starts_with('\t'));
    let cause = causes.take_while(|line| !line.starts_with("Stack backtrace")).last();
    Some((*cause.unwrap_or(first)).to_owned())
}
