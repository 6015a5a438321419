//! A target as data. Users write this form in configurations, and findings store it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use spirv_fuzz_oracle::Language;

use crate::action::{Action, Driver, OPTIONS, OUTPUT};
use crate::wrappers::{file_name, timeout_position, tool_position};

/// A compiler or driver under test.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TargetSpec {
    /// What reports call it. No two targets of a campaign have the same.
    pub name: String,
    /// Each step reads what the last one before it wrote, or else the module.
    pub steps: Vec<Step>,
    /// Variables to set for every step.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub env: BTreeMap<String, String>,
    /// The manifest of the one Vulkan driver that the steps see.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub icd: Option<PathBuf>,
    /// A command that goes before that of every step, and before a driver's worker.
    #[serde(default, with = "words", skip_serializing_if = "Vec::is_empty")]
    pub launcher: Vec<String>,
    /// The path of `spirv-fuzz` where the launcher leads; by default that of the running program.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub worker: Option<PathBuf>,
    /// A command whose first line of output is the version.
    #[serde(default, with = "words", skip_serializing_if = "Vec::is_empty")]
    pub version_command: Vec<String>,
    /// The time that a step gets, in the place of the campaign's.
    #[serde(default, with = "time", skip_serializing_if = "Option::is_none")]
    pub timeout: Option<Duration>,
    /// What `{options}` is drawn from. One option may be several words.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub options: Vec<String>,
    /// More options, which may change the result. With one of them, only validity is checked.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub validity_only_options: Vec<String>,
}

/// One program or driver that a module goes through.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Step {
    /// What reports call it; by default its tool.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// What it does.
    pub command: Action,
    /// The extension of the file `{out}`; by default that of a SPIR-V module.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub writes: Option<String>,
    /// Parts of the messages by which it says that a module is beyond it. Those are no findings.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub limits: Vec<String>,
    /// If its program is missing, the target ends before it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub optional: bool,
    /// It fixes specialization constants at their defaults, so other values cannot reach its output.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub specializes: bool,
}

impl Step {
    pub(crate) fn new(command: Action) -> Step {
        Step {
            name: None,
            command,
            writes: None,
            limits: Vec::new(),
            optional: false,
            specializes: false,
        }
    }

    /// What reports call it.
    pub fn name(&self) -> String {
        self.name.clone().unwrap_or_else(|| self.command.tool())
    }

    /// The extension of the file that it writes, if it writes one.
    pub(crate) fn extension(&self) -> Option<&str> {
        self.command.mentions(OUTPUT).then(|| self.writes.as_deref().unwrap_or("spv"))
    }

    pub(crate) fn writes_module(&self) -> bool {
        self.extension() == Some("spv")
    }

    pub(crate) fn language(&self) -> Option<Language> {
        Language::of_extension(self.extension()?)
    }
}

impl TargetSpec {
    /// A target of one step, which is named after it.
    pub fn of(action: Action) -> TargetSpec {
        let mut spec = TargetSpec {
            name: action.to_string(),
            steps: vec![Step::new(action)],
            ..TargetSpec::default()
        };
        crate::presets::expand_passes(&mut spec);
        spec
    }

    /// The program of the first step. A driver goes by the name of its target.
    pub fn tool(&self) -> String {
        self.tool_of(0)
    }

    pub(crate) fn tool_of(&self, position: usize) -> String {
        match self.steps.get(position).map(|step| &step.command) {
            Some(command @ Action::Command(_)) => command.tool(),
            _ => self.name.clone(),
        }
    }

    /// Whether two targets are builds or uses of one tool, or both drivers.
    pub fn is_related_to(&self, other: &TargetSpec) -> bool {
        self.tool() == other.tool() || (self.driver().is_some() && other.driver().is_some())
    }

    /// The target without the folders of its programs, as someone on another machine would run it.
    pub fn without_folders(&self) -> TargetSpec {
        let mut moved = self.clone();
        for program in self.steps.iter().filter_map(|step| step.command.program()) {
            moved.replace_program(Path::new(file_name(program)));
        }
        moved
    }

    /// What it runs, and in which surroundings. It stays the same when a build moves.
    pub fn usage(&self) -> String {
        let commands: Vec<String> =
            self.without_folders().steps.iter().map(|step| step.command.to_string()).collect();
        let variables = self.environment().into_iter();
        let variables = variables.map(|(name, value)| format!("{name}={} ", file_name(&value)));
        let launcher = self.launcher.iter().map(|word| format!("{} ", file_name(word)));
        let surroundings: String = variables.chain(launcher).collect();
        format!("{}: {surroundings}{}", self.tool(), commands.join("; "))
    }

    /// Whether a step writes a file.
    pub fn writes_file(&self, position: usize) -> bool {
        self.steps.get(position).is_some_and(|step| step.extension().is_some())
    }

    /// Its program and that program's surroundings. Targets that differ only in flags share this.
    pub fn build(&self) -> String {
        let start = self.steps.first().map(|step| match &step.command {
            Action::Command(words) => {
                shell_words::join(words.iter().take(tool_position(words) + 1))
            }
            driver => driver.to_string(),
        });
        let variables =
            self.environment().into_iter().map(|(name, value)| format!("{name}={value}"));
        variables
            .chain(self.launcher.iter().cloned())
            .chain(start)
            .collect::<Vec<String>>()
            .join(" ")
    }

