use spirv_fuzz_vulkan::{Error, amber_script};
use spirv_interp::interface::Tolerance;

use super::*;

fn passes_in_amber((module, setup): &(Module, Setup), expected: &Outputs) -> Result<(), String> {
    let script = tempfile::Builder::new().suffix(".amber").tempfile().unwrap();
    std::fs::write(&script, amber_script(module, setup, expected, Tolerance::default()).unwrap())
        .unwrap();
    let output = Command::new("amber")
        .args(["-v", "1.1"])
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
    assert_eq!(passes_in_amber(&compile("transform.vert"), &Outputs::default()), Ok(()));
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
