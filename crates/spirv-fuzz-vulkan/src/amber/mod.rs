//! Writes a task as an AmberScript, the format that Vulkan's conformance suite takes tests in.

mod compiling;
mod expect;
mod needs;
mod running;
mod script;
mod text;

use spirv_interp::interface::{Outputs, Setup, Tolerance};
use spirv_ir::Module;

use crate::capture::Capture;
use crate::outcome::Stop;
use crate::pipeline::{Pipeline, partner};
use crate::plan::Plan;
use crate::shader::{Shader, Stage};
use crate::{Depth, Error, Outcome, Task};

/// [`amber_script_for`] the default task.
///
/// # Errors
///
/// As that has.
pub fn amber_script(
    module: &Module,
    setup: &Setup,
    expected: &Outputs,
    tolerance: Tolerance,
) -> Result<String, Error> {
    amber_script_for(&Task::default(), module, setup, expected, tolerance)
}

/// A script that runs `module` on `setup` and fails unless the result is `expected`. For a crash,
/// pass empty outputs. If the task stops short of running, the script has placeholders for inputs.
///
/// # Errors
///
/// Amber has no task or mesh shaders and no input attachments. In a run it also lacks cube maps, layers,
/// mip levels with contents, shadow samplers and buffer addresses. These give [`Error::Amber`]. A setup
/// that lacks something gives [`Error::Setup`].
pub fn amber_script_for(
    task: &Task,
    module: &Module,
    setup: &Setup,
    expected: &Outputs,
    tolerance: Tolerance,
) -> Result<String, Error> {
    write(task, module, setup, expected, tolerance).map_err(|stop| match stop {
        Stop::Error(error) => error,
        Stop::Outcome(Outcome::Unsupported(what)) => Error::Amber(what),
        Stop::Outcome(other) => Error::Amber(other.to_string()),
    })
}

fn write(
    task: &Task,
    module: &Module,
    setup: &Setup,
    expected: &Outputs,
    tolerance: Tolerance,
) -> Result<String, Stop> {
    if task.depth != Depth::Run {
        let pipeline = Pipeline::new(Shader::new(module, setup)?)?;
        return compiling::script(&pipeline, &task.state).map_err(Stop::Error);
    }
    let Some(capture) = Capture::new(module, setup)? else {
        return running::script(&Plan::new(module, setup)?, &task.state, expected, tolerance)
            .map_err(Stop::Error);
    };
    let mut plan = Plan::new(&capture.module, &capture.setup)?;
    // Amber cannot turn the rasterizer off.
    let fragment = partner(plan.shader(), Stage::Fragment, &[])?;
    plan.pipeline.partners.push(fragment);
    running::script(&plan, &task.state, &capture.encode(expected), tolerance).map_err(Stop::Error)
}
