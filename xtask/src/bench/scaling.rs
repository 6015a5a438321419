//! How time and memory grow with the module and with the sequence.

use std::path::PathBuf;

use anyhow::Result;
use spirv_ir::Module;

use super::{Rig, option, process};
use crate::files;

/// This many units make a module of the size of a fixture shader, about 7 KB.
const UNITS: usize = 12;
const VARIANTS: usize = 16;
const LONG_SEQUENCE: usize = 100_000;

const DECLARATIONS: &str = r#"
    OpCapability Shader
    OpMemoryModel Logical GLSL450
    OpEntryPoint GLCompute %main "main"
    OpExecutionMode %main LocalSize 1 1 1
    %void = OpTypeVoid
    %fn = OpTypeFunction %void
    %bool = OpTypeBool
    %int = OpTypeInt 32 1
    %v2int = OpTypeVector %int 2
    %pointer = OpTypePointer Private %int
    %zero = OpConstant %int 0
    %one = OpConstant %int 1
    %four = OpConstant %int 4
    %state = OpVariable %pointer Private %one"#;

/// A loop around a selection, from the open block into a new open one. `@` is its number.
const UNIT: &str = "
    OpBranch %start@
    %start@ = OpLabel
    OpBranch %loop@
    %loop@ = OpLabel
    %i@ = OpPhi %int %zero %start@ %next@ %step@
    %more@ = OpSLessThan %bool %i@ %four
    OpLoopMerge %end@ %step@ None
    OpBranchConditional %more@ %body@ %end@
    %body@ = OpLabel
    %old@ = OpLoad %int %state
    %bit@ = OpBitwiseAnd %int %old@ %one
    %odd@ = OpINotEqual %bool %bit@ %zero
    OpSelectionMerge %join@ None
    OpBranchConditional %odd@ %then@ %join@
    %then@ = OpLabel
    %pair@ = OpCompositeConstruct %v2int %old@ %i@
    %square@ = OpIMul %v2int %pair@ %pair@
    %low@ = OpCompositeExtract %int %square@ 0
    OpBranch %join@
    %join@ = OpLabel
    %either@ = OpPhi %int %low@ %then@ %old@ %body@
    %new@ = OpIAdd %int %either@ %i@
    OpStore %state %new@
    OpBranch %step@
    %step@ = OpLabel
    %next@ = OpIAdd %int %i@ %one
    OpBranch %loop@
    %end@ = OpLabel";

fn function(name: &str, body: String) -> String {
    format!(
        "\n%{name} = OpFunction %void None %fn\n%{name}_entry = OpLabel{body}\nOpReturn\nOpFunctionEnd"
    )
}

/// A module `scale` times the usual size: as many functions, or one as many times as long.
fn write_module(rig: &Rig, scale: usize, is_one_function: bool) -> Result<PathBuf> {
    let units = |part: usize| {
        (part * UNITS..(part + 1) * UNITS)
            .map(|unit| UNIT.replace('@', &unit.to_string()))
            .collect::<String>()
    };
    let text = if is_one_function {
        function("main", (0..scale).map(units).collect())
    } else {
        let calls = (0..scale)
            .map(|part| format!("\n%call{part} = OpFunctionCall %void %part{part}"))
            .collect();
        function("main", calls)
            + &(0..scale)
                .map(|part| function(&format!("part{part}"), units(part)))
                .collect::<String>()
    };
    let path = rig.scratch.path().join("scaled.spv");
    std::fs::write(&path, Module::assemble(&format!("{DECLARATIONS}{text}"))?.to_bytes())?;
    Ok(path)
}

pub(super) fn run(rig: &Rig) -> Result<()> {
    println!(
        "\n{:<16} {:>5} {:>8} {:>12} {:>7} {:>5}",
        "module", "size", "KB", "us per step", "growth", "MB"
    );
    for (shape, is_one_function) in [("many functions", false), ("one function", true)] {
        let mut first = None;
        for scale in [1, 10, 100] {
            let module = write_module(rig, scale, is_one_function)?;
            let mut command = rig.command(&rig.ours, &module, "scaled");
            command.args([
                "--seed=0",
                "--jobs=1",
                "--use-whole-budget",
                &format!("--count={VARIANTS}"),
                &option("donors", &rig.shaders),
            ]);
            let cost = process::medians(&mut [command], 3)?[0];
            let sequences =
                files::with_extension(&rig.scratch.path().join("scaled"), "transformations")?;
            let steps = sequences
                .iter()
                .map(|path| Ok(spirv_fuzz_io::read_sequence(path)?.len()))
                .sum::<Result<usize>>()?;
            let each = cost.cpu * 1e6 / steps as f64;
            let size = std::fs::metadata(&module)?.len() / 1000;
            println!(
                "{shape:<16} {scale:>5} {size:>8} {each:>12.1} {:>7.1} {:>5.0}",
                each / *first.get_or_insert(each),
                cost.megabytes
            );
        }
    }
    long_replay(rig)
}

fn long_replay(rig: &Rig) -> Result<()> {
    let shader = rig.shaders.join("merge_sort.spv");
    let budget = format!("--max-transformations={}", LONG_SEQUENCE * 3 / 2);
    let options = [
        "--seed=1",
        "--enable-all-passes",
        "--repeated-pass-strategy=simple",
        "--use-whole-budget",
        &budget,
        &option("donors", &rig.shaders),
    ];
    process::measure(rig.command(&rig.ours, &shader, "long.spv").args(options))?;
    let mut steps = rig.sequence_of("long.spv")?;
    anyhow::ensure!(steps.len() >= LONG_SEQUENCE, "the long run made only {} steps", steps.len());
    println!("\n{:>14} {:>8} {:>12} {:>5}", "steps replayed", "ms", "us per step", "MB");
    for length in [1, 2, 4, 8].map(|divisor| LONG_SEQUENCE / divisor) {
        steps.truncate(length);
        let sequence = rig.scratch.path().join("prefix.transformations");
        std::fs::write(&sequence, spirv_fuzz_proto::encode_sequence(&steps))?;
        let mut command = rig.command(&rig.ours, &shader, "replayed.spv");
        command.arg(option("replay", &sequence));
        let cost = process::medians(&mut [command], 3)?[0];
        println!(
            "{length:>14} {:>8.0} {:>12.1} {:>5.0}",
            cost.cpu * 1e3,
            cost.cpu * 1e6 / length as f64,
            cost.megabytes
        );
    }
    Ok(())
}
