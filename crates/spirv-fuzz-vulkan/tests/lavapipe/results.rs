use spirv_interp::Program;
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

fn assert_agrees_with_interpreter(runner: &mut Runner, shader: &(Module, Setup), task: &Task) {
    let (module, setup) = shader;
    let expected = Program::new(module, setup).unwrap().run(setup, &Default::default()).unwrap();
    let actual = outputs(perform_cleanly(runner, shader, task));
    let interface = Interface::new(module, setup).unwrap();
    let differences = |other| interface.compare(setup, &expected, other, Default::default());
    assert!(differences(&actual).is_empty(), "{}", differences(&actual));
    assert!(!differences(&Outputs::default()).is_empty());
}

#[test]
#[ignore = "needs lavapipe, SwiftShader and glslang"]
fn the_outputs_of_a_vertex_shader_are_read_back() {
    for options in [options(), swiftshader()] {
        assert_agrees_with_interpreter(
            &mut validating(options),
            &compile("transform.vert"),
            &Task::default(),
        );
    }
}

#[test]
#[ignore = "needs lavapipe and glslang"]
fn pointers_lead_to_their_buffers_and_come_back_as_they_went() {
    assert_agrees_with_interpreter(
        &mut validating_runner(),
        &compile("pointers.comp"),
        &Task::default(),
    );
}

#[test]
#[ignore = "needs lavapipe and glslang"]
fn narrow_and_packed_formats_are_stored_alike() {
    assert_agrees_with_interpreter(
        &mut validating_runner(),
        &compile("formats.comp"),
        &Task::default(),
    );
}

#[test]
#[ignore = "needs lavapipe"]
fn no_state_changes_a_result() {
    let mut runner = validating_runner();
    let shader = fixture("crc_checksums-opt.spv", "compute.toml");
    assert_agrees_with_interpreter(
        &mut runner,
        &shader,
        &Task::new(Depth::Run, PipelineState::ALL.into()),
    );
}

#[test]
#[ignore = "needs lavapipe and glslang"]
fn work_without_invocations_ends_even_if_the_shader_does_not() {
    let (module, mut setup) = compile("spin.comp");
    setup.workgroups = [60000, 1, 1];
    let task = Task::new(Depth::Submit, Vec::new());
    assert_eq!(
        perform_cleanly(&mut validating_runner(), &(module, setup), &task),
        Outcome::Compiled
    );
}
