//! Single variants, batches, donors and force-render-red.

use std::collections::BTreeMap;

use spirv_fuzz_proto::Kind;
use spirv_ir::spirv::Op;

use crate::folder::{Folder, TINY, assembled, fixture};

#[test]
fn a_seed_gives_one_variant_and_its_sequences_replay_to_it() {
    let folder = Folder::new();
    folder.write("donors/a.spv", fixture("modern/everything.spv"));
    let fuzz = "in.spv --donors donors --max-transformations 300";
    let mut modules = Vec::new();
    for seed in 0..3 {
        let ran = folder.run(&format!("{fuzz} -o a.spv --seed {seed}")).ok();
        assert_eq!((&*ran.out, ran.err.lines().count()), ("", 1));
        assert!((1..=300).contains(&folder.steps("a").len()));
        modules.push(folder.module("a.spv").to_words());
        for line in [
            &format!("{fuzz} --seed {seed}"),
            "in.spv --replay a.transformations",
            "in.spv --replay a.transformations_json --strict",
        ] {
            folder.run_with(line, &["-o", "b.spv"]).ok();
            assert!(folder.outputs("a") == folder.outputs("b"), "{line}");
        }
    }
    assert!(modules[0] != modules[1] && modules[1] != modules[2]);
}

/// A seed must give this on every platform. It changes when one of these passes does.
#[test]
fn kinds_of_a_fixed_seed() {
    let folder = Folder::new();
    let passes = "--passes split_blocks,copy_objects --repeated-pass-strategy simple";
    folder.run(&format!("in.spv -o o.spv --seed 1 --max-transformations 100 {passes}")).ok();
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    folder.steps("o").iter().for_each(|step| *counts.entry(step.kind().name()).or_default() += 1);
    insta::assert_debug_snapshot!(counts);
}

#[test]
fn a_chosen_seed_is_printed_and_repeats_the_run() {
    let folder = Folder::new();
    let ran = folder.run("in.spv -o a.spv --max-transformations 10").ok();
    let seed = ran.err.split_once("seed ").unwrap().1.split_once(',').unwrap().0;
    folder.run_with("in.spv -o b.spv --max-transformations 10 --seed", &[seed]).ok();
    assert!(folder.outputs("a") == folder.outputs("b"));
}

#[test]
fn passes_can_be_skipped_and_the_budget_can_be_empty() {
    let folder = Folder::new();
    let line = "in.spv -o o.spv --seed 1 --passes split_blocks,copy_objects";
    folder.run(&format!("{line} --skip-passes copy_objects --max-transformations 30")).ok();
    let steps = folder.steps("o");
    assert!(!steps.is_empty() && steps.iter().all(|step| step.kind() == Kind::SplitBlock));
    folder.run(&format!("{line} --skip-passes copy_objects,split_blocks")).refused("no pass");
    folder.run("in.spv -o o.spv --seed 1 --max-transformations 0").ok();
    assert_eq!(folder.steps("o"), []);
}

#[test]
fn a_batch_equals_its_single_runs_on_any_number_of_threads() {
    let folder = Folder::new();
    folder.write("donors/a.spv", fixture("modern/everything.spv"));
    let fuzz = "in.spv --donors donors --max-transformations 80";
    for jobs in [1, 3] {
        folder.run(&format!("{fuzz} -o batch/{jobs} --seed -2 --count 4 --jobs {jobs}")).ok();
        assert_eq!(folder.list(&format!("batch/{jobs}")).len(), 12);
    }
    for seed in [u32::MAX - 1, u32::MAX, 0, 1] {
        folder.run(&format!("{fuzz} -o single.spv --seed {seed}")).ok();
        for jobs in [1, 3] {
            assert!(folder.outputs(&format!("batch/{jobs}/in.{seed}")) == folder.outputs("single"));
        }
    }
}

#[test]
fn donors_come_as_a_list_or_a_folder_and_a_bad_one_is_named() {
    let folder = Folder::new();
    folder.write("d/a.spv", fixture("modern/everything.spv"));
    folder.write("d/deeper/b.spvasm", TINY);
    folder.write("d/notes.txt", "not a module");
    folder.write("list.txt", "d/a.spv\nd/deeper/b.spvasm\n");
    let fuzz = "in.spv --seed 1 --passes donate_modules --max-transformations 400 --donors";
    folder.run(&format!("{fuzz} d -o a.spv")).ok();
    folder.run(&format!("{fuzz} list.txt -o b.spv")).ok();
    assert!(folder.outputs("a") == folder.outputs("b"));
    assert!(folder.steps("a").iter().any(|step| step.kind() == Kind::AddFunction));
    folder.run(&format!("{fuzz} tmp -o c.spv")).ok().says("warning: tmp: it holds no .spv");

    folder.write("invalid.spvasm", TINY.replace("OpStore %2 %8", "OpStore %8 %2"));
    for (donor, cause) in [
        ("absent.spv", "cannot read it"),
        ("d/notes.txt", "not a SPIR-V module"),
        ("invalid.spvasm", "the donor is invalid"),
    ] {
        folder.write("list.txt", format!("d/a.spv\n{donor}\n"));
        folder.run(&format!("{fuzz} list.txt -o d.spv")).refused(&format!("{donor}: {cause}"));
    }
}

