//! A worker behind a launcher, which tells less of it than a parent learns.

use std::time::Duration;

use spirv_fuzz_vulkan::Error;

use super::*;

/// As `ssh` does, it passes on no variables and hides how its command ended. The worker's process id
/// goes to a file.
fn behind_launcher(pid_file: &Path) -> Runner {
    let manifest = format!("/usr/share/vulkan/icd.d/lvp_icd.{}.json", std::env::consts::ARCH);
    let mut options = options_with_driver(Path::new(&manifest));
    let script = r#"env -i sh -c 'echo $$ > "$0"; exec "$@"' "$0" "$@"; exit 255"#;
    options.worker.launcher = vec!["sh".into(), "-c".into(), script.into(), pid_file.into()];
    options.run_timeout = Duration::from_secs(3);
    Runner::new(options).unwrap()
}

/// Runs a shader that does not end, and sends the worker a signal meanwhile.
fn signalled(signal: &str) -> (Result<Outcome, Error>, String) {
    let pid_file = tempfile::NamedTempFile::new().unwrap();
    let mut runner = behind_launcher(pid_file.path());
    assert_eq!(runner.runs_shaders(), Ok(true));
    let (module, mut setup) = compile("spin.comp");
    setup.workgroups = [60000, 1, 1];
    let script = format!(r#"sleep 2; kill {signal} "$(cat "$0")""#);
    let mut killer = Command::new("sh").args(["-c", &script]).arg(pid_file.path()).spawn().unwrap();
    let result = runner.run(&module, &setup);
    killer.wait().unwrap();
    let frames = runner.frames().to_owned();
    assert_eq!(perform_cleanly(&mut runner, &modern("precision"), &compiling()), Outcome::Compiled);
    (result, frames)
}

#[test]
#[ignore = "needs lavapipe and glslang"]
fn the_worker_itself_tells_of_a_crash_and_its_frames() {
    let (result, frames) = signalled("-ABRT");
    assert!(matches!(result, Ok(Outcome::Crash { signal: Some(6), .. })), "{result:?}");
    assert!(frames.starts_with("#0  0x") && frames.contains("libvulkan_lvp.so"), "{frames}");
}

#[test]
#[ignore = "needs lavapipe and glslang"]
fn an_end_without_a_word_is_a_lost_connection() {
    let (result, _) = signalled("-KILL");
    assert!(
        matches!(result, Err(Error::Disconnected { was_working: true, code: Some(255), .. })),
        "{result:?}"
    );
}

#[test]
#[ignore = "needs lavapipe and glslang"]
fn a_driver_that_hangs_is_told_from_a_connection_that_does() {
    assert_eq!(signalled("-0").0, Ok(Outcome::RunTimeout));
    let (result, _) = signalled("-STOP");
    assert!(matches!(result, Err(Error::Disconnected { code: None, .. })), "{result:?}");
}
