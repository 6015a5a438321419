//! Pipelines of every stage, from the module alone.

use super::*;

const CLASSIC: [&str; 6] = ["skinning", "levels", "displace", "fins", "precision", "subgroups"];
const MODERN: [&str; 6] = ["camera", "cutout", "shade", "sphere", "shadow", "addresses"];

fn assert_compiles(runner: &mut Runner, name: &str, state: &[PipelineState]) {
    let task = Task::new(Depth::Compile, state.into());
    assert_eq!(perform_cleanly(runner, &modern(name), &task), Outcome::Compiled, "{name}");
}

#[test]
#[ignore = "needs lavapipe"]
fn the_classic_stages_compile_with_their_partners() {
    let mut runner = validating_runner();
    CLASSIC.iter().for_each(|name| assert_compiles(&mut runner, name, &[]));
}

#[test]
#[ignore = "needs RADV"]
fn every_stage_compiles_for_a_gpu_that_is_not_there() {
    let mut runner = validating(null_radv());
    for name in CLASSIC.iter().chain(&MODERN) {
        assert_compiles(&mut runner, name, &[]);
        assert_compiles(&mut runner, name, PipelineState::ALL);
    }
}

#[test]
#[ignore = "needs RADV and lavapipe"]
fn a_device_that_runs_nothing_is_noticed() {
    let mut runner = Runner::new(null_radv()).unwrap();
    let outcome = run_cleanly(&mut runner, &fixture("n_queens.spv", "compute.toml"));
    assert_eq!(outcome, Outcome::Unsupported("the device compiles shaders, but runs none".into()));
    assert_compiles(&mut runner, "subgroups", &[]);
    assert_eq!(Runner::new(options()).unwrap().runs_shaders(), Ok(true));
}
