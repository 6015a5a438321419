//! `spirv-fuzz reduce`.

use spirv_reducer::Size;

use crate::folder::{Folder, fixture, fixture_path, khronos_tool};

/// Succeeds if the module `$1` has an `OpFMul`.
const MULTIPLIES: &str = "od -An -tx4 -v \"$1\" | grep -q 00050085";

fn size(folder: &Folder, name: &str) -> usize {
    Size::of(&folder.module(name)).instructions
}

#[test]
fn a_script_is_the_test() {
    let folder = Folder::new();
    folder.script("test", MULTIPLIES);
    folder.run("reduce in.spv -o small.spv -- ./test").ok().says("small.spv: reduced from");
    assert!(
        size(&folder, "small.spv") <= 16
            && folder.module("small.spv").disassemble().contains("OpFMul")
    );
    folder.run("run small.spv --inputs small.toml").ok();
    folder.run("reduce in.spv -o small.spvasm -j 3 -- ./test").ok();
    assert!(folder.text("small.spvasm").contains("OpFMul %"));
}

#[test]
fn a_script_that_wants_defined_modules_finds_their_inputs_beside_them() {
    let folder = Folder::new();
    let run = format!("{} run \"$1\" --inputs \"${{1%.spv}}.toml\" 2>&1", crate::folder::BINARY);
    folder.script(
        "test",
        &format!("{run} | grep -q 'well defined, stable' || touch undefined; {MULTIPLIES}"),
    );
    folder.run("reduce in.spv -o small.spv --well-defined -- ./test").ok();
    assert!(
        !folder.path("undefined").exists() && folder.text("small.toml").contains("size = [1, 1]")
    );
}

#[test]
fn a_module_that_does_not_fail_is_said_not_to() {
    let folder = Folder::new();
    folder.run("reduce in.spv -o small.spv -- false").refused("in.spv: it does not fail");
    folder
        .run_with("reduce in.spv -o small.spv --target", &["cp {} {out}"])
        .refused("it gives the expected result");
    assert!(!folder.path("small.spv").exists() && !folder.path("small.toml").exists());
}

#[test]
fn no_input_is_overwritten() {
    let folder = Folder::new();
    folder.write("in.toml", "version = 1");
    folder.run("reduce in.spv -o ./in.spv -- true").refused("would overwrite this input");
    folder.run("reduce in.spv -o in.spvasm -- true").refused("in.toml: the result would overwrite");
    folder.run("reduce in.spv -o small.toml -- true").refused("two outputs");
    folder.run("reduce in.spv -o small.spv").exits(1).says("--target");
}

#[test]
fn it_stays_on_the_message_that_it_began_with() {
    let folder = Folder::new();
    let other = "[ $(wc -c < \"$1\") -lt 400 ] && { echo 'error: too short'; exit 1; }";
    folder.script(
        "cc",
        &format!("{other}\n{MULTIPLIES} && {{ echo 'error: cannot multiply'; exit 1; }}\nexit 0"),
    );
    folder
        .run_with("reduce in.spv -o small.spv --target", &["./cc {}"])
        .ok()
        .says("cannot multiply");
    assert!((400..700).contains(&folder.read("small.spv").len()));
}

#[test]
fn the_best_case_is_saved_at_once() {
    let folder = Folder::new();
    folder.script(
        "test",
        &format!(
            "[ -e small.spv ] && ! cmp -s small.spv in.spv && kill -KILL $(cat pid); {MULTIPLIES}"
        ),
    );
    let mut child = folder.command("reduce in.spv -o small.spv -- ./test").spawn().unwrap();
    folder.write("pid", child.id().to_string());
    assert!(!child.wait().unwrap().success());
    assert!(size(&folder, "small.spv") < size(&folder, "in.spv"));
}

#[test]
#[ignore = "needs Debian's spirv-opt"]
fn a_buried_miscompilation_comes_back_with_its_pass() {
    let folder = Folder::new();
    folder.write("bug.spvasm", fixture("bugs/negate_sdiv_min.spvasm"));
    folder.write("bug.toml", fixture("bugs/negate_sdiv_min.toml"));
    folder.run("bug.spvasm -o buried.spv --seed 1 --max-transformations 200 --passes add_dead_blocks,split_blocks,add_local_variables,add_stores,outline_functions").ok();
    let target =
        ["--target", "spirv-opt -O {} -o {out}", "--spirv-val", &khronos_tool("spirv-val")];
    let ran = folder.run_with("reduce buried.spv --inputs bug.toml -o small.spv", &target).ok();
    ran.says("wrong result with OpSDiv, OpSNegate (pass ");
    let had = Size::of(
        &spirv_fuzz_io::read_module(&fixture_path("bugs/negate_sdiv_min.spvasm")).unwrap(),
    );
    assert!(size(&folder, "small.spv") <= had.instructions);
    assert!(
        folder
            .program("spirv-opt")
            .args(["-O", "small.spv", "-o", "wrong.spv"])
            .status()
            .unwrap()
            .success()
    );
    folder.run("compare small.spv wrong.spv --inputs small.toml").exits(2);
}

#[test]
fn one_chance_failure_does_not_lead_it_astray() {
    let folder = Folder::new();
    folder.script(
        "cc",
        &format!("{{ {MULTIPLIES} || mkdir once; }} 2>/dev/null && kill -SEGV $$; exit 0"),
    );
    folder.run_with("reduce in.spv -o small.spv -j 1", &["--target", "./cc {}"]).ok();
    assert!(folder.path("once").exists() && size(&folder, "small.spv") <= 16);
    assert!(folder.module("small.spv").disassemble().contains("OpFMul"));
}

#[test]
fn a_target_can_reduce_standard_input() {
    let folder = Folder::new();
    folder.script("cc", "echo 'error: always'; exit 1");
    folder.write("cc.toml", "version = 2\n[[target]]\nname = 'cc'\nsteps = ['./cc {}']");
    folder.run_on("reduce - -o small.spv --config cc.toml", "tiny.spv").ok().says("always");
    folder.run("reduce tiny.spv -o small.spv --config cc.toml --timeout 0").refused("above 0");
}
