//! Shrinks recorded sequences that expose real bugs. The reference's results are those recorded
//! with them, since counts of steps and tests do not depend on the machine.

use std::path::Path;

use anyhow::{Result, bail};
use spirv_fuzz_io::quoted;

use super::{Rig, option, process};
use crate::files;

pub(super) fn run(rig: &Rig) -> Result<()> {
    let folder = rig.data.join("shrink");
    println!(
        "\n{:<26} {:>5} {:>6} {:>10} {:>11} {:>7}",
        "shrink", "left", "tests", "peer left", "peer tests", "CPU s"
    );
    let mut all = [0; 4];
    let mut cross = [0; 4];
    for row in files::read_text(&folder.join("reference.tsv"))?.lines().skip(1) {
        let [name, test, _, left, _, tests] = row.split('\t').collect::<Vec<&str>>()[..] else {
            bail!("reference.tsv: '{row}' has not six columns")
        };
        let sequence = folder.join(format!("{name}.transformations"));
        let shader = rig.shader_of(&sequence);
        let counter = rig.scratch.path().join(name);
        let script =
            format!("echo >> {}; {}", quoted(&counter), test_command(rig, &folder, &shader, test));
        let cost = process::measure(
            rig.command(&rig.ours, &shader, "shrunk.spv")
                .arg(option("shrink", &sequence))
                .args(["--", "sh", "-c", &script, "sh"]),
        )?;
        let counts = [
            rig.sequence_of("shrunk.spv")?.len(),
            files::read(&counter)?.len(),
            left.parse()?,
            tests.parse()?,
        ];
        println!("{} {:>7.1}", columns(name, counts), cost.cpu);
        all = std::array::from_fn(|column| all[column] + counts[column]);
        cross = std::array::from_fn(|column| {
            cross[column] + if test.starts_with("cross") { counts[column] } else { 0 }
        });
    }
    for (name, counts) in [("all", all), ("spirv-cross alone", cross)] {
        println!("{} {:>6}%", columns(name, counts), 100 * counts[1] / counts[3].max(1));
    }
    Ok(())
}

fn columns(name: &str, [left, tests, peer_left, peer_tests]: [usize; 4]) -> String {
    format!("{name:<26} {left:>5} {tests:>6} {peer_left:>10} {peer_tests:>11}")
}

/// Shell text that tests the module `$1`.
fn test_command(rig: &Rig, folder: &Path, shader: &Path, test: &str) -> String {
    if test != "lavapipe" {
        return format!("sh {} \"$1\"", quoted(folder.join(test)));
    }
    let inputs = if shader
        .to_string_lossy()
        .replace("-opt", "")
        .strip_suffix("spv")
        .is_some_and(|stem| Path::new(&format!("{stem}frag")).exists())
    {
        "fragment.toml"
    } else {
        "compute.toml"
    };
    format!(
        "{} compare --on vulkan --inputs {} {} \"$1\"; test $? = 2",
        quoted(&rig.ours),
        quoted(rig.shaders.join(inputs)),
        quoted(shader)
    )
}
