//! What holds for the sequences that fuzzing gives: their reach, their subsequences, and shrinking.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, Mutex};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use spirv_fuzz_passes::{Donor, Generator, Options, Pass, Variant};
use spirv_fuzz_proto::{Kind, Step};
use spirv_fuzz_replay::{Replay, Shrink, Shrunk};
use spirv_fuzz_transformations::State;
use spirv_ir::Module;
use spirv_ir::spirv::Op;

struct Fixtures {
    states: Vec<(PathBuf, State)>,
    donors: Arc<[Donor]>,
}

static FIXTURES: LazyLock<Fixtures> = LazyLock::new(|| {
    let folders = ["shaders", "modern"]
        .map(|folder| std::fs::read_dir(Path::new("../../fixtures").join(folder)).unwrap());
    let mut paths: Vec<PathBuf> =
        folders.into_iter().flatten().map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "spv"));
    paths.sort();
    let read = |path: &PathBuf| Module::from_bytes(&std::fs::read(path).unwrap()).unwrap();
    let load = |path: &PathBuf| {
        let mut state = State::new(read(path)).unwrap();
        let facts = std::fs::read(path.with_extension("facts")).unwrap_or(b"{}".into());
        assert!(
            spirv_fuzz_proto::decode_facts(&facts).unwrap().iter().all(|fact| state.add_fact(fact))
        );
        (path.clone(), state)
    };
    Fixtures {
        states: paths.iter().map(load).collect(),
        donors: paths.iter().map(|path| Donor::new(read(path)).unwrap()).collect(),
    }
});

fn fixture(name: &str) -> &'static State {
    &FIXTURES.states.iter().find(|(path, _)| path.ends_with(name)).unwrap().1
}

fn fuzz(original: &State, seed: u32, configure: impl FnOnce(&mut Options)) -> Variant {
    let mut options = Options::default();
    configure(&mut options);
    Generator::new(original.clone(), FIXTURES.donors.clone(), options).unwrap().variant(seed)
}

fn count(module: &Module, op: Op) -> usize {
    module.all_insts().filter(|&inst| module.op(inst) == op).count()
}

#[test]
fn default_fuzzing_of_the_fixtures_emits_every_kind() {
    let mut missing: BTreeSet<Kind> =
        Kind::ALL.iter().copied().filter(|kind| !kind.is_extended()).collect();
    let kinds = missing.len();
    for (seed, (_, original)) in (0..3000).zip(FIXTURES.states.iter().cycle()) {
        for step in fuzz(original, seed, |_| {}).steps {
            assert!(!step.kind().is_extended());
            missing.remove(&step.kind());
        }
        if missing.is_empty() {
            break;
        }
    }
    let passes = Pass::all().iter().filter(|pass| !pass.is_extended()).count();
    assert_eq!((missing, kinds, passes), (BTreeSet::new(), 88, 72));
}

#[test]
fn the_budget_holds_inside_a_pass() {
    for most in [0, 1, 7, 100] {
        let variant = fuzz(fixture("merge_sort.spv"), 1, |options| {
            options.max_transformations = most;
            options.use_whole_budget = true;
        });
        assert!(
            (most * 4 / 5..=most).contains(&variant.steps.len()),
            "{} of {most}",
            variant.steps.len()
        );
    }
}

