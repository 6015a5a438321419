//! `--replay` and `show`.

use crate::folder::Folder;

#[test]
fn a_range_counts_skipped_steps_too() {
    let folder = Folder::new();
    folder.run("tiny.spv -o all.spv --replay four.json").ok().says("applied 3 of 4");
    let ranges = [(0, 3), (1, 1), (2, 1), (3, 2), (9, 3), (-1, 2), (-2, 1), (-4, 0), (i32::MIN, 0)];
    for (range, applied) in ranges {
        folder.run(&format!("tiny.spv -o o.spv --replay=four.json --replay-range={range}")).ok();
        assert_eq!(folder.steps("o"), folder.steps("all")[..applied], "{range}");
    }
}

#[test]
fn a_hazard_is_applied_with_a_warning_and_strict_skips_it() {
    let folder = Folder::new();
    let warning = "warning: applied 1 step with hazards (1 add_type_pointer)";
    folder.run("tiny.spv -o o.spv --replay four.json").ok().says(warning);
    let ran = folder.run("tiny.spv -o o.spv --replay four.json --strict -v").ok();
    insta::assert_snapshot!(ran.err + &folder.text("o.transformations_json"));
}

#[test]
fn an_empty_file_is_an_empty_sequence_and_an_unknown_kind_is_an_error() {
    let folder = Folder::new();
    folder.write("empty", "");
    folder.run("tiny.spv -o o.spv --replay empty").ok();
    assert_eq!(folder.read("o.spv"), folder.read("tiny.spv"));
    folder.write("future", [0x0a, 3, 0xfa, 0x7f, 0]);
    folder.run("tiny.spv -o o.spv --replay future").refused("transformation 0 is of no known kind");
}

#[test]
fn show_lists_steps_and_their_changes() {
    let folder = Folder::new();
    let show = |options: &str| folder.run(&format!("show tiny.spv four.json {options}"));
    insta::assert_snapshot!("show_all", show("--diff").ok().out);
    insta::assert_snapshot!("show_one", show("--diff --step 3").ok().out);
    assert!(!show("").ok().out.contains("OpTypeBool"));
    assert!(show("--diff --color always").ok().out.contains("\x1b[32m+"));
    show("--step 4").refused("four.json: there is no step 4; it has 4 steps");
}

#[test]
fn dedup_joins_only_the_two_forms_of_one_sequence() {
    let folder = Folder::new();
    folder.run("tiny.spv -o a.spv --replay four.json").ok();
    folder.write("bug.1", folder.read("four.json"));
    folder.write("bug.2", folder.read("four.json"));
    folder.run("dedup a.transformations bug.1 bug.2 a.transformations_json").ok().says("of 3 seq");
}
