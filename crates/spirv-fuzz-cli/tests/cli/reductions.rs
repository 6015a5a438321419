//! Properties of every reduction, on random walks from variants of the fixtures.

use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use spirv_fuzz_oracle::{Shader, ShaderFiles};
use spirv_fuzz_passes::{Generator, Options};
use spirv_fuzz_targets::Validator;
use spirv_interp::{Limits, Program};
use spirv_reducer::{Case, Reducer, Size};

use crate::folder::{fixture_path, khronos_tool};

/// A coin that depends only on the case and a seed.
fn coin(case: &Case, seed: u32) -> u64 {
    let mut hasher = DefaultHasher::new();
    (seed, case.module().to_words(), case.setup()).hash(&mut hasher);
    hasher.finish()
}

fn variant(path: &Path, seed: u32) -> (Shader, Case) {
    let shader = ShaderFiles::read(path, None).unwrap().shaders(0).remove(0);
    let mut options = Options::default();
    options.max_transformations = 40;
    let module = Generator::new(shader.state.clone(), [], options)
        .unwrap()
        .variant(seed)
        .state
        .into_module();
    let case = Case::new(module, shader.expectation.setup().ok().cloned());
    (shader, case)
}

fn modules(folders: &[&str]) -> Vec<PathBuf> {
    folders
        .iter()
        .flat_map(|folder| {
            spirv_fuzz_io::files_in(&fixture_path(folder), &["spv", "spvasm"]).unwrap()
        })
        .collect()
}

/// Accepts small steps at random, so that every reduction meets modules that still have some meat.
/// `look` sees one candidate in `rarity`, and each that is accepted. Gives the reductions of those.
fn walk(
    case: Case,
    reducer: &Reducer,
    seed: u32,
    rarity: u64,
    look: impl Fn(&Case) + Sync,
) -> BTreeSet<&'static str> {
    let first = case.module().to_words();
    let least = Size::of(case.module()).instructions * 3 / 4;
    let test = |case: &Case| {
        let is_accepted = coin(case, seed).is_multiple_of(rarity)
            && Size::of(case.module()).instructions >= least;
        if is_accepted || coin(case, !seed).is_multiple_of(rarity) {
            look(case);
        }
        Ok::<bool, ()>(is_accepted || case.module().to_words()[5..] == first[5..])
    };
    let mut reached = BTreeSet::new();
    let _ = reducer.run(case, &test, |progress| {
        reached.extend(progress.is_better.then_some(progress.reduction));
        Ok(())
    });
    reached
}

/// `REDUCTION_SEEDS=5 REDUCTION_RARITY=1` makes this a soak.
#[test]
#[ignore = "needs spirv-val"]
fn no_reduction_gives_an_invalid_module() {
    let setting = |name: &str, default: u32| {
        std::env::var(name).map_or(default, |text| text.parse().unwrap())
    };
    let validator = Validator::find(Some(Path::new(&khronos_tool("spirv-val")))).unwrap();
    let mut reached = BTreeSet::new();
    let paths = modules(&["bugs", "modern"])
        .into_iter()
        .chain(modules(&["shaders"]).into_iter().step_by(5));
    for (path, seed) in paths
        .flat_map(|path| (0..setting("REDUCTION_SEEDS", 1)).map(move |seed| (path.clone(), seed)))
    {
        let (shader, case) = variant(&path, seed);
        let rules = validator.strictest_for(shader.module()).unwrap().unwrap();
        let mut reducer = Reducer::default();
        reducer.must_be_defined = coin(&case, seed).is_multiple_of(2)
            && Size::of(case.module()).instructions < 400
            && shader.expectation.result().is_ok();
        reducer.test_limit = Some(400);
        reached.extend(walk(
            case,
            &reducer,
            seed,
            setting("REDUCTION_RARITY", 12).into(),
            |case| {
                if let Err(invalid) = rules.validate(&case.module().to_bytes()).unwrap() {
                    panic!("{}, seed {seed}: {invalid}\n{:?}", path.display(), case.module());
                }
            },
        ));
    }
    assert!(reached.len() >= 30, "{reached:?}");
}

#[test]
fn a_test_that_loves_undefined_behaviour_gets_none() {
    let has_undefined_behaviour = |case: &Case| {
        let setup = case.setup().unwrap();
        let run = Program::new(case.module(), setup)
            .unwrap()
            .run(setup, &Limits::default().with_steps(10_000_000));
        run.is_err()
    };
    let mut loved = [0, 0];
    for path in [
        "bugs/insert_in_loop.spvasm",
        "bugs/licm_load.spvasm",
        "bugs/negate_udiv.spvasm",
        "shaders/n_queens-opt.spv",
    ] {
        for must_be_defined in [false, true] {
            let (_, case) = variant(&fixture_path(path), 1);
            let first = case.module().to_words();
            let mut reducer = Reducer::default();
            reducer.must_be_defined = must_be_defined;
            reducer.test_limit = Some(150);
            let test = |case: &Case| {
                assert!(!must_be_defined || case.assessment().unwrap().stability.is_stable());
                Ok::<bool, ()>(
                    case.module().to_words()[5..] == first[5..] || has_undefined_behaviour(case),
                )
            };
            let reduced = reducer.run(case, &test, |_| Ok(())).unwrap();
            loved[usize::from(must_be_defined)] +=
                usize::from(has_undefined_behaviour(&reduced.case));
        }
    }
    assert!(loved[0] >= 2 && loved[1] == 0, "{loved:?}");
}

#[test]
fn the_inputs_file_of_each_candidate_gives_its_very_inputs() {
    for (seed, path) in (0..).zip([
        "shaders/texture_filter-opt.spv",
        "modern/skinning.spv",
        "bugs/licm_load.spvasm",
        "modern/addresses-opt.spv",
    ]) {
        let (shader, case) = variant(&fixture_path(path), seed);
        let mut reducer = Reducer::default();
        reducer.must_be_defined = shader.expectation.result().is_ok();
        reducer.test_limit = Some(150);
        walk(case, &reducer, seed, 2, |case| {
            let Some(setup) = case.setup() else { return };
            let text = setup.to_inputs_file(case.module(), reducer.tolerance).unwrap();
            let again = spirv_interp::interface::Inputs::parse(&text)
                .unwrap()
                .resolve(case.module())
                .unwrap();
            assert!(again == *setup, "{path}\n{text}");
        });
    }
}

#[test]
fn the_result_does_not_depend_on_the_jobs() {
    let reduce = |jobs: usize| {
        let (_, case) = variant(&fixture_path("shaders/merge_sort-opt.spv"), 3);
        let count = |case: &Case, op| {
            case.module().all_insts().filter(|&inst| case.module().op(inst) == op).count()
        };
        let test = |case: &Case| {
            Ok::<bool, ()>(
                count(case, spirv_ir::spirv::Op::LoopMerge) > 1
                    && count(case, spirv_ir::spirv::Op::IAdd) > 2,
            )
        };
        let mut reducer = Reducer::default();
        reducer.jobs = jobs;
        let reduced = reducer.run(case, &test, |_| Ok(())).unwrap();
        assert!(Size::of(reduced.case.module()).instructions < 45, "{:?}", reduced.case.module());
        (reduced.case.module().to_words(), reduced.tests)
    };
    assert_eq!([reduce(2), reduce(5)], [reduce(1), reduce(1)]);
}
