use std::time::Duration;

use spirv_fuzz_vulkan::{Error, devices};

use super::*;

const LONG: Duration = Duration::from_secs(60);

fn compute(preamble: &str, size: u32, body: &str) -> (Module, Setup) {
    let module = Module::assemble(&format!(
        "OpCapability Shader
         {preamble}
         OpMemoryModel Logical GLSL450
         OpEntryPoint GLCompute %main \"main\"
         OpExecutionMode %main LocalSize {size} 1 1
         %void = OpTypeVoid
         %signature = OpTypeFunction %void
         %main = OpFunction %void None %signature
         %entry = OpLabel
         {body}
         OpReturn
         OpFunctionEnd"
    ))
    .unwrap();
    let setup = Inputs::default().resolve(&module).unwrap();
    (module, setup)
}

fn assert_recovers(runner: &mut Runner) {
    runner.set_timeouts(LONG, LONG);
    assert_eq!(outputs(run_cleanly(runner, &compute("", 1, ""))), Outputs::default());
}

fn endless() -> (Module, Setup) {
    let (module, mut setup) = compile("spin.comp");
    setup.workgroups = [60000, 1, 1];
    (module, setup)
}

#[test]
#[ignore = "needs lavapipe"]
fn the_validation_layer_is_heard() {
    let mut runner = validating_runner();
    let (module, setup) = compute("", 1, "%x = OpUndef %void");
    runner.run(&module, &setup).unwrap();
    assert!(runner.log().contains("Validation Error"), "{}", runner.log());
}

#[test]
#[ignore = "needs lavapipe"]
fn what_the_device_lacks_is_named() {
    let mut runner = validating_runner();
    for (shader, named) in [
        (compute("OpCapability Kernel", 1, ""), "the capability Kernel"),
        (compute("OpExtension \"SPV_X_new\"", 1, ""), "the extension SPV_X_new"),
        (compute("", 1 << 20, ""), "maxComputeWorkGroupSize"),
    ] {
        let outcome = run_cleanly(&mut runner, &shader);
        assert!(
            matches!(&outcome, Outcome::Unsupported(what) if what.contains(named)),
            "{outcome}"
        );
    }
}

#[test]
#[ignore = "needs lavapipe"]
fn a_setup_that_does_not_fit_is_our_error() {
    let (module, _) = fixture("n_queens.spv", "compute.toml");
    assert!(matches!(validating_runner().run(&module, &Setup::default()), Err(Error::Setup(_))));
}

#[test]
#[ignore = "needs lavapipe"]
fn a_shader_that_the_compiler_cannot_read_is_refused() {
    let mut runner = Runner::new(options()).unwrap();
    let (module, setup) = compute("%set = OpExtInstImport \"No.such.set\"", 1, "");
    assert_eq!(runner.run(&module, &setup), Ok(Outcome::CompileError("VK_ERROR_UNKNOWN".into())));
    assert_recovers(&mut runner);
}

#[test]
#[ignore = "needs lavapipe and glslang"]
fn each_phase_has_its_own_time_limit() {
    let mut runner = Runner::new(options()).unwrap();
    let (module, setup) = fixture("stack_vm.spv", "compute.toml");
    runner.set_timeouts(Duration::from_millis(1), LONG);
    assert_eq!(runner.run(&module, &setup), Ok(Outcome::CompileTimeout));
    assert_recovers(&mut runner);

    let (module, setup) = endless();
    runner.set_timeouts(LONG, Duration::from_millis(200));
    assert_eq!(runner.run(&module, &setup), Ok(Outcome::RunTimeout));
    assert_recovers(&mut runner);
}

/// Generating code takes nearly all the time of these small runs.
#[test]
#[ignore = "needs lavapipe"]
fn code_is_generated_before_the_run_starts() {
    let mut runner = Runner::new(options()).unwrap();
    for (name, inputs) in
        [("matrix_skinning.spv", "compute.toml"), ("sdf_march.spv", "fragment.toml")]
    {
        let (module, setup) = fixture(name, inputs);
        let start = std::time::Instant::now();
        outputs(runner.run(&module, &setup).unwrap());
        runner.set_timeouts(LONG, start.elapsed() / 2);
        outputs(runner.run(&module, &setup).unwrap());
        runner.set_timeouts(LONG, LONG);
    }
}

