//! Takes out of a message what varies between the cases of one bug.

use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

use super::pattern;

const LONGEST: usize = 240;

type Rules = Vec<(Regex, &'static str)>;

fn rules<const N: usize>(sources: [(&str, &'static str); N]) -> Rules {
    sources.into_iter().map(|(source, replacement)| (pattern(source), replacement)).collect()
}

const FOLDERS: (&str, &str) = (r"[^\s'`(\x22]*/([\w.+-]+)", "$1");
const SPACES: (&str, &str) = (r"\s+", " ");

/// These define the signatures of version 1 of campaign folders, so they must not change.
static NUMBERS: LazyLock<Rules> = LazyLock::new(|| {
    rules([
        FOLDERS,
        (r"(error: )?line \d+: ", ""),
        (r"'?\d+\[%[^\]]*\]'?", "ID"),
        (r"%[\w.]+", "ID"),
        (r"(\.\w+):\d+(:\d+)?", "$1"),
        (r"\b0x[0-9a-fA-F]+", "N"),
        (r"(\b|_)-?\d+(\.\d+)?(?:[uf]\b|\b|(_))", "${1}N${3}"),
        (r"\b([iubd]?vec|mat)\d(x\d)?", "${1}N"),
        (r"N(, N)+", "N"),
        SPACES,
    ])
});

static CLUTTER: LazyLock<Rules> =
    LazyLock::new(|| rules([FOLDERS, (r"^(error: )?line \d+: ", ""), SPACES]));

/// A path in a temporary folder, or a name as `mktemp` and Python make them.
static TEMPORARY: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?:/var|/private)?/(?:tmp|dev/shm|var/folders)/[\w.+/-]+|\$TMPDIR/[\w.+/-]+|\btmp\.?\w{6,}[\w.]*",
    )
});

/// A UUID, or hexadecimal digits that are too many for a word.
static HASH: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"\b[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}\b|\b[0-9a-f]{8,}\b"));

static QUOTED_NAME: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"(['"`])([A-Za-z_][\w.]*)(['"`])"#));

/// A log without colour codes and control bytes.
pub fn plain_text(log: &str) -> String {
    // The stripper keeps line feeds alone, and tabs mark the causes of an error.
    let pieces: Vec<String> = log.split('\t').map(strip_ansi_escapes::strip_str).collect();
    pieces.join("\t")
}

fn apply(rules: &Rules, message: &str) -> String {
    let is_kept = |c: &char| !c.is_control() || c.is_whitespace();
    let mut text: String = message.chars().take(8 * LONGEST).filter(is_kept).collect();
    for (pattern, replacement) in rules {
        text = pattern.replace_all(&text, *replacement).into_owned();
    }
    text.trim().chars().take(LONGEST).collect()
}

pub(super) fn without_numbers(message: &str) -> String {
    apply(&NUMBERS, message)
}

pub(super) fn title(message: &str) -> String {
    apply(&CLUTTER, message)
}

/// A message without ids, numbers, folders, random names and quoted identifiers.
pub fn generalized(message: &str) -> String {
    let text = without_numbers(&without_random_names(message));
    // What an assertion or an exception quotes is the compiler's own code.
    if text.contains("ssertion") || text.contains("instance of") {
        return text;
    }
    let replace = |found: &Captures<'_>| {
        let is_spirv_word = ["Op", "SPV_", "GL_"].iter().any(|start| found[2].starts_with(start));
        if is_spirv_word { found[0].to_owned() } else { format!("{}NAME{}", &found[1], &found[3]) }
    };
    QUOTED_NAME.replace_all(&text, replace).into_owned()
}

fn without_random_names(message: &str) -> String {
    // A compiler may have been built in a temporary folder.
    const SOURCES: [&str; 6] = [".c", ".cc", ".cpp", ".h", ".hpp", ".rs"];
    let replace = |found: &Captures<'_>| {
        let is_source = SOURCES.iter().any(|extension| found[0].ends_with(extension));
        if is_source { found[0].to_owned() } else { "FILE".to_owned() }
    };
    HASH.replace_all(&TEMPORARY.replace_all(message, replace), "N").into_owned()
}
