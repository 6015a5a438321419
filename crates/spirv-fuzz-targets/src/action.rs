//! What one step of a target does.

use serde::{Deserialize, Serialize};
use spirv_fuzz_vulkan::PipelineState;

use crate::wrappers::{file_name, tool_position};

/// Stands for the file that a step reads.
pub(crate) const INPUT: &str = "{}";
/// Stands for the file that a step writes.
pub(crate) const OUTPUT: &str = "{out}";
/// Stands for the stage, as glslang names it.
pub(crate) const STAGE: &str = "{stage}";
/// A word that stands for a list drawn from the target's options.
pub(crate) const OPTIONS: &str = "{options}";

const RUNS: &str = "vulkan";
const COMPILES: &str = "vulkan-compile";
/// The texts of the steps that are drivers.
pub(crate) const DRIVERS: [&str; 2] = [RUNS, COMPILES];

/// What a step does. Its text is `vulkan[:DEVICE]`, `vulkan-compile[:DEVICE]` or a command.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Action {
    /// Runs these words, with no shell.
    Command(Vec<String>),
    /// Gives the module to a Vulkan driver.
    Driver(Driver),
}

/// A Vulkan device, and what it does with a module.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Driver {
    /// Its index or part of its name; the first if `None`.
    pub device: Option<String>,
    /// It runs what it can, and compiles the rest. Otherwise it only compiles.
    pub runs: bool,
}

impl TryFrom<String> for Action {
    type Error = String;

    fn try_from(text: String) -> Result<Action, String> {
        let (name, device) = text.split_once(':').unwrap_or((&text, ""));
        if DRIVERS.contains(&name) {
            let device = (!device.is_empty()).then(|| device.to_owned());
            return Ok(Action::Driver(Driver { device, runs: name == RUNS }));
        }
        let words = shell_words::split(&text).map_err(|error| error.to_string())?;
        if words.is_empty() { Err("it is empty".to_owned()) } else { Ok(Action::Command(words)) }
    }
}

impl From<Action> for String {
    fn from(action: Action) -> String {
        action.to_string()
    }
}

impl std::fmt::Display for Action {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Action::Command(words) => f.pad(&shell_words::join(words)),
            Action::Driver(Driver { device, runs }) => {
                let choice = device.as_ref().map(|device| format!(":{device}")).unwrap_or_default();
                f.pad(&format!("{}{choice}", if *runs { RUNS } else { COMPILES }))
            }
        }
    }
}

impl Action {
    /// A driver that runs shaders on a device.
    pub fn run_on(device: Option<String>) -> Action {
        Action::Driver(Driver { device, runs: true })
    }

    /// The name of the program behind any wrappers, or the text of a driver.
    pub fn tool(&self) -> String {
        match self {
            Action::Command(_) => file_name(self.program().unwrap_or_default()).to_owned(),
            Action::Driver(_) => self.to_string(),
        }
    }

    /// The program behind any wrappers, as it is written.
    pub(crate) fn program(&self) -> Option<&str> {
        let words = self.words();
        let position = tool_position(words);
        let word = words.get(position)?;
        let is_shell_text = position > 0 && words[position - 1] == "-c";
        if is_shell_text { word.split_whitespace().next() } else { Some(word) }
    }

    /// The words of a command; none for a driver.
    pub fn words(&self) -> &[String] {
        match self {
            Action::Command(words) => words,
            Action::Driver(_) => &[],
        }
    }

    pub(crate) fn mentions(&self, placeholder: &str) -> bool {
        self.words().iter().any(|word| word.contains(placeholder))
    }

    /// The action with a list in the place of `{options}`.
    pub fn with_options(&self, options: &[String]) -> Action {
        let Action::Command(words) = self else { return self.clone() };
        let expand = |word: &String| match word.as_str() {
            OPTIONS => options
                .iter()
                .filter(|option| pipeline_state(option).is_none())
                .flat_map(|option| option.split_whitespace())
                .map(str::to_owned)
                .collect(),
            _ => vec![word.clone()],
        };
        Action::Command(words.iter().flat_map(expand).collect())
    }
}

/// The option as a state of a driver's pipeline, if it is one. Such options share a case's list with
/// those of commands.
pub(crate) fn pipeline_state(option: &str) -> Option<PipelineState> {
    option.parse().ok()
}
