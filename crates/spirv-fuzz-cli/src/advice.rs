//! What to tell a user whose command line was probably meant for another job.

use std::ffi::OsString;
use std::path::Path;

use clap::CommandFactory;

use crate::console;

/// Jobs that have no subcommand, with their command lines.
const VERBS: [(&str, &str); 4] = [
    ("fuzz", "INPUT -o OUTPUT"),
    ("replay", "INPUT -o OUTPUT --replay SEQUENCE"),
    ("shrink", "INPUT -o OUTPUT --shrink SEQUENCE -- TEST"),
    ("reduce", "INPUT -o OUTPUT --shrink SEQUENCE --reduce FILE -- TEST"),
];

/// The end of an error, for an input that may be no module: a folder, or a subcommand that does
/// not exist, is misspelt or follows an option.
pub(crate) fn on_input(input: &Path) -> String {
    let word = input.to_string_lossy();
    if let Some((verb, line)) = VERBS.iter().find(|(verb, _)| *verb == word && !input.is_file()) {
        return format!("\n  tip: '{verb}' is no subcommand; write: spirv-fuzz {line}");
    }
    let command = crate::Cli::command();
    let hint = console::suggestion(&word, command.get_subcommands().map(clap::Command::get_name));
    if !hint.is_empty() && !input.is_file() {
        hint + " It must come first."
    } else if input.is_dir() {
        "\n  tip: the input is one module; 'spirv-fuzz campaign' takes a folder".to_owned()
    } else {
        String::new()
    }
}

/// A line on where an unknown option may belong, or nothing.
pub(crate) fn on_unknown_option(option: &str, arguments: &[OsString]) -> String {
    if ["--target", "{}"].iter().all(|word| arguments.iter().any(|argument| argument == word)) {
        return "\n  tip: put a target's whole command in quotes\n".to_owned();
    }
    let command = crate::Cli::command();
    let has_option = |subcommand: &&clap::Command| {
        let mut names = subcommand.get_arguments().filter_map(clap::Arg::get_long);
        names.any(|name| option.strip_prefix("--") == Some(name))
    };
    let owners: Vec<String> = (command.get_subcommands().filter(has_option))
        .map(|subcommand| format!("'spirv-fuzz {}'", subcommand.get_name()))
        .collect();
    if owners.is_empty() {
        return String::new();
    }
    format!("\n  tip: it is an option of {}\n", owners.join(" and "))
}

/// Why a word of a target's command will not do what it seems to. A tool may want it all the same.
pub(crate) fn on_target_word(word: &str) -> Option<String> {
    let is_operator = matches!(word, "|" | "||" | "&&" | ";")
        || word.trim_start_matches(['1', '2', '&']).starts_with(['<', '>']);
    let is_placeholder =
        word.strip_prefix('{').and_then(|rest| rest.strip_suffix('}')).is_some_and(|name| {
            name.chars().all(char::is_alphanumeric)
                && !matches!(name, "" | "out" | "passes" | "options" | "stage")
        });
    if is_operator {
        Some(format!("a target runs with no shell, so '{word}' is an argument; use a script"))
    } else if is_placeholder {
        Some(format!("'{word}' is passed as it is; only {{}} and {{out}} stand for files"))
    } else {
        None
    }
}
