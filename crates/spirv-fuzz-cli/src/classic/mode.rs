//! The four jobs of the command line without a subcommand, and the options that each has no use for.

use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, CommandFactory};

use crate::console;

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Fuzz,
    Replay,
    Shrink,
    ForceRed,
}

impl super::Args {
    fn mode(&self) -> Mode {
        match (self.force_render_red, &self.replay.replay, &self.shrink.shrink) {
            (true, ..) => Mode::ForceRed,
            (_, Some(_), _) => Mode::Replay,
            (_, _, Some(_)) => Mode::Shrink,
            _ => Mode::Fuzz,
        }
    }

    /// Scripts written for SPIRV-Tools pass such options, so they are no error.
    pub(super) fn warn_of_idle_options(&self, matches: &ArgMatches) {
        let is_given = |option: &&Arg| {
            matches.value_source(option.get_id().as_str()) == Some(ValueSource::CommandLine)
        };
        for option in crate::Cli::command().get_arguments().filter(is_given) {
            if let Some((name, reason)) = option.get_long().zip(self.why_idle(option)) {
                console::warn(format!("--{name} is ignored: it is for {reason}"));
            }
        }
    }

    /// What the option is for, if this command does not do that. Its heading in the help decides,
    /// so a new option needs no entry here.
    fn why_idle(&self, option: &Arg) -> Option<&'static str> {
        let mode = self.mode();
        let fuzzes = mode == Mode::Fuzz;
        let replays = mode == Mode::Replay;
        let shrinks = mode == Mode::Shrink;
        let validates =
            (fuzzes && self.validation.fuzzer_pass_validation) || self.validation.replay_validation;
        let (is_used, purpose) = match (option.get_id().as_str(), option.get_help_heading()) {
            ("jobs", _) => {
                (shrinks || (fuzzes && self.fuzz.count.is_some()), "--count and --shrink")
            }
            ("strict", _) => (replays || shrinks, "--replay and --shrink"),
            ("spirv_reduce", _) => (shrinks && self.shrink.reduce.is_some(), "--reduce"),
            ("fuzzer_pass_validation", _) | (_, Some("Fuzzing")) => (fuzzes, "fuzzing"),
            (_, Some("Replaying")) => (replays, "--replay"),
            (_, Some("Shrinking")) => (shrinks, "--shrink"),
            (_, Some("Validation")) => {
                (validates, "--fuzzer-pass-validation and --replay-validation")
            }
            _ => return None,
        };
        (!is_used).then_some(purpose)
    }
}
