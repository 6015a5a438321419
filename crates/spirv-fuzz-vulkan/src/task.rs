//! How far a driver takes a shader, and with which pipeline state.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// What a driver is asked to do with a module. The default is to run it with no special state.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Task {
    /// How far to go.
    pub depth: Depth,
    /// State that changes the generated code. What the device lacks is left out.
    pub state: Vec<PipelineState>,
}

impl Task {
    /// A task from its parts.
    pub fn new(depth: Depth, state: Vec<PipelineState>) -> Task {
        Task { depth, state }
    }
}

/// How far a driver takes a shader. Each includes those before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Depth {
    /// It creates the pipeline. The module may be of any stage, and nothing is allocated or
    /// submitted. Of the setup, only the entry point and the specializations count.
    Compile,
    /// It binds the inputs, and submits a dispatch or draw that starts no invocation. Software
    /// drivers generate their code only then.
    Submit,
    /// It runs the shader.
    #[default]
    Run,
}

/// A choice that changes the code which a driver generates, but not what a well-defined shader
/// computes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum PipelineState {
    /// `robustBufferAccess`.
    RobustAccess,
    /// That, with `robustBufferAccess2` and `robustImageAccess2`.
    RobustAccess2,
    /// The least subgroup size that can be required.
    SmallSubgroups,
    /// The greatest one.
    LargeSubgroups,
    /// `VK_PIPELINE_CREATE_DISABLE_OPTIMIZATION_BIT`.
    NoOptimization,
}

impl PipelineState {
    /// All of them.
    pub const ALL: &[PipelineState] = &[
        PipelineState::RobustAccess,
        PipelineState::RobustAccess2,
        PipelineState::SmallSubgroups,
        PipelineState::LargeSubgroups,
        PipelineState::NoOptimization,
    ];

    /// Its name in reports and on the command line.
    pub fn name(self) -> &'static str {
        match self {
            PipelineState::RobustAccess => "robust-access",
            PipelineState::RobustAccess2 => "robust-access-2",
            PipelineState::SmallSubgroups => "small-subgroups",
            PipelineState::LargeSubgroups => "large-subgroups",
            PipelineState::NoOptimization => "no-optimization",
        }
    }
}

impl fmt::Display for PipelineState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for PipelineState {
    type Err = String;

    fn from_str(text: &str) -> Result<PipelineState, String> {
        let all = PipelineState::ALL.iter().copied();
        let names: Vec<&str> = all.clone().map(PipelineState::name).collect();
        let mut named = all.filter(|state| state.name() == text);
        named.next().ok_or_else(|| format!("expected one of {}", names.join(", ")))
    }
}
