//! Runs shaders on the real lavapipe, under Khronos's validation layer.

mod amber;
mod differential;
mod failures;
mod results;

use std::path::{Path, PathBuf};
use std::process::Command;

use spirv_fuzz_vulkan::{Options, Outcome, Runner};
use spirv_interp::interface::{Inputs, Outputs, Setup};
use spirv_ir::Module;

fn options() -> Options {
    let mut options = Options::default();
    options.device = Some("lavapipe".into());
    options.worker.program = Some(env!("CARGO_BIN_EXE_spirv-fuzz-vulkan-worker").into());
    options
}

fn validating_runner() -> Runner {
    let mut options = options();
    options
        .worker
        .environment
        .push(("VK_INSTANCE_LAYERS".into(), "VK_LAYER_KHRONOS_validation".into()));
    Runner::new(options).unwrap()
}

/// Runs a shader about which the validation layer has nothing to say.
fn run_cleanly(runner: &mut Runner, (module, setup): &(Module, Setup)) -> Outcome {
    let outcome = runner.run(module, setup).unwrap();
    assert!(!runner.log().contains("Validation Error"), "{}", runner.log());
    outcome
}

fn outputs(outcome: Outcome) -> Outputs {
    match outcome {
        Outcome::Finished(outputs) => outputs,
        other => panic!("{other:?}"),
    }
}

fn load(binary: &Path, inputs: &Path) -> (Module, Setup) {
    let module = Module::from_bytes(&std::fs::read(binary).unwrap()).unwrap();
    let inputs =
        inputs.exists().then(|| Inputs::parse(&std::fs::read_to_string(inputs).unwrap()).unwrap());
    let setup = inputs.unwrap_or_default().resolve(&module).unwrap();
    (module, setup)
}

fn fixtures() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../fixtures/shaders")
}

fn fixture(name: &str, inputs: &str) -> (Module, Setup) {
    load(&fixtures().join(name), &fixtures().join(inputs))
}

/// A shader of this folder, with its inputs file if it has one.
fn compile(name: &str) -> (Module, Setup) {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/lavapipe/shaders").join(name);
    let binary = tempfile::NamedTempFile::new().unwrap();
    let mut glslang = Command::new("glslangValidator");
    glslang.args(["-V", "--target-env", "vulkan1.1", "-o"]).arg(binary.path()).arg(&source);
    let output = glslang.output().expect("glslangValidator is installed");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stdout));
    load(binary.path(), &source.with_extension("toml"))
}
