//! The validation flags, with a stand-in for `spirv-val`, with none, and with the real one.

use crate::folder::{Folder, Ran, khronos_tool};

const REPLAY: &str = "tiny.spv -o o.spv --replay four.json --replay-validation";
const FUZZ: &str = "in.spv -o o.spv --seed 1 --max-transformations 20 --fuzzer-pass-validation";
const SHRINK: &str = "tiny.spv -o o.spv --shrink four.json --replay-validation true";

#[test]
fn without_a_validator_there_is_a_warning() {
    let folder = Folder::new();
    for line in [REPLAY, FUZZ] {
        let ran = Ran::from(folder.command(line).env("PATH", "tmp").output().unwrap());
        ran.ok().says("warning: there is no spirv-val on PATH");
        folder.run_with(line, &["--spirv-val", "./absent"]).refused("there is no such program");
    }
}

#[test]
fn the_validator_on_the_path_gets_the_options_for_the_input_and_each_applied_step() {
    let folder = Folder::new();
    folder.script("spirv-val", r#"echo "$@" >> calls"#);
    let options = "--target-env vulkan1.1 --before-hlsl-legalization --relax-block-layout \
        --relax-logical-pointer --relax-struct-store --scalar-block-layout --skip-block-layout";
    let mut command = folder.command(&format!("{REPLAY} {options}"));
    Ran::from(command.env("PATH", folder.path(".")).output().unwrap()).ok();
    assert_eq!(folder.text("calls").matches(options).count(), 4);
    assert!(folder.list("tmp").is_empty());
}

#[test]
fn a_rejection_says_where_it_happened_and_nothing_is_written() {
    let folder = Folder::new();
    folder.script("all", "echo no good; exit 1");
    folder.script("later", "mkdir seen 2>/dev/null || { echo no good; exit 1; }");
    for (line, place) in [
        (REPLAY, "Binary became invalid during replay of step 0, add_type_boolean"),
        (FUZZ, "with seed 1, the module is invalid after"),
        (SHRINK, "Binary became invalid during replay"),
    ] {
        folder.run_with(line, &["--spirv-val=./all"]).refused("Initial binary is invalid: no good");
        folder.run_with(line, &["--spirv-val=./later"]).refused(place).says("no good");
        std::fs::remove_dir(folder.path("seen")).unwrap();
        assert!(!folder.path("o.spv").exists());
    }
}

#[test]
#[ignore = "needs spirv-val"]
fn the_real_validator_rejects_a_hazard_and_passes_the_rest() {
    let folder = Folder::new();
    let validator = ["--spirv-val", &khronos_tool("spirv-val"), "--target-env", "vulkan1.1"];
    folder.run_with(FUZZ, &validator).ok();
    folder.run_with(&format!("{REPLAY} --strict"), &validator).ok();
    folder.run_with(REPLAY, &validator).refused("step 2, add_type_pointer");
}
