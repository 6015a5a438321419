//! The shell commands that show a failure.

use spirv_fuzz_io::quoted;
use spirv_fuzz_oracle::Symptom;
use spirv_fuzz_targets::{Script, TargetSpec};
use spirv_fuzz_vulkan::Depth;

use crate::case::Case;

/// The names of a case's files in its folder.
pub(super) struct Paths<'a> {
    pub module: &'a str,
    /// The module that says what that one must compute.
    pub reference: &'a str,
    pub inputs: &'a str,
}

impl Paths<'_> {
    pub(super) const VARIANT: Paths<'static> =
        Paths { module: "variant.spv", reference: "original.spv", inputs: "original.toml" };
    pub(super) const REDUCED: Paths<'static> =
        Paths { module: "reduced.spv", reference: "reduced.spv", inputs: "reduced.toml" };
}

/// A script for the case's folder.
pub(super) fn script(case: &Case, target: &TargetSpec) -> String {
    format!(
        "#!/bin/sh\n# Fails, or does not end, for as long as the bug is there.\nset -e\nhere=$(dirname \"$0\")\n\
         out=$(mktemp -d)\ntrap 'rm -rf \"$out\"' EXIT\n{}",
        commands(case, target, &Paths::VARIANT, "\"$here\"/", "\"$out\"/")
    )
}

/// `here` and `out` are shell text that leads to the case's folder and to one for output.
pub(super) fn commands(
    case: &Case,
    target: &TargetSpec,
    paths: &Paths<'_>,
    here: &str,
    out: &str,
) -> String {
    let is_wrong_result = case.symptom() == Symptom::WrongResult;
    let inputs = format!("--inputs {here}{}", paths.inputs);
    let reference = format!("{here}{}", paths.reference);
    let is_own_reference = paths.reference == paths.module && target.steps.len() == 1;
    let script = Script {
        target,
        options: &case.options,
        module: &case.module,
        input: &format!("{here}{}", paths.module),
        out,
        on_driver: &match (is_wrong_result, is_own_reference) {
            (true, true) => format!("compare {inputs}"),
            (true, false) => format!("compare {inputs} {reference}"),
            (false, _) if needs_inputs(case) => format!("run {inputs}"),
            (false, _) => "run".to_owned(),
        },
        depth: case.depth,
    };
    let (mut lines, output) = script.lines(case.failure.step);
    if is_judged_by_interpreter(case) {
        lines.push(format!("spirv-fuzz compare {inputs} {reference} {output}"));
    } else if case.symptom() == Symptom::InvalidOutput && target.writes_file(case.failure.step) {
        lines.push(check_of_output(case, &output, !here.is_empty()));
    } else if case.failure.log.ends_with("exit status: 0\n") {
        // A sanitizer has reported, and let the program go on.
        let last = lines.pop().unwrap_or_default();
        lines.push(format!("{last} > {out}printed.txt 2>&1 || {{ cat {out}printed.txt; false; }}"));
        lines.push(format!("! grep -E 'Sanitizer|runtime error' {out}printed.txt"));
    }
    lines.into_iter().map(|line| line + "\n").collect()
}

/// Of the inputs, only specializations change what a driver compiles.
pub(super) fn needs_inputs(case: &Case) -> bool {
    let Ok(setup) = case.original.shader.expectation.setup() else { return false };
    match case.depth {
        Some(Depth::Compile) => !setup.specializations.is_empty() || setup.entry_point.is_some(),
        Some(_) => true,
        None => is_judged_by_interpreter(case),
    }
}

/// Whether only the interpreter can tell what is wrong with the output.
fn is_judged_by_interpreter(case: &Case) -> bool {
    let is_wrong_module = case.symptom() == Symptom::WrongResult && case.failure.depth.is_none();
    is_wrong_module || case.failure.is_ill_typed()
}

fn check_of_output(case: &Case, output: &str, is_script: bool) -> String {
    let Some(module) = case.failure.artifacts.last().filter(|file| file.name.ends_with(".spv"))
    else {
        return format!("test -s {output}");
    };
    match case.original.validator().map(|validator| validator.admitting(&module.bytes)) {
        Some(validator) => {
            // A script must use the very validator, and a report's reader has their own.
            let program =
                if is_script { quoted(validator.program()) } else { "spirv-val".to_owned() };
            format!("{program} {} {output}", validator.options().join(" "))
        }
        None => format!("spirv-val {output}"),
    }
}
