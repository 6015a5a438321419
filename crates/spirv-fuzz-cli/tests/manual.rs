//! Runs the commands that the README and the tutorial show.
#![cfg(unix)]

use std::path::Path;
use std::process::Command;

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

/// The lines of a page's `sh` blocks.
fn commands(page: &str) -> Vec<String> {
    let text = std::fs::read_to_string(Path::new(ROOT).join(page)).unwrap();
    let blocks = text.split("```sh\n").skip(1).map(|rest| rest.split("```").next().unwrap());
    blocks.flat_map(str::lines).map(str::to_owned).collect()
}

fn readme_command(start: &str) -> String {
    commands("README.md").into_iter().find(|line| line.starts_with(start)).unwrap()
}

/// Runs a script in an empty folder that has the fixtures, and gives the folder and the exit code.
fn run(script: &str) -> (tempfile::TempDir, Option<i32>) {
    let folder = tempfile::tempdir().unwrap();
    std::os::unix::fs::symlink(Path::new(ROOT).join("fixtures"), folder.path().join("fixtures"))
        .unwrap();
    let binaries = Path::new(env!("CARGO_BIN_EXE_spirv-fuzz")).parent().unwrap();
    let path = format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap());
    let output = Command::new("sh")
        .args(["-exc", script])
        .env("PATH", path)
        .current_dir(&folder)
        .output()
        .unwrap();
    eprint!("{}", String::from_utf8_lossy(&output.stderr));
    (folder, output.status.code())
}

fn findings(folder: &tempfile::TempDir) -> usize {
    std::fs::read_dir(folder.path().join("run/findings")).unwrap().count()
}

#[test]
fn the_readme_makes_a_variant() {
    let line = readme_command("cargo run");
    let (cargo, arguments) = line.split_once(" -- ").unwrap();
    assert!(cargo.ends_with("-p spirv-fuzz-cli"));
    let (folder, code) = run(&format!("spirv-fuzz {arguments}"));
    assert_eq!(code, Some(0));
    spirv_ir::Module::from_bytes(&std::fs::read(folder.path().join("variant.spv")).unwrap())
        .unwrap()
        .verify()
        .unwrap();
}

#[test]
#[ignore = "needs Debian 12's spirv-opt"]
fn the_campaign_of_the_readme_finds_a_bug() {
    let line = readme_command("spirv-fuzz campaign");
    // A test must not depend on the speed of the machine.
    let (folder, code) = run(&line.replace("--time 2m", "--count 2"));
    assert!(code == Some(2) && findings(&folder) > 0);
}

#[test]
#[ignore = "needs glslang and Debian 12's spirv-cross"]
fn the_tutorial_leads_to_a_finding() {
    let (folder, code) = run(&commands("docs/tutorial.md").join("\n"));
    assert!(code == Some(0) && findings(&folder) > 0);
}
