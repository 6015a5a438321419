//! `--extended`, `learn`, and the inputs that learned facts are tied to.

use std::collections::BTreeSet;

use spirv_fuzz_proto::{Kind, Step};
use spirv_ir::spirv::Op;

use crate::folder::{Folder, fixture};

const OTHER_INPUTS: &str = "learned on other inputs than those of other.toml";

/// It has `sort.spv` with the inputs `own.toml` and `other.toml`.
fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("sort.spv", fixture("shaders/merge_sort.spv"));
    folder.write("own.toml", "version = 1\nseed = 1");
    folder.write("other.toml", "version = 1\nseed = 2");
    folder
}

/// The kinds in a batch of variants.
fn kinds(folder: &Folder, options: &str) -> BTreeSet<Kind> {
    folder.run(&format!("sort.spv -o batch --seed 0 --count 8 {options}")).ok();
    let steps = (0..8).flat_map(|seed| folder.steps(&format!("batch/sort.{seed}")));
    steps.map(|step| step.kind()).collect()
}

/// Writes `variant.spv`, from the first seed that assumes learned facts.
fn fuzz_with_learned_facts(folder: &Folder, options: &str) {
    let assumes = |seed: u32| {
        folder.run(&format!("sort.spv -o variant.spv --extended --seed {seed} {options}")).ok();
        folder.steps("variant").first().map(Step::kind) == Some(Kind::AssumeLearnedFacts)
    };
    assert!((0..8).any(assumes));
}

#[test]
fn the_extended_kinds_and_new_capabilities_must_be_asked_for() {
    let folder = folder();
    assert!(!kinds(&folder, "--inputs own.toml").iter().any(|kind| kind.is_extended()));
    let extended = kinds(&folder, "--extended");
    assert!(extended.iter().any(|kind| kind.is_extended()));
    for kind in [Kind::AssumeLearnedFacts, Kind::AddCapability, Kind::AddDebugFunction] {
        assert!(!extended.contains(&kind), "{kind}");
    }
    assert!(kinds(&folder, "--extended --features all").contains(&Kind::AddCapability));
    folder.run("sort.spv -o o.spv --passes peel_loops").refused("see --extended");
    folder.run("sort.spv -o o.spv --features all").refused("--extended");
}

#[test]
fn a_variant_replays_with_its_inputs_or_its_saved_facts() {
    let folder = folder();
    fuzz_with_learned_facts(&folder, "--inputs own.toml");
    folder.run("compare sort.spv variant.spv --inputs own.toml").ok();
    for knowledge in ["--inputs own.toml", "--facts variant.facts"] {
        let replay = format!("sort.spv -o again.spv --replay variant.transformations {knowledge}");
        folder.run(&replay).ok();
        assert_eq!(folder.outputs("again"), folder.outputs("variant"));
    }
}

#[test]
fn a_file_of_learned_facts_gives_the_variant_that_the_inputs_do() {
    let folder = folder();
    folder.run("learn sort.spv --inputs own.toml -o learned.facts").ok().says("dead block");
    fuzz_with_learned_facts(&folder, "--inputs own.toml");
    let direct = folder.outputs("variant");
    for knowledge in ["--facts learned.facts", "--facts learned.facts --inputs own.toml"] {
        fuzz_with_learned_facts(&folder, knowledge);
        assert_eq!(folder.outputs("variant"), direct);
    }
    folder.run("tiny.spv -o o.spv --extended --facts learned.facts").ok().says("warning: ");
}

#[test]
fn other_inputs_are_refused() {
    let folder = folder();
    folder.run("learn sort.spv --inputs own.toml -o learned.facts").ok();
    fuzz_with_learned_facts(&folder, "--inputs own.toml");
    for job in [
        "sort.spv -o o.spv --inputs other.toml --extended --facts learned.facts",
        "sort.spv -o o.spv --inputs other.toml --replay variant.transformations",
        "sort.spv -o o.spv --inputs other.toml --shrink variant.transformations -- true",
        "show sort.spv variant.transformations --inputs other.toml",
    ] {
        folder.run(job).refused(OTHER_INPUTS);
    }
    folder.run("in.spv -o o.spv --inputs own.toml --facts in.facts").refused("learned facts");
}

#[test]
fn learning_needs_inputs_and_overwrites_none() {
    let folder = folder();
    folder.run("learn sort.spv -o learned.facts").refused("--inputs");
    folder.run("learn sort.spv --inputs own.toml -o own.toml").refused("overwrite");
}

#[cfg(unix)]
#[test]
fn shrinking_simplifies_a_formula() {
    let folder = folder();
    fuzz_with_learned_facts(&folder, "--inputs own.toml --passes compute_known_values");
    let has = |name: &str, op: Op| {
        let module = folder.module(name);
        module.all_insts().any(|inst| module.op(inst) == op)
    };
    let new = [Op::BitwiseXor, Op::Not, Op::BitCount, Op::BitReverse, Op::UMod];
    let op = new.into_iter().find(|&op| has("variant.spv", op) && !has("sort.spv", op)).unwrap();
    // The first word of an instruction has its opcode in the low half.
    let test = format!("od -An -v -tx4 \"$1\" | grep -q ' 000[45]{:04x}'", op as u32);
    folder.script("test.sh", &test);
    let shrink = "sort.spv -o small.spv --inputs own.toml --shrink variant.transformations";
    folder.run(&format!("{shrink} -- ./test.sh")).ok();
    let Some(Step::ComputeKnownValue(step)) = folder.steps("small").pop() else { panic!() };
    let operations = step.formula.iter().filter(|node| !node.operand.is_empty());
    assert!(has("small.spv", op) && operations.count() <= 2, "{step:?}");
}
