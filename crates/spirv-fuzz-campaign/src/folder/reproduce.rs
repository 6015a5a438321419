//! The shell commands that show a failure.

use spirv_fuzz_io::quoted;
use spirv_fuzz_oracle::Symptom;
use spirv_fuzz_targets::{Script, TargetSpec};

use crate::case::Case;

/// A script for the case's folder.
pub(super) fn script(case: &Case, target: &TargetSpec) -> String {
    format!(
        "#!/bin/sh\n# Fails, or does not end, for as long as the bug is there.\nset -e\nhere=$(dirname \"$0\")\n\
         out=$(mktemp -d)\ntrap 'rm -rf \"$out\"' EXIT\n{}",
        commands(case, target, "\"$here\"/", "\"$out\"/")
    )
}

/// `here` and `out` are shell text that leads to the case's folder and to one for output.
pub(super) fn commands(case: &Case, target: &TargetSpec, here: &str, out: &str) -> String {
    let is_wrong_result = case.symptom() == Symptom::WrongResult;
    let inputs = format!("--inputs {here}original.toml");
    let script = Script {
        target,
        options: &case.options,
        module: &case.module,
        input: &format!("{here}variant.spv"),
        out,
        on_driver: &if is_wrong_result {
            format!("compare {inputs} {here}original.spv")
        } else {
            format!("run {inputs}")
        },
    };
    let (mut lines, output) = script.lines(case.failure.step);
    if is_wrong_result && !target.runs_on_driver() {
        lines.push(format!("spirv-fuzz compare {inputs} {here}original.spv {output}"));
    } else if case.symptom() == Symptom::InvalidOutput && target.writes_file(case.failure.step) {
        lines.push(check_of_output(case, &output));
    } else if case.failure.log.ends_with("exit status: 0\n") {
        // A sanitizer has reported, and let the program go on.
        let last = lines.pop().unwrap_or_default();
        lines.push(format!("{last} > {out}printed.txt 2>&1 || {{ cat {out}printed.txt; false; }}"));
        lines.push(format!("! grep -E 'Sanitizer|runtime error' {out}printed.txt"));
    }
    lines.into_iter().map(|line| line + "\n").collect()
}

fn check_of_output(case: &Case, output: &str) -> String {
    let Some(module) = case.failure.artifacts.last().filter(|file| file.name.ends_with(".spv"))
    else {
        return format!("test -s {output}");
    };
    match case.original.validator().map(|validator| validator.admitting(&module.bytes)) {
        Some(validator) => {
            format!("{} {} {output}", quoted(validator.program()), validator.options().join(" "))
        }
        None => format!("spirv-val {output}"),
    }
}
