//! A run of a target as shell commands, for someone who wants to see a failure for themselves.

use std::collections::BTreeMap;

use spirv_fuzz_io::quoted;
use spirv_fuzz_vulkan::Depth;
use spirv_ir::Module;

use crate::action::{INPUT, OUTPUT, STAGE, pipeline_state};
use crate::command_line::is_variable_name;
use crate::executor::stage_name;
use crate::{Action, Driver, TargetSpec};

/// How the names of variables start that choose or change a driver.
const DRIVER_VARIABLES: [&str; 27] = [
    "VK_",
    "LD_PRELOAD",
    "LD_LIBRARY_PATH",
    "MESA_",
    "NIR_",
    "GALLIUM_",
    "GALLIVM_",
    "LP_",
    "RADV_",
    "ACO_",
    "AMDGPU_",
    "AMDVLK_",
    "ANV_",
    "INTEL_",
    "NVK_",
    "NAK_",
    "NOUVEAU_",
    "__GL_",
    "__NV_",
    "TU_",
    "IR3_",
    "FD_GPU_",
    "HK_",
    "AGX_",
    "PAN_",
    "V3D_",
    "MVK_",
];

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
    /// How far the driver takes it.
    pub depth: Option<Depth>,
}

impl Script<'_> {
    /// A line for each step up to `last`, and the path of the last file that they write.
    pub fn lines(&self, last: usize) -> (Vec<String>, String) {
        let mut file = self.input.to_owned();
        let mut lines = Vec::new();
        for (position, step) in self.target.steps.iter().enumerate().take(last + 1) {
            let output =
                self.target.output_name(position).map(|name| format!("{}{name}", self.out));
            lines.push(match step.command.with_options(self.options) {
                Action::Command(words) => {
                    let launcher: String =
                        self.target.launcher.iter().map(|word| quoted(word) + " ").collect();
                    let command =
                        self.command(&words, &file, output.as_deref().unwrap_or_default());
                    settings(self.target.environment()) + &launcher + &command
                }
                Action::Driver(driver) => self.driver(&driver, &file),
            });
            file = output.unwrap_or(file);
        }
        (lines, file)
    }

    /// The driver may have been chosen or tuned by variables that the campaign itself was given.
    fn driver(&self, driver: &Driver, file: &str) -> String {
        let inherited = std::env::vars_os().filter_map(|(name, value)| {
            Some((name.into_string().ok()?, value.into_string().ok()?))
        });
        let is_for_drivers = |name: &str| {
            is_variable_name(name) && DRIVER_VARIABLES.iter().any(|start| name.starts_with(start))
        };
        let mut environment: BTreeMap<String, String> =
            inherited.filter(|(name, _)| is_for_drivers(name)).collect();
        let mut options: Vec<(&str, String)> = Vec::new();
        options.extend(driver.device.clone().map(|device| ("device", device)));
        options.extend(
            self.options
                .iter()
                .filter(|option| pipeline_state(option).is_some())
                .map(|state| ("state", state.clone())),
        );
        if self.target.launcher.is_empty() {
            environment.extend(self.target.environment());
        } else {
            options.push(("launcher", shell_words::join(&self.target.launcher)));
            options.extend(
                self.target
                    .worker
                    .as_ref()
                    .map(|worker| ("worker", worker.to_string_lossy().into_owned())),
            );
            options.extend(
                self.target
                    .environment()
                    .iter()
                    .map(|(name, value)| ("env", format!("{name}={value}"))),
            );
        }
        let depth = match self.depth {
            Some(Depth::Compile) => " --compile-only",
            Some(Depth::Submit) => " --no-invocations",
            _ => "",
        };
        let options: String =
            options.iter().map(|(name, value)| format!(" --{name} {}", quoted(value))).collect();
        format!(
            "{}spirv-fuzz {} {file} --on vulkan{depth}{options}",
            settings(environment),
            self.on_driver
        )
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

/// Variables as they stand before a command.
fn settings(environment: BTreeMap<String, String>) -> String {
    environment.iter().map(|(name, value)| format!("{name}={} ", quoted(value))).collect()
}
