//! The public name of what is tested.

use std::path::Path;

use serde::{Deserialize, Serialize};
use spirv_fuzz_targets::{Action, Config, Driver, TargetSpec};

use crate::Error;

/// A compiler or driver under test.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Target {
    /// The words of a command, run with no shell. `{}` stands for the module's path, and `{out}`
    /// for where the command writes a SPIR-V module of its own.
    Command(Vec<String>),
    /// The Vulkan device with this index or part of a name; the first if `None`.
    Vulkan(Option<String>),
    /// A target of a preset or a configuration, with a name and perhaps several steps.
    Described(Description),
}

/// A target in full. It serializes as a `[[target]]` of a configuration does.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Description(Box<TargetSpec>);

impl Target {
    /// Reads a command with `{}` in it, `vulkan[:DEVICE]`, `vulkan-compile[:DEVICE]`, or the name or
    /// path of a program that has a preset. A preset can stand for several targets.
    ///
    /// # Errors
    ///
    /// [`Error::Target`] if the text is none of these, or its program does not exist.
    pub fn parse(text: &str) -> Result<Vec<Target>, Error> {
        Ok(spirv_fuzz_targets::parse(text)?.into_iter().map(Target::from).collect())
    }

    /// The targets of a configuration file.
    ///
    /// # Errors
    ///
    /// [`Error::File`] if it cannot be read, and those of [`Target::parse`].
    pub fn from_config(path: &Path) -> Result<Vec<Target>, Error> {
        Ok(Config::read(path)?.targets()?.into_iter().map(Target::from).collect())
    }

    /// The presets whose programs are on `PATH`, and the Vulkan driver if there is one.
    pub fn on_this_machine() -> Vec<Target> {
        spirv_fuzz_targets::on_this_machine().into_iter().map(Target::from).collect()
    }

    /// The program's name, or `vulkan`. Targets of one tool share their findings. For an
    /// interpreter or a wrapper such as `env`, it is the first word that is neither.
    pub fn tool(&self) -> String {
        self.spec().tool()
    }

    /// The target as the other crates take it.
    #[doc(hidden)]
    pub fn spec(&self) -> TargetSpec {
        match self {
            Target::Command(words) => TargetSpec::of(Action::Command(words.clone())),
            Target::Vulkan(device) => TargetSpec::of(Action::run_on(device.clone())),
            Target::Described(description) => (*description.0).clone(),
        }
    }

    pub(crate) fn of_action(action: Action) -> Target {
        match action {
            Action::Command(words) => Target::Command(words),
            Action::Driver(Driver { device, runs: true }) => Target::Vulkan(device),
            compiles => Target::Described(Description(Box::new(TargetSpec::of(compiles)))),
        }
    }
}

#[doc(hidden)]
impl From<TargetSpec> for Target {
    fn from(spec: TargetSpec) -> Target {
        let plain = spec.steps.first().map(|step| Target::of_action(step.command.clone()));
        plain
            .filter(|plain| plain.spec() == spec)
            .unwrap_or_else(|| Target::Described(Description(Box::new(spec))))
    }
}

impl std::fmt::Display for Target {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(&self.spec().name)
    }
}
