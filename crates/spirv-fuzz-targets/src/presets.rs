//! The targets of well-known tools. Each preset is a configuration, as a user could write it.

use std::path::Path;

use crate::action::OPTIONS;
use crate::wrappers::file_name;
use crate::{Action, Config, TargetSpec};

/// The programs that have a preset.
pub const PRESETS: [&str; 3] = ["spirv-opt", "spirv-cross", "naga"];

/// A word that stands for the options of the `spirv-opt` preset in any command.
const PASSES: &str = "{passes}";

/// The configuration that a preset stands for.
pub fn preset_text(name: &str) -> Option<&'static str> {
    match name {
        "spirv-opt" => Some(include_str!("../presets/spirv-opt.toml")),
        "spirv-cross" => Some(include_str!("../presets/spirv-cross.toml")),
        "naga" => Some(include_str!("../presets/naga.toml")),
        _ => None,
    }
}

/// The preset of a program, with that very program in its commands and names.
pub(crate) fn of(program: &str) -> Option<Vec<TargetSpec>> {
    let name = file_name(program).trim_end_matches(".exe");
    let mut specs = Config::parse(preset_text(name)?).expect("a preset is valid").described;
    for spec in &mut specs {
        spec.name = spec.name.replacen(name, program, 1);
        spec.replace_program(&Path::new(program).with_file_name(name));
    }
    Some(specs)
}

/// Turns `{passes}` into the general list of options.
pub(crate) fn expand_passes(spec: &mut TargetSpec) {
    let mut is_used = false;
    for step in &mut spec.steps {
        let Action::Command(words) = &mut step.command else { continue };
        for word in words.iter_mut().filter(|word| *word == PASSES) {
            *word = OPTIONS.to_owned();
            is_used = true;
        }
    }
    if !is_used {
        return;
    }
    for preset in of("spirv-opt").into_iter().flatten() {
        spec.options.extend(preset.options);
        spec.validity_only_options.extend(preset.validity_only_options);
    }
}
