//! From the text of a target to one that can run on this machine.

use std::path::Path;

use crate::action::{DRIVERS, INPUT};
use crate::presets::{self, PRESETS};
use crate::wrappers::{detaches, is_setting, tool_position};
use crate::{Action, Step, TargetError, TargetSpec};

/// Reads a command with `{}` in it, `vulkan[:DEVICE]`, `vulkan-compile[:DEVICE]`, or the name or path of a program
/// that has a preset. A preset can stand for several targets.
pub fn parse(text: &str) -> Result<Vec<TargetSpec>, TargetError> {
    let wrong = |cause: String| TargetError::new(text, cause);
    let mut action = Action::try_from(text.to_owned()).map_err(wrong)?;
    locate(&mut action).map_err(wrong)?;
    let specs = match action.words() {
        [program] => presets::of(program),
        words => (words.is_empty() || action.mentions(INPUT))
            .then(|| vec![TargetSpec::of(action.clone())]),
    };
    let advice = "a command needs {} where the module goes, and quotes around it all; the presets are spirv-opt, spirv-cross, naga, vulkan and vulkan-compile";
    let specs = specs.ok_or_else(|| wrong(advice.to_owned()))?;
    specs.into_iter().map(TargetSpec::checked).collect()
}

/// The presets whose programs are on `PATH`, and the Vulkan driver if there is one.
pub fn on_this_machine() -> Vec<TargetSpec> {
    let has_driver =
        spirv_fuzz_vulkan::devices(&Default::default()).is_ok_and(|devices| !devices.is_empty());
    let presets = PRESETS.iter().filter_map(|program| parse(program).ok()).flatten();
    presets.chain(has_driver.then(|| TargetSpec::of(Action::run_on(None)))).collect()
}

impl TargetSpec {
    /// The target if it makes sense and its programs exist. Its paths become absolute, as findings
    /// are rechecked from other folders.
    pub(crate) fn checked(mut self) -> Result<TargetSpec, TargetError> {
        match self.check().and_then(|()| self.locate()) {
            Ok(()) => Ok(self),
            Err(cause) => Err(TargetError::new(&self.name, cause)),
        }
    }

    fn check(&self) -> Result<(), String> {
        let has_options = !self.options.is_empty() || !self.validity_only_options.is_empty();
        let problem = if self.name.trim().is_empty() {
            "it has no name"
        } else if self.steps.first().is_none_or(|first| first.optional) {
            "it needs a first step, which cannot be optional"
        } else if has_options != self.takes_options() {
            "a list of options and the word {options} in a command go together"
        } else if self.timeout.is_some_and(|time| time.is_zero() || time.as_secs() > 86_400) {
            "the timeout must be above 0 and at most a day"
        } else if self.env.keys().any(|name| !is_variable_name(name)) {
            "a name in env is not that of a variable"
        } else if self.worker.is_some() && (self.launcher.is_empty() || self.driver().is_none()) {
            "a worker is for a driver behind a launcher"
        } else {
            return self.check_steps();
        };
        Err(problem.to_owned())
    }

    fn check_steps(&self) -> Result<(), String> {
        let mut has_module = true;
        for (position, step) in self.steps.iter().enumerate() {
            let is_last = position + 1 == self.steps.len();
            let problem = match &step.command {
                Action::Driver(_) if !is_last || !has_module => {
                    "a driver comes last, and needs a SPIR-V module"
                }
                Action::Command(_) if !step.command.mentions(INPUT) => {
                    "it needs {} where its input goes"
                }
                Action::Command(words) if detaches(words) => {
                    "setsid would hide how it ends; leave that out, as each command gets a process group"
                }
                _ if step.writes.is_some() && step.extension().is_none() => {
                    "it has `writes`, but no {out}"
                }
                _ if step.writes.as_deref().is_some_and(|writes| !is_variable_name(writes)) => {
                    "`writes` is an extension such as glsl, without a dot"
                }
                _ if step.limits.iter().any(String::is_empty) => {
                    "an empty limit would hide every rejection"
                }
                _ => {
                    has_module = step.extension().map_or(has_module, |_| step.writes_module());
                    continue;
                }
            };
            return Err(format!("step {}: {problem}", position + 1));
        }
        Ok(())
    }

    fn locate(&mut self) -> Result<(), String> {
        if let Some(icd) = &mut self.icd {
            match icd.canonicalize() {
                Ok(found) => *icd = found,
                Err(_) if !self.launcher.is_empty() => {}
                Err(error) => return Err(format!("icd: {}: {error}", icd.display())),
            }
        }
        // A launcher may lead to another machine, with other files and programs.
        if !self.launcher.is_empty() {
            return locate_words(&mut self.launcher);
        }
        let is_needed = |step: &&mut Step| !step.optional;
        self.steps.iter_mut().filter(is_needed).try_for_each(|step| locate(&mut step.command))?;
        locate_words(&mut self.version_command)
    }

    /// Ends the target before an optional step whose program is missing, and gives that program.
    pub fn drop_missing_steps(&mut self) -> Option<String> {
        let is_missing = |step: &mut Step| step.optional && locate(&mut step.command).is_err();
        let position =
            self.steps.iter_mut().position(is_missing).filter(|_| self.launcher.is_empty())?;
        Some(self.steps.split_off(position)[0].command.tool())
    }
}

pub(crate) fn is_variable_name(name: &str) -> bool {
    name.starts_with(|c: char| !c.is_ascii_digit())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

fn locate(action: &mut Action) -> Result<(), String> {
    match action {
        Action::Command(words) => locate_words(words),
        Action::Driver(_) => Ok(()),
    }
}

fn locate_words(words: &mut [String]) -> Result<(), String> {
    let Some(program) = words.first() else { return Ok(()) };
    which::which(program).map_err(|_| absence(program))?;
    let tool = tool_position(words);
    for position in [0, tool] {
        let path = Path::new(&words[position]);
        // Behind an interpreter, a plain name is a script in the working directory.
        let is_local =
            path.components().count() > 1 || (position > 0 && which::which(path).is_err());
        if let Some(absolute) =
            std::path::absolute(path).ok().filter(|path| is_local && path.is_file())
        {
            words[position] = absolute.to_string_lossy().into_owned();
        }
    }
    Ok(())
}

/// Why a target's program cannot be run.
fn absence(program: &str) -> String {
    let advice = if Path::new(program).is_file() {
        "; a file needs a path such as ./NAME, and must be executable".to_owned()
    } else if is_setting(program) {
        "; to set a variable, start with env".to_owned()
    } else {
        let name = program.split(':').next().unwrap_or(program);
        let names = PRESETS.into_iter().chain(DRIVERS);
        spirv_fuzz_io::suggestion(name, names.filter(|_| !PRESETS.contains(&name)))
    };
    format!("there is no program '{program}'{advice}")
}
