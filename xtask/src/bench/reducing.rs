//! Reduces modules that break real tools. Sizes and counts of tests do not depend on the machine.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, bail};
use spirv_fuzz_io::quoted;
use spirv_reducer::Size;

use super::{Rig, option, process};
use crate::{bugs, files, tools};

const CRASHES: usize = 10;

/// A module, and shell text that succeeds if the module `$1` crashes as that does.
struct Crash {
    name: String,
    module: PathBuf,
    test: String,
}

fn size(path: &Path) -> Result<usize> {
    Ok(Size::of(&spirv_fuzz_io::read_module(path)?).instructions)
}

fn validator() -> String {
    option("spirv-val", &tools::current_folder().join("spirv-val"))
}

pub(super) fn beside_spirv_reduce(rig: &Rig) -> Result<()> {
    println!(
        "\n{:<26} {:>6} {:>6} {:>6} {:>10} {:>11}",
        "reduce", "before", "left", "tests", "peer left", "peer tests"
    );
    let mut all = [0; 5];
    for crash in buried_crashes(rig)?.into_iter().chain(shrunk_crashes(rig)?).take(CRASHES) {
        let mut ours = Command::new(&rig.ours);
        let mut peer = Command::new(tools::current_folder().join("spirv-reduce"));
        let [left, tests] = reduce(rig, ours.args(["reduce", &validator()]), &crash)?;
        let [peer_left, peer_tests] = reduce(rig, peer.arg("--step-limit=1000000"), &crash)?;
        let row = [size(&crash.module)?, left, tests, peer_left, peer_tests];
        println!("{}", columns(&crash.name, row));
        all = std::array::from_fn(|column| all[column] + row[column]);
    }
    println!("{} {:>4}%", columns("all", all), 100 * all[2] / all[4].max(1));
    Ok(())
}

fn columns(name: &str, [before, left, tests, peer_left, peer_tests]: [usize; 5]) -> String {
    format!("{name:<26} {before:>6} {left:>6} {tests:>6} {peer_left:>10} {peer_tests:>11}")
}

/// The instructions that a reducer leaves, and the tests that it runs.
fn reduce(rig: &Rig, reducer: &mut Command, crash: &Crash) -> Result<[usize; 2]> {
    let folder = tempfile::tempdir_in(rig.scratch.path())?;
    // spirv-reduce writes its result only at the end, and may crash before that.
    let script = format!("echo >> count; {} && cp \"$1\" best.spv", crash.test);
    spirv_fuzz_io::write_file(&folder.path().join("test.sh"), script.as_bytes())?;
    reducer
        .current_dir(&folder)
        .arg(&crash.module)
        .args(["-o", "reduced.spv", "--", "sh", "test.sh"])
        .output()?;
    Ok([size(&folder.path().join("best.spv"))?, files::read(&folder.path().join("count"))?.len()])
}

fn buried_crashes(rig: &Rig) -> Result<Vec<Crash>> {
    let crash = |bug: bugs::Bug| {
        let module = rig.scratch.path().join(format!("{}.spv", bug.name));
        spirv_fuzz_io::write_file(&module, &bug.buried(100)?.to_bytes())?;
        let command = bug.target.replace("{out}", "/dev/null").replace("{}", "\"$1\"");
        Ok(Crash {
            name: bug.name,
            module,
            test: format!("{{ {command}; [ $? = 139 ]; }} 2>/dev/null"),
        })
    };
    bugs::all()?.into_iter().filter(|bug| bug.is_crash).map(crash).collect()
}

/// The recorded crashes of `spirv-cross`, with their steps shrunk as in a campaign.
fn shrunk_crashes(rig: &Rig) -> Result<Vec<Crash>> {
    let folder = std::path::absolute(rig.data.join("shrink"))?;
    let mut crashes = Vec::new();
    for row in files::read_text(&folder.join("reference.tsv"))?
        .lines()
        .filter(|row| row.contains("\tcross"))
    {
        let [name, test, ..] = row.split('\t').collect::<Vec<&str>>()[..] else {
            bail!("reference.tsv: '{row}' is cut short")
        };
        let sequence = folder.join(format!("{name}.transformations"));
        let output = format!("{name}.spv");
        let mut shrink = rig.command(&rig.ours, &rig.shader_of(&sequence), &output);
        process::measure(
            shrink.arg(option("shrink", &sequence)).args(["--", "sh"]).arg(folder.join(test)),
        )?;
        let test = format!("sh {} \"$1\"", quoted(folder.join(test)));
        crashes.push(Crash {
            name: name.to_owned(),
            module: rig.scratch.path().join(output),
            test,
        });
    }
    Ok(crashes)
}

pub(super) fn buried(rig: &Rig) -> Result<()> {
    println!("\n{:<26} {:>6} {:>7} {:>6} {:>7}", "bury", "had", "buried", "left", "CPU s");
    for bug in bugs::all()? {
        let [buried, reduced] =
            ["buried.spv", "reduced.spv"].map(|name| rig.scratch.path().join(name));
        spirv_fuzz_io::write_file(&buried, &bug.buried(500)?.to_bytes())?;
        let mut reduce = Command::new(&rig.ours);
        reduce.arg("reduce").arg(&buried).arg("-o").arg(&reduced).args([
            "--jobs=1",
            "--target",
            &bug.target,
            &validator(),
        ]);
        let cost =
            process::measure(reduce.arg(option("inputs", &bug.path.with_extension("toml"))))?;
        let [had, buried, left] = [size(&bug.path)?, size(&buried)?, size(&reduced)?];
        let verdict = if left > had { "  larger" } else { "" };
        println!("{:<26} {had:>6} {buried:>7} {left:>6} {:>7.1}{verdict}", bug.name, cost.cpu);
    }
    Ok(())
}
