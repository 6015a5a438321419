//! `--shrink`, and the processes that it runs.

use std::process::Stdio;
use std::time::{Duration, Instant};

use crate::folder::{Folder, Ran, khronos_tool};

const SHRINK: &str = "in.spv --shrink v.transformations";
/// Looks for the first word of an `OpCopyObject`.
const HAS_COPY: &str = r#"od -An -v -tx4 "$1" | grep -q 00040053"#;
/// Leaves a grandchild that holds standard error open, so a run ends only once that is dead.
const HANG: &str = "sh -c 'sleep 100 & touch hanging; wait'";

fn with_variant() -> Folder {
    let folder = Folder::new();
    let passes = "--passes split_blocks,copy_objects --repeated-pass-strategy simple";
    folder.run(&format!("in.spv -o v.spv --seed 1 --max-transformations 100 {passes}")).ok();
    folder.script("test", HAS_COPY);
    folder
}

#[test]
fn the_result_is_minimal_replays_and_is_the_same_for_any_number_of_jobs() {
    let folder = with_variant();
    folder.script("three", r#"[ $(od -An -v -tx4 "$1" | grep -o 00040053 | wc -l) -ge 3 ]"#);
    let one = folder.run(&format!("{SHRINK} -o s.spv -- ./three")).ok();
    let expected = folder.outputs("s");
    assert_eq!(folder.steps("s").len(), 3);
    insta::assert_snapshot!(folder.run("show in.spv s.transformations").ok().out);

    let four = folder.run(&format!("{SHRINK} -o s.spv --jobs 4 ./three")).ok();
    assert!(folder.outputs("s") == expected && four.err == one.err);
    folder.run("in.spv -o r.spv --replay s.transformations").ok();
    assert!(folder.outputs("r") == expected);
    assert!(folder.list("tmp").is_empty());
}

#[test]
fn a_test_is_a_file_or_words_or_one_quoted_command() {
    let folder = with_variant();
    folder.run(&format!("{SHRINK} -o s.spv test")).ok();
    assert_eq!(folder.steps("s").len(), 1);
    folder.script("it's a $test", HAS_COPY);
    folder.script("two", &format!(r#"[ "$1" = "a  *" ] && shift && {HAS_COPY}"#));
    folder.write("my dir/.keep", "");
    let line = format!("{SHRINK} -o o.spv");
    for test in [
        &["./it's a $test"][..],
        &["sh test"],
        &["--", "sh", "-e", "it's a $test"],
        &["./two", "a  *"],
        &["./two 'a  *'"],
        &["--shrinker-temp-file-prefix=my dir/a b", "./test"],
    ] {
        folder.run_with(&line, test).ok();
        assert!(folder.outputs("o") == folder.outputs("s"), "{test:?}");
    }
}

#[test]
fn a_prefix_keeps_each_tested_module_and_a_limit_is_no_error() {
    let folder = with_variant();
    let options = "--shrinker-temp-file-prefix=tmp/t_ --shrinker-step-limit=2";
    let ran = folder.run(&format!("{SHRINK} -o s.spv {options} ./test")).ok();
    ran.says("step limit 2 was reached");
    assert_eq!(folder.list("tmp"), ["t_0000.spv", "t_0001.spv", "t_0002.spv"]);
    assert_eq!(folder.read("tmp/t_0000.spv"), folder.read("v.spv"));
}

#[test]
fn a_start_that_is_not_interesting_is_an_error() {
    let folder = with_variant();
    for test in ["false", "./absent", "kill -9 $$;"] {
        folder.run_with(&format!("{SHRINK} -o s.spv"), &[test]).refused("is not interesting");
        assert!(!folder.path("s.spv").exists());
    }
}

#[test]
fn what_a_test_prints_stays_out_of_a_module_on_standard_output() {
    let folder = with_variant();
    folder.run(&format!("{SHRINK} -o s.spv ./test")).ok();
    let ran = folder.run_with(&format!("{SHRINK} -o -"), &["echo noise; ./test"]).ok();
    assert_eq!(ran.says("noise").bytes, folder.read("s.spv"));
}

#[test]
fn a_test_that_runs_out_of_time_dies_with_all_that_it_started() {
    let folder = with_variant();
    folder.script("hang", HANG);
    let start = Instant::now();
    let ran = folder.run(&format!("{SHRINK} -o s.spv --test-timeout 1s ./hang"));
    ran.refused("not interesting").says("1 test ran out of time");
    assert!(folder.path("hanging").exists() && start.elapsed() < Duration::from_secs(60));
}

#[test]
fn ctrl_c_keeps_the_best_so_far_and_tidies_up() {
    let folder = with_variant();
    // It hangs once a module other than the first has been found interesting.
    let body =
        format!("[ -e better ] && {HANG}\n./test $1 || exit\ncmp -s $1 v.spv || touch better");
    folder.script("slow", &body);
    let mut command = folder.command(&format!("{SHRINK} -o s.spv ./slow"));
    let child = command.stderr(Stdio::piped()).spawn().unwrap();
    let start = Instant::now();
    while !folder.path("hanging").exists() && start.elapsed() < Duration::from_secs(60) {
        std::thread::sleep(Duration::from_millis(10));
    }
    folder.program("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    let ran = Ran::from(child.wait_with_output().unwrap()).says("progress is saved in s.spv");
    assert!(ran.code == Some(130) && start.elapsed() < Duration::from_secs(60));
    assert!(folder.list("tmp").is_empty());
    assert!((1..folder.steps("v").len()).contains(&folder.steps("s").len()));
    folder.run("in.spv -o r.spv --replay s.transformations").ok();
    assert!(folder.outputs("r") == folder.outputs("s"));
}

#[test]
fn a_missing_reducer_is_named_and_the_shrunk_result_is_kept() {
    let folder = with_variant();
    let line = format!("{SHRINK} -o s.spv --reduce r.spv --spirv-reduce ./absent ./test");
    folder.run(&line).refused("cannot run ./absent");
    assert_eq!(folder.steps("s").len(), 1);
}

#[test]
fn a_reducer_that_crashes_loses_nothing() {
    let folder = with_variant();
    let attempt = |bytes| format!(r"printf '{bytes}' > t.spv; sh test.sh t.spv");
    let attempts = [attempt(r"S\000\004\000"), attempt("dull")].join("\n");
    folder.script("crashes", &format!("{attempts}\nkill -9 $$"));
    folder.script("fails", "echo no good; exit 1");
    folder.write("a tmp/.keep", "");
    let line = format!("{SHRINK} -o s.spv ./test --reduce r.spv --spirv-reduce");
    folder.run_with(&line, &["./fails"]).refused("no result: no good");
    let mut command = folder.command(&line);
    let output = command.arg("./crashes").env("TMPDIR", folder.path("a tmp")).output().unwrap();
    Ran::from(output).ok().says("warning: ./crashes ended with signal");
    assert_eq!(folder.read("r.spv"), b"S\0\x04\0");
}

#[test]
#[ignore = "needs spirv-reduce"]
fn the_reducer_then_shrinks_the_module_itself() {
    let folder = with_variant();
    folder.script("a test", HAS_COPY);
    let rest = ["--spirv-reduce", &khronos_tool("spirv-reduce"), "./a test"];
    folder.run_with(&format!("{SHRINK} -o s.spv --reduce r.spv"), &rest).ok();
    let reduced = spirv_ir::Module::from_bytes(&folder.read("r.spv")).unwrap();
    assert!(reduced.size() < folder.module("s.spv").size());
    assert!(reduced.disassemble().contains("OpCopyObject"));
    assert!(folder.list("tmp").is_empty());
}

#[test]
fn the_built_in_reducer_needs_no_other_program() {
    let folder = with_variant();
    folder
        .run(&format!("{SHRINK} -o s.spv --reduce r.spv ./test"))
        .ok()
        .says("r.spv: reduced from");
    let reduced = folder.module("r.spv");
    assert!(reduced.size() < 100 && reduced.disassemble().contains("OpCopyObject"));
}
