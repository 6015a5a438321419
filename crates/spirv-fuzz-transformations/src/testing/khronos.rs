//! Khronos's validator, which knows more rules than our verifier.

use std::io::Write;
use std::path::PathBuf;
use std::process::Command;
use std::sync::LazyLock;

use spirv_ir::Module;

const MISSING: &str = "there is no current spirv-val, so only our own verifier checks the modules in \
    the tests of the kinds; `cargo xtask test --install` checks them with both";

/// In `SPIRV_TOOLS_BIN`, or else where `cargo xtask test --install` puts it.
static PROGRAM: LazyLock<Option<PathBuf>> = LazyLock::new(|| {
    let installed = || concat!(env!("CARGO_MANIFEST_DIR"), "/../../.tools/bin").into();
    let folder: PathBuf = std::env::var_os("SPIRV_TOOLS_BIN").unwrap_or_else(installed).into();
    let program = folder.join("spirv-val");
    if !program.exists() {
        // The test harness hides what `eprintln!` prints.
        writeln!(std::io::stderr(), "\nwarning: {MISSING}").unwrap();
        return None;
    }
    Some(program)
});

pub(super) fn validate(module: &Module) -> Result<(), String> {
    let Some(program) = &*PROGRAM else { return Ok(()) };
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, module.to_bytes()).unwrap();
    let output = Command::new(program).arg(file.path()).output().unwrap();
    if output.status.success() {
        Ok(())
    } else {
        Err(String::from_utf8_lossy(&output.stderr).into())
    }
}

/// So a run without the validator has a test that is ignored, or one that fails.
#[test]
#[ignore = "needs a current spirv-val; without it the tests of the kinds use our verifier alone"]
fn the_tests_of_the_kinds_are_checked_by_spirv_val() {
    assert!(PROGRAM.is_some(), "{MISSING}");
    let lacks_capability = "OpCapability Shader
        OpCapability Linkage
        OpMemoryModel Logical GLSL450
        %long = OpTypeInt 64 0";
    let refusal = validate(&Module::assemble(lacks_capability).unwrap()).unwrap_err();
    assert!(refusal.contains("Int64"), "{refusal}");
}
