//! What is tested: a command, or a Vulkan driver.

mod presets;

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::Error;
pub(crate) use presets::PassPool;

pub(crate) const INPUT: &str = "{}";
pub(crate) const OUTPUT: &str = "{out}";
/// A word that stands for a random list of `spirv-opt` passes.
pub(crate) const PASSES: &str = "{passes}";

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
}

impl Target {
    /// Reads a command with `{}` in it, `vulkan`, `vulkan:DEVICE`, or the name or path of a program
    /// that has a preset. A preset can stand for several targets.
    ///
    /// # Errors
    ///
    /// [`Error::Target`] if the text is none of these, or its program does not exist.
    pub fn parse(text: &str) -> Result<Vec<Target>, Error> {
        if let Some(device) = text.strip_prefix("vulkan:").or((text == "vulkan").then_some("")) {
            return Ok(vec![Target::Vulkan(
                Some(device.to_owned()).filter(|device| !device.is_empty()),
            )]);
        }
        let mut words = shell_words::split(text).map_err(|error| Error::target(text, error))?;
        let program = words.first_mut().ok_or_else(|| Error::target(text, "it is empty"))?;
        let found = which::which(&program).map_err(|_| Error::target(text, absence(program)))?;
        // Findings are rechecked from other folders.
        if Path::new(program).components().count() > 1 {
            *program = std::path::absolute(&found).unwrap_or(found).to_string_lossy().into_owned();
        }
        let commands = match words.as_slice() {
            [program] => presets::commands(program),
            _ => words.iter().any(|word| word.contains(INPUT)).then(|| vec![words.clone()]),
        };
        let advice = "a command needs {} where the module goes, and quotes around it all; the presets are spirv-opt, spirv-cross, naga and vulkan";
        Ok(commands
            .ok_or_else(|| Error::target(text, advice))?
            .into_iter()
            .map(Target::Command)
            .collect())
    }

    /// The presets whose programs are on `PATH`, and the Vulkan driver if there is one.
    pub fn on_this_machine() -> Vec<Target> {
        let has_driver = spirv_fuzz_vulkan::devices(&Default::default())
            .is_ok_and(|devices| !devices.is_empty());
        let presets =
            presets::PROGRAMS.iter().filter_map(|program| Target::parse(program).ok()).flatten();
        presets.chain(has_driver.then_some(Target::Vulkan(None))).collect()
    }

    /// The program's name, or `vulkan`. Targets of one tool share their findings. For an
    /// interpreter or a wrapper such as `env`, it is the first word that is neither.
    pub fn tool(&self) -> String {
        match self {
            Target::Command(words) => {
                words.get(tool_position(words)).map_or("", |word| file_name(word)).to_owned()
            }
            Target::Vulkan(_) => self.to_string(),
        }
    }

    /// The target with the one of `programs` that has its tool's file name, if there is one.
    pub(crate) fn with_program(&self, programs: &[PathBuf]) -> Target {
        let newer = programs.iter().find(|path| path.file_name() == Some(self.tool().as_ref()));
        let mut target = self.clone();
        if let (Target::Command(words), Some(newer)) = (&mut target, newer) {
            let position = tool_position(words);
            words[position] = newer.to_string_lossy().into_owned();
        }
        target
    }

    /// The target with a list in the place of `{passes}`.
    pub(crate) fn with_passes(&self, passes: &[&str]) -> Target {
        let Target::Command(words) = self else { return self.clone() };
        let expand = |word: &String| match word.as_str() {
            PASSES => passes.iter().flat_map(|pass| pass.split(' ')).map(str::to_owned).collect(),
            _ => vec![word.clone()],
        };
        Target::Command(words.iter().flat_map(expand).collect())
    }

    /// Whether it gives something to compare with the original's result.
    pub(crate) fn has_results(&self) -> bool {
        matches!(self, Target::Vulkan(_)) || self.mentions(OUTPUT)
    }

    pub(crate) fn mentions(&self, placeholder: &str) -> bool {
        matches!(self, Target::Command(words) if words.iter().any(|word| word.contains(placeholder)))
    }
}

/// Why a target's program cannot be run.
fn absence(program: &str) -> String {
    let presets = presets::PROGRAMS.into_iter().chain(["vulkan"]);
    let advice = if Path::new(program).is_file() {
        "; a file needs a path such as ./NAME, and must be executable".to_owned()
    } else if is_setting(program) {
        "; to set a variable, start with env".to_owned()
    } else {
        let name = program.split(':').next().unwrap_or(program);
        spirv_fuzz_io::suggestion(name, presets.filter(|_| !presets::PROGRAMS.contains(&name)))
    };
    format!("there is no program '{program}'{advice}")
}

fn is_setting(word: &str) -> bool {
    word.split('/').next().is_some_and(|start| start.contains('='))
}

fn tool_position(words: &[String]) -> usize {
    const WRAPPERS: [&str; 9] =
        ["env", "sh", "bash", "python", "python3", "node", "nice", "wine", "valgrind"];
    let is_tool = |word: &String| {
        !word.starts_with('-') && !is_setting(word) && !WRAPPERS.contains(&file_name(word))
    };
    words.iter().position(is_tool).unwrap_or(0)
}

fn file_name(path: &str) -> &str {
    Path::new(path).file_name().and_then(|name| name.to_str()).unwrap_or(path)
}

impl std::fmt::Display for Target {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Target::Command(words) => f.pad(&shell_words::join(words)),
            Target::Vulkan(None) => f.pad("vulkan"),
            Target::Vulkan(Some(device)) => f.pad(&format!("vulkan:{device}")),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_newer_program_replaces_the_tool_and_not_its_wrapper() {
        let command = |line: &str| Target::Command(line.split(' ').map(str::to_owned).collect());
        let replaced = |line: &str| command(line).with_program(&["/new/cc".into()]);
        assert_eq!(replaced("/build=old/cc {}"), command("/new/cc {}"));
        assert_eq!(replaced("env LIB=/old/cc cc {}"), command("env LIB=/old/cc /new/cc {}"));
        assert_eq!(replaced("opt cc {}"), command("opt cc {}"));
    }
}
