//! Makes a SPIR-V module and its inputs as small as a test allows.
//!
//! A [`Reducer`] tries small edits, coarse before fine, and keeps each one after which the [`Test`]
//! still finds the case interesting. The test sees only valid modules. With
//! [`Reducer::must_be_defined`] it sees only those that the interpreter finds well defined and
//! stable, and each comes with the result that it must compute. So a miscompilation can be reduced
//! without ending as a module that any compiler may get "wrong".
//!
//! ```
//! use spirv_ir::{Module, spirv::Op};
//! use spirv_reducer::{Case, Reducer};
//!
//! let module = Module::assemble(
//!     "OpCapability Shader
//!      OpMemoryModel Logical GLSL450
//!      OpEntryPoint GLCompute %main \"main\"
//!      OpExecutionMode %main LocalSize 1 1 1
//!      %void = OpTypeVoid
//!      %signature = OpTypeFunction %void
//!      %uint = OpTypeInt 32 0
//!      %seven = OpConstant %uint 7
//!      %main = OpFunction %void None %signature
//!      %entry = OpLabel
//!      %sum = OpIAdd %uint %seven %seven
//!      %product = OpIMul %uint %sum %seven
//!      %negated = OpSNegate %uint %product
//!      OpReturn
//!      OpFunctionEnd",
//! )?;
//! let count = |module: &Module, op| module.all_insts().filter(|&inst| module.op(inst) == op).count();
//! let multiplies = |case: &Case| Ok::<bool, std::io::Error>(count(case.module(), Op::IMul) > 0);
//!
//! let reduced = Reducer::default().run(Case::new(module, None), &multiplies, |_| Ok(()))?;
//! let module = reduced.case.module();
//! assert_eq!([Op::IAdd, Op::IMul, Op::SNegate].map(|op| count(module, op)), [0, 1, 0]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod case;
mod cost;
mod edit;
mod flow;
mod gate;
mod queries;
mod reductions;
mod rules;
mod search;
mod sweep;
mod trace;

use spirv_interp::Limits;
use spirv_interp::interface::Tolerance;
use spirv_ir::{Module, VerifyError};

pub use case::{Case, Size};

/// What a case must still show. Any function from a case to a `Result<bool, _>` is one.
pub trait Test: Sync {
    /// Why the test cannot go on. It ends the reduction.
    type Error: Send;

    /// Whether the case still shows the bug. With several jobs it is called from several threads.
    fn is_interesting(&self, case: &Case) -> Result<bool, Self::Error>;

    /// Whether [`Self::is_valid`] knows all the rules, as `spirv-val` does. Only then are the edits
    /// tried whose validity this crate cannot tell, such as dropping any capability.
    fn has_validator(&self) -> bool {
        false
    }

    /// A second opinion on a module that has passed [`Module::verify`].
    #[allow(unused_variables)]
    fn is_valid(&self, module: &Module) -> Result<bool, Self::Error> {
        Ok(true)
    }
}

impl<E: Send, F: Fn(&Case) -> Result<bool, E> + Sync> Test for F {
    type Error = E;

    fn is_interesting(&self, case: &Case) -> Result<bool, E> {
        self(case)
    }
}

/// How to reduce.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reducer {
    /// How many tests may run at once. The result does not depend on it.
    pub jobs: usize,
    /// Stop after this many tests, the first one included.
    pub test_limit: Option<usize>,
    /// The test gets only cases that are well defined, and the inputs are reduced too. They are
    /// wholly stable from the first one that is; until then, some of their values are.
    pub must_be_defined: bool,
    /// How far floats may move in a stable result.
    pub tolerance: Tolerance,
    /// What one run of the first case may take.
    pub limits: Limits,
}

impl Default for Reducer {
    fn default() -> Reducer {
        Reducer {
            jobs: 1,
            test_limit: None,
            must_be_defined: false,
            tolerance: Tolerance::default(),
            limits: Limits::default(),
        }
    }
}

/// How far a reduction has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress<'a> {
    /// The smallest interesting case so far.
    pub best: &'a Case,
    /// Whether that has just changed.
    pub is_better: bool,
    /// The number of tests so far.
    pub tests: usize,
    /// The name of the reduction that is being tried.
    pub reduction: &'static str,
}

/// The end of a reduction.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reduced {
    /// The smallest interesting case.
    pub case: Case,
    /// The number of tests that one job would have run. Others may have been run ahead in vain.
    pub tests: usize,
    /// False if the limit on tests ended it.
    pub is_complete: bool,
}

/// Why there is no reduced case.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error<E> {
    /// The first module is not valid.
    #[error("the module is not valid: {0}")]
    Invalid(VerifyError),
    /// The first case has to be well defined and stable, and is not, for this reason.
    #[error("the module has no result to judge by: {0}")]
    Undefined(String),
    /// The test does not accept the first case.
    #[error("the module does not show the bug")]
    NotInteresting,
    /// The threads cannot be started, for this reason.
    #[error("cannot start the jobs: {0}")]
    Jobs(String),
    /// The test or the receiver of progress has failed.
    #[error(transparent)]
    Stopped(E),
}