#[test]
fn every_index_is_current_after_every_step() {
    for (seed, name) in
        (1..).zip(["everything.spv", "everything-debug-opt.spv", "three_stages.spv"])
    {
        let steps = fuzz(fixture(name), seed, |options| {
            options.max_transformations = 150;
            options.enable_all_passes = true;
        })
        .steps;
        let replayed =
            Replay::strict().run_observed(fixture(name).clone(), &steps, |_, _, state| {
                state.module().verify_indexes()
            });
        assert_eq!(replayed.map(|replayed| replayed.applied.len()), Ok(steps.len()));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), max_shrink_iters: 0, ..ProptestConfig::with_cases(150) })]

    #[test]
    fn any_subsequence_replays_to_a_valid_module(which: prop::sample::Index, seed: u32, kept in prop::collection::vec(prop::bool::weighted(0.9), 1..200)) {
        let (path, original) = which.get(&FIXTURES.states);
        let steps = fuzz(original, seed, |options| options.max_transformations = 600).steps;
        let subsequence: Vec<Step> = steps.into_iter().zip(kept.iter().cycle()).filter(|(_, kept)| **kept).map(|(step, _)| step).collect();
        let replayed = Replay::strict().run(original.clone(), &subsequence);
        prop_assert_eq!(Module::from_words(&replayed.state.module().to_words()).unwrap().verify(), Ok(()), "{:?}", path);
        let applied = replayed.applied_steps(subsequence);
        prop_assert_eq!(Replay::strict().run(original.clone(), &applied).applied.len(), applied.len(), "{:?}", path);
    }
}

/// Shrinks, and checks what must hold for any result.
fn shrink(
    original: &State,
    steps: &[Step],
    jobs: usize,
    is_interesting: impl Fn(&Module) -> bool + Sync,
) -> Shrunk {
    let seen = Mutex::new(BTreeSet::new());
    let test = |module: &Module| {
        if seen.lock().unwrap().insert(module.to_words()) {
            Ok(is_interesting(module))
        } else {
            Err("tested twice")
        }
    };
    let mut options = Shrink::default();
    options.jobs = jobs;
    let shrunk = options.run(original, steps.to_vec(), test, |_| Ok(())).unwrap();
    let replay = |steps: &[Step]| Replay::strict().run(original.clone(), steps).state.into_module();
    assert!(shrunk.is_minimal && is_interesting(&shrunk.module));
    assert_eq!(
        (replay(&shrunk.steps).to_words(), shrunk.module.verify()),
        (shrunk.module.to_words(), Ok(()))
    );
    for dropped in 0..shrunk.steps.len() {
        assert!(
            !is_interesting(&replay(
                &[&shrunk.steps[..dropped], &shrunk.steps[dropped + 1..]].concat()
            )),
            "step {dropped} can go"
        );
    }
    shrunk
}

#[test]
fn a_long_sequence_shrinks_until_no_step_can_go_with_any_number_of_jobs() {
    let original = fixture("merge_sort.spv");
    let mut variants = (0..).map(|seed| {
        fuzz(original, seed, |options| {
            options.enable_all_passes = true;
            options.use_whole_budget = true;
        })
    });
    let has_it = |module: &Module| count(module, Op::CompositeInsert) > 0;
    let variant = variants.find(|variant| has_it(variant.state.module())).unwrap();
    assert!(variant.steps.len() >= 1000 && !has_it(original.module()));
    let alone = shrink(original, &variant.steps, 1, has_it);
    let together = shrink(original, &variant.steps, 3, has_it);
    assert!(
        alone.steps.len() < 20 && alone.tests < 60,
        "{} steps after {} tests",
        alone.steps.len(),
        alone.tests
    );
    assert_eq!((alone.steps, alone.tests), (together.steps, together.tests));
}

#[test]
fn the_body_of_an_added_function_is_reduced() {
    let original = fixture("stencil_cutout.spv");
    let loops = count(original.module(), Op::LoopMerge);
    let has_it = |module: &Module| count(module, Op::LoopMerge) > loops;
    let donated = (0..).map(|seed| {
        fuzz(original, seed, |options| {
            options.passes = vec!["donate_modules".into()];
            options.max_transformations = 200;
        })
    });
    for variant in donated.filter(|variant| has_it(variant.state.module())).take(3) {
        let shrunk = shrink(original, &variant.steps, 1, has_it);
        let added = shrunk.module.all_insts().count() - original.module().all_insts().count();
        assert!(added < 50, "{added} instructions are left");
    }
}
