//! Shaders that come as GLSL or HLSL, which the user's glslang compiles.

use std::path::Path;
use std::process::Command;
use std::time::Duration;

use spirv_fuzz_io::FileError;
use spirv_ir::Module;

use crate::process;

const PATIENCE: Duration = Duration::from_secs(60);
/// glslang tells the stage by these. The later ones need SPIR-V 1.4.
const STAGES: [&str; 6] = ["vert", "tesc", "tese", "geom", "frag", "comp"];
const LATER_STAGES: [&str; 8] =
    ["task", "mesh", "rgen", "rint", "rahit", "rchit", "rmiss", "rcall"];
const LANGUAGES: [&str; 2] = ["glsl", "hlsl"];

/// The extensions that a source file may have.
pub fn source_extensions() -> Vec<&'static str> {
    [&STAGES[..], &LATER_STAGES, &LANGUAGES].concat()
}

/// The stage in a name such as `a.frag` or `a.frag.hlsl`. A file with none, such as one that others
/// include, is no shader.
pub fn source_stage(path: &Path) -> Option<&'static str> {
    let has_language =
        LANGUAGES.iter().any(|&language| path.extension() == Some(language.as_ref()));
    let staged = if has_language { Path::new(path.file_stem()?) } else { path };
    STAGES.into_iter().chain(LATER_STAGES).find(|&stage| staged.extension() == Some(stage.as_ref()))
}

/// The verified module of a source file. The entry point of HLSL must be `main`.
pub fn compile_source(path: &Path) -> Result<Module, FileError> {
    let wrong = |cause: &dyn std::fmt::Display| FileError::new(path, cause);
    let glslang = which::which("glslangValidator").map_err(|_| {
        wrong(&"it is source code, and there is no glslangValidator on PATH to compile it")
    })?;
    let is_later = source_stage(path).is_some_and(|stage| LATER_STAGES.contains(&stage));
    let output = tempfile::NamedTempFile::new().map_err(|error| wrong(&error))?;
    let mut command = Command::new(glslang);
    command.args([
        "-V",
        "--quiet",
        "--target-env",
        if is_later { "vulkan1.2" } else { "vulkan1.1" },
    ]);
    if path.extension() == Some("hlsl".as_ref()) {
        command.args(["-D", "-e", "main"]);
    }
    // A name that starts with a dash must not pass for an option.
    command.arg("-o").arg(output.path()).arg(Path::new(".").join(path));
    let finished =
        process::run_logged(&mut command, Some(PATIENCE), None).map_err(|error| wrong(&error))?;
    if !finished.succeeded() {
        let reason =
            finished.log.lines().find(|line| line.contains("ERROR")).unwrap_or(finished.log.trim());
        return Err(wrong(&format!("glslang does not compile it: {reason}")));
    }
    spirv_fuzz_io::read_verified(output.path()).map_err(|error| wrong(&error.cause))
}
