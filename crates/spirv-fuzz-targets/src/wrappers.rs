//! Finds the tool in a command that starts with wrappers or an interpreter.

use std::path::Path;

/// Programs that run another, each with those of its options that take a word as their value.
const WRAPPERS: [(&str, &[&str]); 20] = [
    ("bash", &["-o"]),
    ("chrt", &[]),
    ("dash", &["-o"]),
    ("env", &["-u", "--unset", "-C", "--chdir"]),
    ("ionice", &[]),
    ("nice", &[]),
    ("node", &[]),
    ("nohup", &[]),
    ("perl", &[]),
    ("prlimit", &[]),
    ("python", &["-W", "-X"]),
    ("setsid", &[]),
    ("sh", &["-o"]),
    ("stdbuf", &["-i", "-o", "-e"]),
    ("taskset", &[]),
    ("time", &["-f", "-o"]),
    ("timeout", &["-s", "--signal"]),
    ("valgrind", &[]),
    ("wine", &[]),
    ("xvfb-run", &["-s"]),
];

/// The position of the first word that is neither a wrapper nor an argument of one.
pub(crate) fn tool_position(words: &[String]) -> usize {
    let mut takes_value: &[&str] = &[];
    let mut is_value = false;
    for (position, word) in words.iter().enumerate() {
        if std::mem::take(&mut is_value) {
            continue;
        }
        if let Some(options) = wrapper(word) {
            takes_value = options;
        } else if position > 0 && (word.starts_with('-') || is_setting(word) || is_number(word)) {
            is_value = takes_value.contains(&word.as_str());
        } else {
            // An interpreter that is given only the module is itself the tool.
            return if word.starts_with('{') { 0 } else { position };
        }
    }
    0
}

/// The position of the time that a `timeout` around the tool allows.
pub(crate) fn timeout_position(words: &[String]) -> Option<usize> {
    let start =
        words[..tool_position(words)].iter().position(|word| file_name(word) == "timeout")?;
    let is_value = |position: usize| {
        ["-k", "--kill-after", "-s", "--signal"].contains(&words[position - 1].as_str())
    };
    (start + 1..words.len()).find(|&position| is_number(&words[position]) && !is_value(position))
}

/// Whether a wrapper exits at once and leaves the tool running, as `setsid` does when it leads a group.
pub(crate) fn detaches(words: &[String]) -> bool {
    let wrappers = &words[..tool_position(words)];
    wrappers.iter().any(|word| file_name(word) == "setsid")
        && !wrappers.iter().any(|word| word == "-w" || word == "--wait")
}

/// A version may follow the name, as in `python3.11`.
fn wrapper(word: &str) -> Option<&'static [&'static str]> {
    let name = file_name(word).trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
    WRAPPERS.iter().find(|(wrapper, _)| *wrapper == name).map(|(_, options)| *options)
}

/// A time, a priority, or a list or mask of processors.
fn is_number(word: &str) -> bool {
    let is_digit = |c: char| c.is_ascii_hexdigit() || ".,-xsmh".contains(c);
    word.starts_with(|c: char| c.is_ascii_digit()) && word.chars().all(is_digit)
}

pub(crate) fn is_setting(word: &str) -> bool {
    word.split(['/', ' ']).next().is_some_and(|start| start.contains('='))
}

pub(crate) fn file_name(path: &str) -> &str {
    Path::new(path).file_name().and_then(|name| name.to_str()).unwrap_or(path)
}
