//! Runs shaders on the real lavapipe, under Khronos's validation layer.

mod amber;
mod compiling;
mod differential;
mod failures;
mod launching;
mod refusing;
mod results;

use std::path::{Path, PathBuf};
use std::process::Command;

use spirv_fuzz_vulkan::{Depth, Options, Outcome, PipelineState, Runner, Task};
use spirv_interp::interface::{Inputs, Outputs, Setup};
use spirv_ir::Module;

fn options() -> Options {
    let mut options = Options::default();
    options.device = Some("lavapipe".into());
    options.worker.program = Some(env!("CARGO_BIN_EXE_spirv-fuzz-vulkan-worker").into());
    options
}

fn options_with_driver(manifest: &Path) -> Options {
    let mut options = options();
    options.device = None;
    let variables = ["VK_ICD_FILENAMES", "VK_DRIVER_FILES"];
    options.worker.environment.extend(variables.map(|name| (name.into(), manifest.into())));
    options
}

fn swiftshader() -> Options {
    options_with_driver(Path::new("/usr/lib/chromium/vk_swiftshader_icd.json"))
}

/// AMD's compiler, on a device that is not there.
fn null_radv() -> Options {
    let manifest = format!("/usr/share/vulkan/icd.d/radeon_icd.{}.json", std::env::consts::ARCH);
    let mut options = options_with_driver(Path::new(&manifest));
    let variables = [("RADV_FORCE_FAMILY", "navi21"), ("RADV_PERFTEST", "rt")];
    options.worker.environment.extend(variables.map(|(name, value)| (name.into(), value.into())));
    options
}

fn validating_runner() -> Runner {
    validating(options())
}

fn validating(mut options: Options) -> Runner {
    options
        .worker
        .environment
        .push(("VK_INSTANCE_LAYERS".into(), "VK_LAYER_KHRONOS_validation".into()));
    Runner::new(options).unwrap()
}

/// Runs a shader about which the validation layer has nothing to say.
fn run_cleanly(runner: &mut Runner, shader: &(Module, Setup)) -> Outcome {
    perform_cleanly(runner, shader, &Task::default())
}

fn perform_cleanly(runner: &mut Runner, (module, setup): &(Module, Setup), task: &Task) -> Outcome {
    let outcome = runner.perform(module, setup, task).unwrap();
    assert!(!runner.log().contains("Validation Error"), "{}", runner.log());
    outcome
}

fn compiling() -> Task {
    Task::new(Depth::Compile, Vec::new())
}

fn outputs(outcome: Outcome) -> Outputs {
    match outcome {
        Outcome::Finished(outputs) => outputs,
        other => panic!("{other:?}"),
    }
}

fn read(path: &Path) -> Module {
    match std::fs::read(path).unwrap() {
        text if path.extension().unwrap_or_default() == "spvasm" => {
            Module::assemble(str::from_utf8(&text).unwrap()).unwrap()
        }
        bytes => Module::from_bytes(&bytes).unwrap(),
    }
}

/// A module of `fixtures/modern`, with a setup that is good only for compiling.
fn modern(name: &str) -> (Module, Setup) {
    (read(&fixtures().join(format!("../modern/{name}.spv"))), Setup::default())
}

fn load(binary: &Path, inputs: &Path) -> (Module, Setup) {
    let module = read(binary);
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
