//! Command lines that do not do what their author meant get a word of advice.

use crate::folder::Folder;

#[test]
fn a_command_for_another_job_is_pointed_there() {
    let folder = Folder::new();
    for (line, advice) in [
        ("fuzz in.spv -o o.spv", "write: spirv-fuzz INPUT -o OUTPUT"),
        ("shrink in.spv four.json", "--shrink SEQUENCE -- TEST"),
        ("replay -o o.spv", "--replay SEQUENCE"),
        ("campain tmp -o run", "did you mean 'campaign'?"),
        ("tmp -o o.spv", "'spirv-fuzz campaign' takes a folder"),
        ("tmp --target vulkan", "it is an option of 'spirv-fuzz campaign'"),
        ("in.spv --on vulkan", "'spirv-fuzz run' and 'spirv-fuzz compare'"),
        ("campaign tmp --target cc -V {}", "whole command in quotes"),
        ("campaign tmp --target true {}", "quotes around it all"),
        ("recheck tmp", "tmp: it has no summary.json"),
        ("merge tmp --output merged", "tmp: it has no summary.json"),
    ] {
        folder.run(line).refused(advice);
    }
    folder.write("source", "#version 450\n");
    folder.run_on("run -", "source").refused("-S frag FILE -o FILE.spv");
}

#[test]
fn an_option_that_has_no_effect_gets_a_warning() {
    let folder = Folder::new();
    folder.write("empty", "");
    let warnings = |line: &str| {
        let ran = folder.run(&format!("tiny.spv --out o.spv {line}")).ok();
        let ignored = ran.err.lines().filter_map(|line| line.split_once(" is ignored"));
        ignored.map(|(start, _)| start.replace("warning: ", "")).collect::<Vec<_>>().join(" ")
    };
    for (line, ignored) in [
        ("--max-transformations 1 --seed 1", ""),
        ("--max-transformations 1 -j 2 --strict --reduce r", "--jobs --strict --reduce"),
        ("--max-transformations 1 --replay-range 0 --target-env x", "--replay-range --target-env"),
        ("--replay empty --strict --replay-range 1 -v", ""),
        ("--replay empty --seed 1 --passes split_blocks", "--seed --passes"),
        ("--replay empty --fuzzer-pass-validation", "--fuzzer-pass-validation"),
        ("--shrink empty --strict -j 2 --test-timeout 9 true", ""),
        ("--shrink empty --spirv-reduce r true", "--spirv-reduce"),
        ("--force-render-red --seed 1", "--seed"),
    ] {
        assert_eq!(warnings(line), ignored, "{line}");
    }
}

#[test]
fn two_spellings_of_one_output_are_refused() {
    Folder::new().run("run tiny.spv --raw x --png tmp/../x").refused("two outputs would go");
}

#[test]
fn forcing_red_says_what_it_wrote() {
    Folder::new().run("tiny.spv -o o.spv --force-render-red").ok().says("o.spv: renders red");
}

#[test]
fn a_number_that_is_read_as_another_gets_a_warning() {
    let folder = Folder::new();
    let fuzz =
        |seed| folder.run(&format!("tiny.spv -o o.spv --max-transformations 1 --seed={seed}"));
    fuzz("0x10").ok().says("warning: '0x10' is read as 0");
    fuzz("4294967303").ok().says("warning: '4294967303' is read as 7");
    assert!(!(fuzz("4294967295").err + &fuzz("-1").err).contains("warning"));
}

#[test]
fn a_sequence_that_does_not_fit_gets_a_warning() {
    let folder = Folder::new();
    let lines = [
        "tiny.spv -o o.spv --replay four.json",
        "tiny.spv -o o.spv --shrink four.json true",
        "show tiny.spv four.json",
    ];
    for line in lines {
        folder.run(line).ok().says("four.json: 1 step did not apply; was it made with this module");
    }
    folder.write("four.facts", "{}");
    for line in lines {
        folder.run(line).ok().says("add --facts four.facts");
    }
    let ran = folder.run("tiny.spv -o p.spv --replay four.json --replay-range 1").ok();
    assert!(!ran.err.contains("warning"), "{}", ran.err);
}

#[test]
fn a_test_that_cannot_tell_the_bug_is_explained() {
    let folder = Folder::new();
    folder.write("plain.sh", "exit 0");
    let shrink = |test: &[&str]| folder.run_with("tiny.spv -o o.spv --shrink four.json", test);
    shrink(&["./plain.sh"]).refused("it may need chmod +x");
    shrink(&["./absent.sh"]).refused("a program was not found");
    shrink(&["exit 3;"]).refused("it ended with exit status: 3");
    shrink(&["--reduce", "./o.spv", "true"]).refused("o.spv: two outputs would go to this file");
    shrink(&["true", "{}"]).ok().says("{} is passed as it is").says("accepts the original too");
    assert_eq!(folder.run("dedup o.transformations").ok().out, "o.transformations: no steps\n");
}
