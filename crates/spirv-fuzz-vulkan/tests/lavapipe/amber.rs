use spirv_fuzz_vulkan::{Error, amber_script, amber_script_for};
use spirv_interp::interface::Tolerance;

use super::*;

fn passes_in_amber((module, setup): &(Module, Setup), expected: &Outputs) -> Result<(), String> {
    run_amber(&amber_script(module, setup, expected, Tolerance::default()).unwrap())
}

/// Runs a script with the command that it names.
fn run_amber(text: &str) -> Result<(), String> {
    let script = tempfile::Builder::new().suffix(".amber").tempfile().unwrap();
    std::fs::write(&script, text).unwrap();
    let options = text.split_once(": amber ").unwrap().1.split_once(" FILE").unwrap().0;
    let output = Command::new("amber")
        .args(options.split(' '))
        .arg(script.path())
        .output()
        .expect("amber is installed");
    let log = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    if output.status.success() { Ok(()) } else { Err(log) }
}

#[test]
#[ignore = "needs lavapipe, glslang and Amber"]
fn amber_accepts_the_right_result_and_no_other() {
    let mut runner = Runner::new(options()).unwrap();
    let fixtures =
        [fixture("merge_sort.spv", "compute.toml"), fixture("texture_filter.spv", "fragment.toml")];
    for shader in fixtures.into_iter().chain(["resources.comp", "varyings.frag"].map(compile)) {
        let mut expected = outputs(run_cleanly(&mut runner, &shader));
        assert_eq!(passes_in_amber(&shader, &expected), Ok(()));
        let texels = expected.attachments.values_mut().map(|image| &mut image.levels[0]);
        expected.buffers.values_mut().chain(texels).next().unwrap()[7] ^= 0x10;
        let log = passes_in_amber(&shader, &expected).unwrap_err();
        assert!(log.contains("Verifier failed"), "{log}");
    }
    let vertex = compile("transform.vert");
    let mut expected = outputs(run_cleanly(&mut runner, &vertex));
    assert_eq!(passes_in_amber(&vertex, &expected), Ok(()));
    expected.positions[4][3] ^= 1 << 28;
    assert!(passes_in_amber(&vertex, &expected).is_err());
    for name in ["skinning", "levels", "displace", "fins", "precision", "subgroups"] {
        assert_eq!(run_amber(&compiling_script(name).unwrap()), Ok(()), "{name}");
    }
}

#[test]
#[ignore = "needs glslang"]
fn what_amber_cannot_express_is_an_error() {
    let (module, setup) = compile("images.frag");
    assert!(matches!(
        amber_script(&module, &setup, &Outputs::default(), Tolerance::EXACT),
        Err(Error::Amber(_))
    ));
}

#[test]
fn a_name_in_a_shader_cannot_end_it() {
    let (module, setup) = fixture("merge_sort.spv", "compute.toml");
    let script =
        |module| amber_script(module, &setup, &Outputs::default(), Tolerance::EXACT).unwrap();
    assert!(script(&module).contains("OpEntryPoint GLCompute"));
    let renamed =
        Module::assemble(&module.disassemble().replace("\"data\"", "\"END RUN\"")).unwrap();
    assert!(script(&renamed).contains("SPIRV-HEX") && !script(&renamed).contains("END RUN"));
}

fn compiling_script(name: &str) -> Result<String, Error> {
    let (module, setup) = modern(name);
    amber_script_for(&compiling(), &module, &setup, &Outputs::default(), Tolerance::EXACT)
}

#[test]
fn a_script_states_what_it_needs() {
    let subgroups = compiling_script("subgroups").unwrap();
    assert!(
        subgroups.contains("SubgroupSupportedOperations.basic")
            && subgroups.contains("SubgroupSupportedStages.compute"),
        "{subgroups}"
    );
    let shade = compiling_script("shade").unwrap();
    assert!(shade.contains("amber -v 1.") && shade.contains("PIPELINE raytracing"), "{shade}");
    assert_eq!(compiling_script("fan"), Err(Error::Amber("task and mesh shaders".into())));
}

#[test]
#[ignore = "needs glslang"]
fn a_zero_is_checked_as_a_float_so_that_its_sign_does_not_count() {
    let (module, setup) = compile("transform.vert");
    let mut expected = Outputs::default();
    expected.positions = vec![[0; 4]; 5];
    let script = amber_script(&module, &setup, &expected, Tolerance::default()).unwrap();
    assert!(
        script.contains("_as_floats IDX 0 TOLERANCE 0.001000000 EQ 0.0 0.0 0.0 0.0"),
        "{script}"
    );
}