#[test]
fn a_broken_module_is_refused_in_every_mode() {
    let folder = Folder::new();
    let tiny = assembled(TINY);
    let (start, end) = tiny.split_at(tiny.len() - 8);
    folder.write("unknown.spv", [start, &(1u32 << 16 | 65_000).to_le_bytes(), end].concat());
    folder.write("invalid.spvasm", TINY.replace("OpStore %2 %8", "OpStore %8 %2"));
    folder.write("misspelt.spvasm", TINY.replace("OpStore", "OpStroe"));
    folder.write("cut.spv", &tiny[..tiny.len() - 1]);
    folder.write("empty.spv", "");
    for (file, cause) in [
        ("unknown.spv", "opcode 65000 is not supported"),
        ("invalid.spvasm", "Initial binary is invalid"),
        ("misspelt.spvasm", "OpStroe"),
        ("cut.spv", "not a multiple of 4"),
        ("empty.spv", "the file is empty"),
    ] {
        for mode in ["", "--replay four.json", "--shrink four.json true", "--force-render-red"] {
            folder.run(&format!("{file} -o o.spv {mode}")).refused(cause).says(file);
        }
    }
    assert!(!folder.path("o.spv").exists());
}

#[test]
fn a_fact_that_does_not_fit_is_a_warning_and_stays_out_of_the_module() {
    let folder = Folder::new();
    folder.run("tiny.spv -o clean.spv --replay four.json").ok();
    folder.write("tiny.facts", folder.read("in.facts"));
    let ran = folder.run("tiny.spv -o - --replay four.json").ok().says("warning: Invalid fact");
    assert_eq!(ran.bytes, folder.read("clean.spv"));
    assert_eq!(folder.steps("-"), folder.steps("clean"));
}

#[test]
fn force_render_red_writes_only_a_module() {
    let folder = Folder::new();
    let compares = |name: &str| {
        let module = folder.module(name);
        module.all_insts().filter(|&inst| module.op(inst) == Op::FOrdGreaterThan).count()
    };
    folder.write("none.facts", "{}");
    folder.run("in.spv -o tmp/red.spv --force-render-red").ok();
    assert_eq!(folder.list("tmp"), ["red.spv"]);
    folder.run("in.spv -o plain.spv --force-render-red --facts none.facts").ok();
    assert_eq!(compares("tmp/red.spv"), compares("plain.spv") + 1);

    folder.write("compute.spv", fixture("shaders/n_queens.spv"));
    folder.run("compute.spv -o o.spv --force-render-red").refused("compute.spv: Forcing of red");
}

#[test]
fn no_output_overwrites_an_input_unless_it_is_named() {
    let folder = Folder::new();
    folder.run("tiny.spv -o v.spv --replay four.json").ok();
    folder.write("m.transformations", folder.read("tiny.spv"));
    folder.write("list.txt", "m.transformations");
    folder.write("batch/tiny.1.spv", folder.read("tiny.spv"));
    folder.write("batch/tiny.5.transformations_json", "{}");
    folder.write("t70001.spv", folder.read("tiny.spv"));
    for (line, input) in [
        ("m.transformations -o m.spv", "m.transformations"),
        ("tiny.spv -o m.spv --donors list.txt", "m.transformations"),
        ("tiny.spv -o ./v.spv --shrink v.transformations true", "v.transformations"),
        ("tiny.spv -o batch --donors batch --seed 1 --count 1", "batch/tiny.1.spv"),
        (
            "tiny.spv -o batch --seed 5 --count 1 --facts batch/tiny.5.transformations_json",
            "batch/tiny.5.transformations_json",
        ),
        (
            "t70001.spv -o o.spv --shrink four.json --shrinker-temp-file-prefix=t7 true",
            "t70001.spv",
        ),
    ] {
        let before = folder.read(input);
        folder.run(line).refused("would overwrite this input");
        assert_eq!(folder.read(input), before, "{line}");
    }

    folder.run("tiny.spv -o v.spv --replay v.transformations --replay-range 1").ok().says("input");
    assert_eq!(folder.steps("v").len(), 3);
    folder.run("tiny.spv -o tiny.spv --replay four.json --replay-range 1").ok();
    assert_eq!(folder.read("tiny.spv"), folder.read("v.spv"));
}
