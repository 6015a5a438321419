//! A module with its inputs.

use std::sync::Arc;

use spirv_interp::Assessment;
use spirv_interp::interface::Setup;
use spirv_ir::Module;

/// A module, and perhaps the inputs that it runs on.
#[derive(Clone, Debug)]
pub struct Case {
    pub(crate) module: Module,
    pub(crate) setup: Option<Setup>,
    pub(crate) assessment: Option<Arc<Assessment>>,
}

/// The size of a module in instructions. Lines and scopes count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Size {
    /// All of them.
    pub instructions: usize,
    /// Those from an `OpFunction` to its `OpFunctionEnd`.
    pub in_functions: usize,
}

impl Case {
    /// A run on the inputs guides the reduction, even where the test has no use for them.
    pub fn new(module: Module, setup: Option<Setup>) -> Case {
        Case { module, setup, assessment: None }
    }

    /// The module.
    pub fn module(&self) -> &Module {
        &self.module
    }

    /// Its inputs.
    pub fn setup(&self) -> Option<&Setup> {
        self.setup.as_ref()
    }

    /// What it must compute. Each case has this that a reducer makes under
    /// [`must_be_defined`](crate::Reducer::must_be_defined).
    pub fn assessment(&self) -> Option<&Assessment> {
        self.assessment.as_deref()
    }
}

impl Size {
    /// The size of a module.
    pub fn of(module: &Module) -> Size {
        let with_markers = |inst| 1 + module.marker_count(inst);
        let code = module.functions().flat_map(|function| module.function_insts(function));
        Size {
            instructions: module.all_insts().map(with_markers).sum(),
            in_functions: code.map(with_markers).sum(),
        }
    }
}

impl std::fmt::Display for Size {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} instructions, {} of them in functions", self.instructions, self.in_functions)
    }
}
