//! A run of a target as shell commands, for someone who wants to see a failure for themselves.

use spirv_fuzz_io::quoted;
use spirv_ir::Module;

use crate::executor::stage_name;
use crate::spec::{INPUT, OUTPUT, STAGE};
use crate::{Action, TargetSpec};

/// Writes the commands of a target. Its paths are shell text, and all else is quoted.
pub struct Script<'a> {
    /// The target.
    pub target: &'a TargetSpec,
    /// What stands for its `{options}`.
    pub options: &'a [String],
    /// The module that it is given.
    pub module: &'a Module,
    /// The path of that module.
    pub input: &'a str,
    /// What goes before the name of a file that a step writes.
    pub out: &'a str,
    /// The words of `spirv-fuzz` that take a module to a driver, such as `run --inputs a.toml`.
    pub on_driver: &'a str,
}

impl Script<'_> {
    /// A line for each step up to `last`, and the path of the last file that they write.
    pub fn lines(&self, last: usize) -> (Vec<String>, String) {
        let mut file = self.input.to_owned();
        let mut lines = Vec::new();
        for (position, step) in self.target.steps.iter().enumerate().take(last + 1) {
            let output =
                self.target.output_name(position).map(|name| format!("{}{name}", self.out));
            let command = match step.command.with_options(self.options) {
                Action::Command(words) => {
                    self.command(&words, &file, output.as_deref().unwrap_or_default())
                }
                Action::Run(device) => {
                    let choice = device
                        .map(|device| format!(" --device {}", quoted(device)))
                        .unwrap_or_default();
                    format!("spirv-fuzz {} {file} --on vulkan{choice}", self.on_driver)
                }
            };
            lines.push(self.surroundings() + &command);
            file = output.unwrap_or(file);
        }
        (lines, file)
    }

    /// The variables and the launcher, each followed by a space.
    fn surroundings(&self) -> String {
        let environment = self.target.environment();
        let variables = environment.iter().map(|(name, value)| format!("{name}={}", quoted(value)));
        variables.chain(self.target.launcher.iter().map(quoted)).map(|word| word + " ").collect()
    }

    fn command(&self, words: &[String], input: &str, output: &str) -> String {
        let piece = |text: &str| if text.is_empty() { String::new() } else { quoted(text) };
        let around_input =
            |text: &str| text.split(INPUT).map(piece).collect::<Vec<String>>().join(input);
        let word = |word: &String| {
            let word = word.replace(STAGE, stage_name(self.module));
            let filled = word.split(OUTPUT).map(around_input).collect::<Vec<String>>().join(output);
            if filled.is_empty() { quoted("") } else { filled }
        };
        words.iter().map(word).collect::<Vec<String>>().join(" ")
    }
}
