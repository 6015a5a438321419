use spirv_interp::interface::Interface;

use super::*;

fn shown(name: &str) -> String {
    let shader = compile(name);
    let outputs = outputs(run_cleanly(&mut validating_runner(), &shader));
    Interface::new(&shader.0, &shader.1).unwrap().show(&outputs)
}

#[test]
#[ignore = "needs lavapipe"]
fn one_worker_runs_compute_and_fragment_shaders() {
    let mut runner = validating_runner();
    let worker = runner.worker_id();
    for (name, inputs) in
        [("atomic_histogram", "compute.toml"), ("texture_filter", "fragment.toml")]
    {
        let [plain, optimized] =
            ["", "-opt"].map(|suffix| fixture(&format!("{name}{suffix}.spv"), inputs));
        let results = [&plain, &optimized].map(|shader| outputs(run_cleanly(&mut runner, shader)));
        let interface = Interface::new(&plain.0, &plain.1).unwrap();
        let differs =
            |other| !interface.compare(&plain.1, &results[0], other, Default::default()).is_empty();
        assert!(!differs(&results[1]) && differs(&Outputs::default()));
    }
    assert_eq!(runner.worker_id(), worker);
}

#[test]
#[ignore = "needs lavapipe and glslang"]
fn descriptors_constants_and_features_reach_a_compute_shader() {
    assert_eq!(
        shown("resources.comp"),
        "buffer at set 2 binding 0 (Out):
  sum = 123
  sampled = 4.25
  wide = 528280977408
  narrow[0..2] = (40, 41)
image at set 0 binding 4 (picture), 2x1 rgba8:
  (0, 0) = (1.0, 0.0, 0.0, 1.0)
  (1, 0) = (1.0, 0.0, 1.0, 1.0)
"
    );
}

#[test]
#[ignore = "needs lavapipe and glslang"]
fn the_generated_vertex_shader_feeds_every_varying() {
    assert_eq!(
        shown("varyings.frag"),
        "attachment 0, 2x2 rgba32f:
  (0, 0) = (0.5, 1.0, 16.5, 0.0)
  (1, 0) = (1.5, 1.0, 16.5, 0.0)
  (0, 1) = (0.5, 3.0, 16.5, 0.0)
  (1, 1) = (1.5, 3.0, 16.5, 0.0)
attachment 1, 2x2 rgba32i:
  (0, 0) = (1, -2, 0, 0)
  (1, 0) = (1, -2, 0, 0)
  (0, 1) = (1, -2, 0, 0)
  (1, 1) = (1, -2, 0, 0)
"
    );
}

#[test]
#[ignore = "needs lavapipe and glslang"]
fn levels_faces_layers_and_input_attachments_are_uploaded() {
    assert_eq!(
        shown("images.frag"),
        "attachment 1, 1x1 rgba32f:\n  (0, 0) = (4.0, 13.0, 1.0, 7.0)\n"
    );
}

#[test]
#[ignore = "needs lavapipe and glslang"]
fn a_vertex_shader_is_compiled() {
    assert_eq!(
        run_cleanly(&mut validating_runner(), &compile("transform.vert")),
        Outcome::Compiled
    );
}