    /// If this target does all that the plain command of `old` did, the options that it needs for
    /// that. So a preset takes over the findings of its commands in version 1 of a folder.
    pub fn options_to_stand_for(&self, old: &TargetSpec) -> Option<Vec<String>> {
        let arguments =
            |spec: &TargetSpec| Some(spec.steps.first()?.command.words().get(1..)?.to_vec());
        let (ours, theirs) = arguments(self).zip(arguments(old))?;
        let only_adds_output = ours.iter().all(|word| {
            theirs.contains(word) || ["--output", OUTPUT, OPTIONS].contains(&word.as_str())
        });
        let options: Vec<String> = theirs.into_iter().filter(|word| !ours.contains(word)).collect();
        let is_plain = old.steps.len() == 1 && old.tool() == self.tool();
        (is_plain && only_adds_output && self.known_options(&options) == options).then_some(options)
    }

    /// The time that a step gets. A `timeout` around a command counts, if it is shorter.
    pub fn limit(&self, default: Duration) -> Duration {
        let stated = self.steps.iter().filter_map(|step| {
            let words = step.command.words();
            crate::duration(&words[timeout_position(words)?]).ok().filter(|time| !time.is_zero())
        });
        stated.fold(self.timeout.unwrap_or(default), Duration::min)
    }

    /// Whether it gives something to hold against the interpreter's result.
    pub fn has_results(&self) -> bool {
        self.runs_on_driver() || self.steps.iter().any(Step::writes_module)
    }

    /// Its last step, if that is a driver.
    pub fn driver(&self) -> Option<&Driver> {
        match &self.steps.last()?.command {
            Action::Driver(driver) => Some(driver),
            Action::Command(_) => None,
        }
    }

    /// Whether it hands the module to a driver to run.
    pub fn runs_on_driver(&self) -> bool {
        self.driver().is_some_and(|driver| driver.runs)
    }

    /// The variables that its steps get. Loaders differ in which of the two names they read first.
    pub(crate) fn environment(&self) -> BTreeMap<String, String> {
        let mut environment = self.env.clone();
        if let Some(icd) = &self.icd {
            for name in ["VK_ICD_FILENAMES", "VK_DRIVER_FILES"] {
                environment.insert(name.to_owned(), icd.to_string_lossy().into_owned());
            }
        }
        environment
    }

    /// The name of the file that a step writes. The last module is the target's output.
    pub(crate) fn output_name(&self, position: usize) -> Option<String> {
        let extension = self.steps[position].extension()?;
        let is_output = self.steps.iter().rposition(Step::writes_module) == Some(position);
        Some(if is_output {
            "output.spv".to_owned()
        } else {
            format!("step{}.{extension}", position + 1)
        })
    }

    /// Puts `program` in the place of each tool with the same file name. False if there is none.
    pub fn replace_program(&mut self, program: &Path) -> bool {
        let commands = self.steps.iter_mut().filter_map(|step| match &mut step.command {
            Action::Command(words) => Some(words),
            Action::Driver(_) => None,
        });
        let mut is_replaced = false;
        for words in commands.chain([&mut self.version_command]) {
            let position = tool_position(words);
            let has_name =
                |word: &&mut String| program.file_name() == Some(file_name(word).as_ref());
            if let Some(word) = words.get_mut(position).filter(has_name) {
                *word = program.to_string_lossy().into_owned();
                is_replaced = true;
            }
        }
        is_replaced
    }
}

/// A command as one string, quoted as for a shell.
mod words {
    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    pub(super) fn serialize<S: Serializer>(words: &[String], to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(&shell_words::join(words))
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<String>, D::Error> {
        shell_words::split(&String::deserialize(from)?).map_err(D::Error::custom)
    }
}

/// A time such as `"10s"`.
mod time {
    use std::time::Duration;

    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    pub(super) fn serialize<S: Serializer>(
        time: &Option<Duration>,
        to: S,
    ) -> Result<S::Ok, S::Error> {
        to.collect_str(&humantime::format_duration(time.unwrap_or_default()))
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(
        from: D,
    ) -> Result<Option<Duration>, D::Error> {
        crate::duration(&String::deserialize(from)?).map(Some).map_err(D::Error::custom)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn target(line: &str) -> TargetSpec {
        TargetSpec::of(line.to_owned().try_into().unwrap())
    }

    #[test]
    fn a_newer_program_replaces_the_tool_and_not_its_wrapper() {
        for (old, new) in [
            ("/build=old/cc {}", "/new/cc {}"),
            ("env LIB=/old/cc cc {}", "env LIB=/old/cc /new/cc {}"),
            ("opt cc {}", "opt cc {}"),
        ] {
            let mut spec = target(old);
            assert_eq!(spec.replace_program(Path::new("/new/cc")), old != new);
            assert_eq!(spec.steps, target(new).steps);
        }
    }

    #[test]
    fn a_target_is_not_named_after_a_wrapper() {
        for line in [
            "timeout 5 ./cc {}",
            "timeout -s KILL -k 1s 2.5m /opt/cc {}",
            "/usr/bin/env -u LANG X=1 ./cc {}",
            "nice -n 5 taskset -c 0-3 valgrind --quiet cc {}",
            "python3.11 -u cc {}",
            "sh -c './cc \"$0\"' {}",
            "'/my tools/cc' {}",
        ] {
            assert_eq!(target(line).tool(), "cc", "{line}");
        }
    }
}
