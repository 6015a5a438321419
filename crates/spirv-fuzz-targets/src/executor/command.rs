//! A step that is a command.

use std::fs;
use std::path::Path;
use std::process::{Command, ExitStatus};

use spirv_fuzz_oracle::{Artifact, Exit};
use spirv_ir::Module;
use spirv_ir::spirv::ExecutionModel;

use super::{Executor, Job, MOST_MEMORY, StepResult};
use crate::action::{INPUT, OUTPUT, STAGE};
use crate::process::{self, Quota};
use crate::wrappers::{timeout_position, tool_position};
use crate::{TargetError, TargetSpec, version};

const MOST_OUTPUT: u64 = 256 << 20;

impl Executor {
    pub(super) fn run_command(
        &self,
        job: &Job<'_>,
        position: usize,
        launcher: &[String],
        input: &Artifact,
    ) -> Result<StepResult, String> {
        let output_name = job.target.output_name(position);
        let input_path = self.path(&input.name);
        let output_path = self.path(output_name.as_deref().unwrap_or("unused"));
        let temporary = self.clear_way(&output_path).map_err(|error| error.to_string())?;
        fs::write(&input_path, &input.bytes)
            .map_err(|error| format!("{}: {error}", input_path.display()))?;

        let fill = |word: &String| {
            word.replace(STAGE, stage_name(job.module))
                .replace(OUTPUT, &output_path.to_string_lossy())
                .replace(INPUT, &input_path.to_string_lossy())
        };
        let action = job.target.steps[position].command.with_options(job.options);
        let mut words: Vec<String> = action.words().iter().map(fill).collect();
        // The job's limit stands in for that of a wrapper, which could not be raised to prove a hang.
        if let Some(position) = timeout_position(&words) {
            words[position] = "0".to_owned();
        }
        words.splice(..0, launcher.iter().cloned());
        let mut command = start(job.target, &words);
        if !job.target.env.contains_key("TMPDIR") {
            command.env("TMPDIR", &temporary);
        }
        let quota = Quota { memory: MOST_MEMORY, output: MOST_OUTPUT, file: &output_path };
        let finished = process::run_logged(&mut command, Some(job.limit), Some(quota));
        let finished = finished.map_err(|error| format!("cannot run it: {error}"))?;

        let exit = finished.status.map_or(Exit::TimedOut(job.limit), exit_of);
        let log = finished.log.replace(&*temporary.to_string_lossy(), "$TMPDIR");
        let log = log.replace(&format!("{}/", self.scratch.path().display()), "");
        let read =
            |name: String| Artifact { name, bytes: fs::read(&output_path).unwrap_or_default() };
        let file = output_name.filter(|_| exit == Exit::Success).map(read);
        Ok(StepResult { exit, log, file, product: None, depth: None })
    }

    /// Removes what an earlier command left, and gives an empty folder for temporary files. A tool
    /// that crashes all night would otherwise fill the disk with them.
    fn clear_way(&self, output: &Path) -> std::io::Result<std::path::PathBuf> {
        let temporary = self.path("tmp");
        // Neither need exist.
        let _ = fs::remove_file(output);
        let _ = fs::remove_dir_all(&temporary);
        fs::create_dir_all(&temporary).map(|()| temporary)
    }
}

/// A command with no words fails when it is run.
fn start(target: &TargetSpec, words: &[String]) -> Command {
    let mut command = Command::new(words.first().map_or("", String::as_str));
    command.args(words.iter().skip(1)).envs(target.environment());
    command
}

fn exit_of(status: ExitStatus) -> Exit {
    #[cfg(unix)]
    if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&status) {
        return Exit::Signal(signal);
    }
    status.code().filter(|&code| code != 0).map_or(Exit::Success, Exit::Code)
}

/// Asks the tool itself, through the wrappers that it may need to start.
pub(super) fn version(target: &TargetSpec, words: &[String]) -> String {
    let position = tool_position(words);
    let is_shell_text = words[..position].last().is_some_and(|word| word == "-c");
    let Some(program) = words.get(position).filter(|_| !is_shell_text) else {
        return "unknown".to_owned();
    };
    let words = [&target.launcher, &words[..=position]].concat();
    version::version_of(Path::new(program), || start(target, &words))
}

pub(super) fn stated_version(target: &TargetSpec) -> Result<String, TargetError> {
    let line = version::first_line_of(&mut start(target, &target.version_command));
    line.ok_or_else(|| {
        TargetError::new(&target.name, "its version_command fails, or prints nothing")
    })
}

/// The stage of the first entry point, as glslang names it.
pub(crate) fn stage_name(module: &Module) -> &'static str {
    use ExecutionModel::*;
    match module.entry_points().next().map(|entry| entry.model) {
        Some(Vertex) => "vert",
        Some(TessellationControl) => "tesc",
        Some(TessellationEvaluation) => "tese",
        Some(Geometry) => "geom",
        Some(Fragment) => "frag",
        Some(TaskNV | TaskEXT) => "task",
        Some(MeshNV | MeshEXT) => "mesh",
        Some(RayGenerationKHR) => "rgen",
        Some(IntersectionKHR) => "rint",
        Some(AnyHitKHR) => "rahit",
        Some(ClosestHitKHR) => "rchit",
        Some(MissKHR) => "rmiss",
        Some(CallableKHR) => "rcall",
        _ => "comp",
    }
}