#[cfg(unix)]
#[test]
#[ignore = "needs lavapipe and glslang"]
fn a_signal_is_a_crash_unless_it_asks_to_stop() {
    let (module, setup) = endless();
    let signalled = |signal: &str| {
        let mut runner = Runner::new(options()).unwrap();
        let worker = runner.worker_id().unwrap().to_string();
        let result = std::thread::scope(|scope| {
            scope.spawn(|| {
                std::thread::sleep(Duration::from_secs(2));
                Command::new("sh").args(["-c", "kill $0 $1", signal, &worker]).status().unwrap()
            });
            runner.run(&module, &setup)
        });
        assert_recovers(&mut runner);
        result
    };
    let crash = signalled("-ABRT");
    assert!(
        matches!(&crash, Ok(Outcome::Crash { status, .. }) if status.contains("SIGABRT")),
        "{crash:?}"
    );
    assert!(matches!(signalled("-TERM"), Err(Error::Worker(_))));
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs lavapipe"]
fn a_lost_device_is_reported_and_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let [library, manifest, switch] =
        ["losing.so", "losing.json", "lost"].map(|name| folder.path().join(name));
    let mut rustc = Command::new("rustc");
    rustc.args(["--edition=2021", "--crate-type=cdylib", "tests/lavapipe/losing_driver.rs", "-o"]);
    assert!(rustc.arg(library).status().unwrap().success());
    let driver = r#""ICD": {"api_version": "1.1.0", "library_path": "./losing.so"}"#;
    std::fs::write(&manifest, format!(r#"{{"file_format_version": "1.0.0", {driver}}}"#)).unwrap();
    let mut options = options_with_driver(&manifest);
    options.worker.environment.push(("LOSE_DEVICE_IF".into(), switch.clone().into()));

    let mut runner = Runner::new(options).unwrap();
    assert_recovers(&mut runner);
    std::fs::write(&switch, "").unwrap();
    let (module, setup) = compute("", 1, "");
    assert_eq!((runner.run(&module, &setup), runner.worker_id()), (Ok(Outcome::DeviceLost), None));
    std::fs::remove_file(&switch).unwrap();
    assert_recovers(&mut runner);
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs lavapipe"]
fn running_out_of_memory_is_no_verdict_on_the_shader() {
    let mut options = options();
    options.memory_limit = Some(256 << 20);
    // The stacks of its threads count, and it starts some for each core.
    options.worker.environment.push(("LP_NUM_THREADS".into(), "1".into()));
    let mut runner = Runner::new(options).unwrap();
    let (module, mut setup) = fixture("sdf_march.spv", "fragment.toml");
    // Each texel takes 16 bytes.
    setup.target_size = [4096; 2];
    let result = runner.run(&module, &setup).map(|outcome| outcome.to_string());
    assert!(
        matches!(&result, Err(Error::Worker(why)) if why.to_lowercase().contains("memory")),
        "{result:?}"
    );
    assert_recovers(&mut runner);
}

#[test]
#[ignore = "needs lavapipe"]
fn devices_are_listed_and_chosen() {
    let listed = devices(&options().worker).unwrap();
    let lavapipe = listed.iter().find(|device| device.name.contains("llvmpipe")).unwrap();
    let open = |device: &str| {
        let mut options = options();
        options.device = Some(device.into());
        Runner::new(options).map(|runner| runner.device().clone())
    };
    assert_eq!(open(&lavapipe.index.to_string()).as_ref(), Ok(lavapipe));
    assert!(open("abacus").unwrap_err().to_string().contains("llvmpipe"));
}

#[test]
#[ignore = "needs lavapipe"]
fn a_portability_driver_is_listed() {
    let folder = tempfile::tempdir().unwrap();
    let manifest = folder.path().join("portable.json");
    let driver = r#""api_version": "1.1.0", "library_path": "libvulkan_lvp.so", "is_portability_driver": true"#;
    std::fs::write(
        &manifest,
        format!(r#"{{"file_format_version": "1.0.1", "ICD": {{{driver}}}}}"#),
    )
    .unwrap();
    assert_eq!(devices(&options_with_driver(&manifest).worker).unwrap().len(), 1);
}

#[test]
fn without_a_driver_the_message_says_what_to_install() {
    let empty = tempfile::tempdir().unwrap();
    let error = Runner::new(options_with_driver(&empty.path().join("none.json"))).unwrap_err();
    assert!(error.to_string().contains("mesa-vulkan-drivers"), "{error}");
}

#[test]
fn a_program_that_is_no_worker_is_reported_with_its_output() {
    let mut worker = options().worker;
    worker.arguments.clear();
    let error = devices(&worker).unwrap_err();
    assert!(matches!(&error, Error::Worker(why) if why.contains("is started by")), "{error}");
}

/// However a parent dies, its end of the pipe closes.
#[test]
fn a_worker_exits_when_its_input_closes() {
    let worker = options().worker;
    let mut command = Command::new(worker.program.unwrap());
    let mut child =
        command.args(worker.arguments).stdin(std::process::Stdio::piped()).spawn().unwrap();
    std::thread::sleep(Duration::from_millis(100));
    assert!(child.try_wait().unwrap().is_none());
    drop(child.stdin.take());
    assert!(child.wait().unwrap().success());
}
